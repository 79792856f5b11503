package weights

import (
	"context"
	"sync"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/optimized"
)

// TrainingWindow spans the training windows of a range of months.
func TrainingWindow(months boatrace.Window) boatrace.Window {
	return boatrace.Window{
		First: months.First.Month().TrainingWindow().First,
		Last:  months.Last.Month().TrainingWindow().Last,
	}
}

// Collect builds the training table of the window in one pass over the files,
// computing only the given components. It also returns the cache counts.
func Collect(
	ctx context.Context, repo boatrace.Repository, formulas boatrace.Formulas,
	window boatrace.Window, components []boatrace.Component,
) (*Table, optimized.Counts, error) {
	fc, err := optimized.NewFeatureContext(repo, formulas, window, optimized.WithComponents(components...))
	if err != nil {
		return nil, optimized.Counts{}, err
	}
	table := NewTable(components)
	table.days = make([]packedDay, 0, window.Len())
	scratch := sync.Pool{New: func() any { return new([]boatrace.TrainingRow) }}
	err = optimized.Walk(ctx, fc,
		func(day boatrace.Day) (_ packedDay, err error) {
			rows := scratch.Get().(*[]boatrace.TrainingRow)
			defer scratch.Put(rows)
			*rows, err = fc.AppendTrainingRows((*rows)[:0], day)
			return table.pack(day, *rows), err
		},
		func(_ boatrace.Day, packed packedDay) error {
			table.days = append(table.days, packed)
			return nil
		})
	if err != nil {
		return nil, optimized.Counts{}, err
	}
	return table, fc.Counts(), nil
}
