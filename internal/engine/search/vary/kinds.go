package vary

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Kind names a way to vary the input.
type Kind string

// kind varies the window, a file, or the rows of one table.
type kind struct {
	name Kind
	// window picks days out of all that may be checked.
	window func(random *rand.Rand, all calendar.Window) calendar.Window
	// file returns the changed file, or nil to leave it out.
	file func(*input.File) *input.File
	// rows returns other rows for a table that has at least minRows.
	rows    func(random *rand.Rand, t *input.Table) []input.Row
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
	{name: "absent", file: func(*input.File) *input.File { return nil }},
	{name: "zero-bytes", file: (*input.File).Emptied},
	{name: "header-only", minRows: 1, rows: func(*rand.Rand, *input.Table) []input.Row { return nil }},
	{name: "row-repeated", minRows: 1, rows: func(random *rand.Rand, t *input.Table) []input.Row {
		i := random.IntN(len(t.Rows))
		return slices.Concat(t.Rows[:i+1], t.Rows[i:])
	}},
	{name: "row-dropped", minRows: 1, rows: func(random *rand.Rand, t *input.Table) []input.Row {
		i := random.IntN(len(t.Rows))
		return slices.Concat(t.Rows[:i], t.Rows[i+1:])
	}},
	{name: "row-moved", minRows: 2, rows: func(random *rand.Rand, t *input.Table) []input.Row {
		i := 1 + random.IntN(len(t.Rows)-1)
		return slices.Concat(t.Rows[i:i+1], t.Rows[:i], t.Rows[i+1:]) // to the top
	}},
	{name: "cell-emptied", minRows: 1, rows: func(random *rand.Rand, t *input.Table) []input.Row {
		rows, i := slices.Clone(t.Rows), random.IntN(len(t.Rows))
		values := t.Values(rows[i])
		for _, column := range random.Perm(len(values)) {
			if !values[column].IsEmpty() {
				rows[i] = t.WithValue(rows[i], column, table.Null())
				break
			}
		}
		return rows
	}},
}

// someDays returns a number from 1 to maxDays-1.
func someDays(random *rand.Rand) calendar.Day { return calendar.Day(1 + random.IntN(maxDays-1)) }

func namesOf(kinds []kind) (names []Kind) {
	for _, k := range kinds {
		names = append(names, k.name)
	}
	return names
}

// ParseKind returns the kind of that name.
func ParseKind(name string) (Kind, error) {
	if !slices.Contains(namesOf(kinds), Kind(name)) {
		return "", fmt.Errorf("unknown kind of variation %q: use one of %v", name, namesOf(kinds))
	}
	return Kind(name), nil
}
