package load

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/googleapis/gax-go/v2"
)

const (
	maxAttempts    = 8
	attemptTimeout = time.Minute
	defaultPause   = 250 * time.Millisecond
	maxPauseFactor = 32
)

// retrier repeats requests, which Google's generated clients do not.
type retrier struct {
	log   *slog.Logger
	pause time.Duration
}

func (c Config) retrier() retrier { return retrier{c.Log, cmp.Or(c.Pause, defaultPause)} }

// backoff returns random waits whose upper limit doubles each time.
func (r retrier) backoff() *gax.Backoff {
	return &gax.Backoff{Initial: r.pause, Max: maxPauseFactor * r.pause, Multiplier: 2}
}

// retry sends a request until it succeeds, fails for good, or has been tried
// maxAttempts times. The request must be safe to repeat after a lost reply.
// The action names it in the log and in the error.
func retry[T any](ctx context.Context, r retrier, action string, request func(context.Context) (T, error)) (result T, err error) {
	attempt := 1
	again := gax.OnErrorFunc(*r.backoff(), func(err error) bool {
		if attempt == maxAttempts || ctx.Err() != nil || !passesWithin(err, seconds) {
			return false
		}
		attempt++
		r.log.Info("trying again to "+err.Error(), "attempt", attempt)
		return true
	})
	err = gax.Invoke(ctx, func(ctx context.Context, _ gax.CallSettings) error {
		ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
		defer cancel()
		result, err = request(ctx)
		return requestFailure(action, err)
	}, gax.WithRetry(func() gax.Retryer { return again }))
	if err != nil {
		err = cmp.Or(context.Cause(ctx), err)
	}
	return result, err
}

// sleep waits, or returns why ctx was cancelled.
func sleep(ctx context.Context, pause time.Duration) error {
	_ = gax.Sleep(ctx, pause)
	return context.Cause(ctx)
}
