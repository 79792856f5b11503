package atomicfile

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

const retryInterval = 5 * time.Millisecond

// Lock takes an exclusive lock on the existing folder dir, and waits while
// another goroutine or process has it. The lock lasts until unlock is called or
// the process dies. It creates no file in dir, and is not reentrant.
func Lock(ctx context.Context, dir string) (unlock func(), err error) {
	lock, err := folderLock(dir)
	if err == nil {
		_, err = lock.TryLockContext(ctx, retryInterval)
	}
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), fmt.Errorf("lock %s: %w", dir, err))
	}
	return func() { _ = lock.Unlock() }, nil
}
