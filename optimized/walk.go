package optimized

import (
	"context"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/parallel"
)

// Walk calls compute for each day of the context's window, on all its workers,
// and emit for each result, in order and one at a time. It returns the first
// error in that order.
//
// After emitting a day, Walk releases what no later day needs, so memory
// does not grow with the window and each file is still opened once. A day that
// was released is read again if it is asked for.
func Walk[T any](ctx context.Context, fc *FeatureContext, compute func(boatrace.Day) (T, error), emit func(boatrace.Day, T) error) error {
	dayAt := func(i int) boatrace.Day { return fc.window.First + boatrace.Day(i) }
	return parallel.Ordered(ctx, fc.window.Len(), fc.workers,
		func(i int) (T, error) { return compute(dayAt(i)) },
		func(i int, value T) error {
			defer fc.releaseAfter(dayAt(i))
			return emit(dayAt(i), value)
		})
}

// releaseAfter releases the cached values that no later day needs.
func (fc *FeatureContext) releaseAfter(day boatrace.Day) {
	today := fc.cache(day)
	today.periodStarts.release()
	today.features.release()
	today.placings.release()

	fc.cache(day - boatrace.SnapshotDays).snapshot.release()

	oldest := fc.cache(day - boatrace.LookBackDays)
	oldest.cards.release()
	oldest.titles.release()
	for i := range oldest.sessions {
		oldest.sessions[i].release()
	}
}
