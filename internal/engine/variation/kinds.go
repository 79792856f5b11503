package variation

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/shrink"
)

// Kind names a way to vary the input.
type Kind string

// kind varies either the window or one file.
type kind struct {
	name Kind
	// window picks days out of all that may be checked.
	window func(random *rand.Rand, all calendar.Window) calendar.Window
	// edit returns the changed file, or nil to leave it out. It is given a file
	// with at least minRows rows.
	edit    func(random *rand.Rand, f *shrink.File) *shrink.File
	minRows int
}

// maxDays bounds a variation's window, so that a slow side stays quick to try.
const maxDays = 10

var kinds = []kind{
	{name: "one-day", window: func(random *rand.Rand, all calendar.Window) calendar.Window {
		return calendar.Only(all.First + calendar.Day(random.IntN(all.Len())))
	}},
	{name: "first-days", window: func(random *rand.Rand, all calendar.Window) calendar.Window {
		return calendar.Window{First: all.First, Last: min(all.Last, all.First+someDays(random))}
	}},
	{name: "last-days", window: func(random *rand.Rand, all calendar.Window) calendar.Window {
		return calendar.Window{First: max(all.First, all.Last-someDays(random)), Last: all.Last}
	}},
	{name: "middle-start", window: func(random *rand.Rand, all calendar.Window) calendar.Window {
		first := all.First + calendar.Day(all.Len()/3+random.IntN(all.Len()/3+1))
		return calendar.Window{First: first, Last: min(all.Last, first+maxDays-1)}
	}},
	{name: "absent", edit: func(*rand.Rand, *shrink.File) *shrink.File { return nil }},
	{name: "zero-bytes", edit: func(_ *rand.Rand, f *shrink.File) *shrink.File { return f.WithBytes(nil) }},
	{name: "header-only", minRows: 1, edit: func(_ *rand.Rand, f *shrink.File) *shrink.File { return f.WithRows(nil) }},
	{name: "row-repeated", minRows: 1, edit: func(random *rand.Rand, f *shrink.File) *shrink.File {
		rows := f.EndedRows()
		i := random.IntN(len(rows))
		return f.WithRows(slices.Insert(rows, i, rows[i]))
	}},
	{name: "row-dropped", minRows: 1, edit: func(random *rand.Rand, f *shrink.File) *shrink.File {
		i := random.IntN(len(f.Rows()))
		return f.WithRows(slices.Delete(slices.Clone(f.Rows()), i, i+1))
	}},
	{name: "row-moved", minRows: 2, edit: func(random *rand.Rand, f *shrink.File) *shrink.File {
		rows := f.EndedRows()
		i := 1 + random.IntN(len(rows)-1)
		return f.WithRows(slices.Concat(rows[i:i+1], rows[:i], rows[i+1:])) // to the top
	}},
	{name: "cell-emptied", minRows: 1, edit: func(random *rand.Rand, f *shrink.File) *shrink.File {
		filled := f.FilledCells()
		if len(filled) == 0 {
			return f
		}
		return f.WithEmpty([]shrink.Cell{filled[random.IntN(len(filled))]})
	}},
}

// someDays returns a number from 1 to maxDays-1.
func someDays(random *rand.Rand) calendar.Day { return calendar.Day(1 + random.IntN(maxDays-1)) }

// Kinds returns the names of all kinds.
func Kinds() (names []Kind) {
	for _, k := range kinds {
		names = append(names, k.name)
	}
	return names
}

// ParseKind returns the kind of that name.
func ParseKind(name string) (Kind, error) {
	if !slices.Contains(Kinds(), Kind(name)) {
		return "", fmt.Errorf("unknown kind of variation %q: use one of %v", name, Kinds())
	}
	return Kind(name), nil
}
