// Package parallel computes on several goroutines and delivers the results in
// order, so that they do not depend on the number of workers.
package parallel

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
)

// aheadPerWorker limits how many finished results, per worker, may be buffered
// while an earlier one is still being computed.
const aheadPerWorker = 4

// Ordered calls compute for 0 to n-1 on the given number of goroutines, and
// emit for each result, in order and never two at once. It returns the first
// error in that order, once every call has ended. A panic in either function
// is raised again in the caller, where it can be recovered.
func Ordered[T any](ctx context.Context, n, workers int, compute func(i int) (T, error), emit func(i int, value T) error) error {
	workers = max(1, min(workers, n))
	q := &queue[T]{n: n, emit: emit, waiting: make([]result[T], workers*aheadPerWorker)}
	q.moved.L = &q.mu
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			defer q.catchPanic()
			for i, ok := q.take(ctx); ok; i, ok = q.take(ctx) {
				value, err := compute(i)
				q.deliver(i, result[T]{value, err, true})
			}
		})
	}
	group.Wait()
	if q.panicked != "" {
		panic(q.panicked)
	}
	return q.err
}

type result[T any] struct {
	value T
	err   error
	ready bool
}

// queue puts results back in order. It has no goroutine of its own: the worker
// that finishes the next result calls emit. That saves two goroutine switches
// for each result, which is measurable in a 100 ms job.
type queue[T any] struct {
	n    int
	emit func(int, T) error

	mu       sync.Mutex
	moved    sync.Cond   // signals that emitted or err has changed
	waiting  []result[T] // a ring buffer that starts at index emitted
	taken    int
	emitted  int
	emitting bool
	err      error
	panicked string
}

// take waits for room in the ring and returns the next index to compute.
func (q *queue[T]) take(ctx context.Context) (int, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.err == nil && q.taken < q.n {
		switch {
		case ctx.Err() != nil:
			q.stop(context.Cause(ctx))
		case q.taken < q.emitted+len(q.waiting):
			q.taken++
			return q.taken - 1, true
		default:
			q.moved.Wait()
		}
	}
	return 0, false
}

func (q *queue[T]) deliver(i int, r result[T]) {
	q.mu.Lock()
	q.waiting[i%len(q.waiting)] = r
	for !q.emitting && q.err == nil && q.waiting[q.emitted%len(q.waiting)].ready {
		i = q.emitted
		r, q.waiting[i%len(q.waiting)] = q.waiting[i%len(q.waiting)], result[T]{}
		q.emitting = true
		q.mu.Unlock()
		if r.err == nil {
			r.err = q.emit(i, r.value)
		}
		q.mu.Lock()
		q.emitting = false
		q.emitted++
		q.moved.Broadcast()
		if r.err != nil {
			q.stop(r.err)
		}
	}
	q.mu.Unlock()
}

func (q *queue[T]) stop(err error) {
	if q.err == nil {
		q.err = err
	}
	q.moved.Broadcast()
}

func (q *queue[T]) catchPanic() {
	if cause := recover(); cause != nil {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.panicked = fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
		q.stop(context.Canceled)
	}
}
