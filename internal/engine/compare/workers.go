package compare

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// onBothSides calls do for each side, at the same time unless workers is 1.
func onBothSides(ctx context.Context, workers int, do func(context.Context, side) error) error {
	if workers == 1 {
		if err := do(ctx, reference); err != nil {
			return err
		}
		return do(ctx, candidate)
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, of := range bothSides {
		group.Go(func() error { return do(ctx, of) })
	}
	return group.Wait()
}

// worker is one goroutine's part in a pass over batches of work. It keeps its
// buffers from one batch to the next.
type worker interface {
	// take fetches the next batch, or returns false. No two run at once.
	take() (bool, error)
	// work runs alongside the other workers.
	work() error
	// emit hands on the results. Batches emit in the order of their taking.
	emit()
}

// runWorkers runs the workers until one has nothing to take or fails. A single
// worker runs in the calling goroutine.
func runWorkers[W worker](workers []W) error {
	var q turns
	q.moved.L = &q.emitting
	var group sync.WaitGroup
	for _, w := range workers[1:] {
		group.Go(func() { q.run(w) })
	}
	q.run(workers[0])
	group.Wait()
	return q.err
}

// turns keeps the workers' batches in order.
type turns struct {
	taking sync.Mutex
	taken  int
	ended  bool

	emitting sync.Mutex
	moved    sync.Cond
	emitted  int
	err      error // that of the earliest batch
}

func (q *turns) run(w worker) {
	for {
		q.taking.Lock()
		if q.ended {
			q.taking.Unlock()
			return
		}
		more, err := w.take()
		ticket := q.taken
		q.taken, q.ended = ticket+1, !more || err != nil
		q.taking.Unlock()

		if more && err == nil {
			err = w.work()
		}
		if err != nil {
			q.taking.Lock()
			q.ended = true
			q.taking.Unlock()
		}

		q.emitting.Lock()
		for q.emitted != ticket {
			q.moved.Wait()
		}
		if q.err == nil {
			q.err = err
			if more && err == nil {
				w.emit()
			}
		}
		q.emitted++
		q.moved.Broadcast()
		q.emitting.Unlock()
	}
}

// newWorkers returns the comparison's number of workers.
func newWorkers[W worker](c *comparison, create func() W) []W {
	workers := make([]W, c.workers)
	for i := range workers {
		workers[i] = create()
	}
	return workers
}
