package atomicfile

import (
	"context"
	"fmt"
	"time"
)

// retryInterval is the pause between tries. The system's own waits cannot be
// cancelled.
const retryInterval = 5 * time.Millisecond

// Lock waits until no other caller, in this process or another, holds the
// existing folder dir, and holds it until unlock is called or the process
// dies. It creates no file. It is not reentrant.
func Lock(ctx context.Context, dir string) (unlock func(), err error) {
	for ctx.Err() == nil {
		unlock, locked, err := tryLockDir(dir)
		if err != nil {
			return nil, fmt.Errorf("lock %s: %w", dir, err)
		}
		if locked {
			return unlock, nil
		}
		time.Sleep(retryInterval)
	}
	return nil, context.Cause(ctx)
}
