package weights

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// Table is the training table, with only some components. Once its days are
// added, it is safe to fit from several goroutines.
type Table struct {
	components []boatrace.Component
	days       []packedDay
}

// packedDay is a day's training rows in one allocation without pointers. It has
// a column for each of the table's components and a last for the target, and
// within a column the rows are grouped by stadium.
type packedDay struct {
	day   boatrace.Day
	rows  int // includes rows of unknown stadiums, which are not stored
	cells []float64
	// Stadium s has the rows from ends[s-1] up to ends[s].
	ends [boatrace.NumStadiums + 1]int
}

// NewTable returns an empty table that keeps the given components.
func NewTable(components []boatrace.Component) *Table {
	return &Table{components: slices.Clone(components)}
}

// Add appends a day's training rows. Add the days in order: floating-point sums
// depend on it.
func (t *Table) Add(day boatrace.Day, rows []boatrace.TrainingRow) {
	t.days = append(t.days, t.pack(day, rows))
}

// Rows returns how many training rows the window has.
func (t *Table) Rows(window boatrace.Window) int {
	total := 0
	for i := range t.days {
		if window.Contains(t.days[i].day) {
			total += t.days[i].rows
		}
	}
	return total
}

func (t *Table) pack(day boatrace.Day, rows []boatrace.TrainingRow) packedDay {
	packed := packedDay{day: day, rows: len(rows)}
	for i := range rows {
		if stadium := rows[i].Race.Stadium(); stadium.Known() {
			packed.ends[stadium]++
		}
	}
	for stadium := range boatrace.Stadiums() {
		packed.ends[stadium] += packed.ends[stadium-1]
	}
	height := packed.ends[boatrace.NumStadiums]
	packed.cells = make([]float64, height*(len(t.components)+1))

	next := packed.ends
	for i := range rows {
		row := &rows[i]
		stadium := row.Race.Stadium()
		if !stadium.Known() {
			continue
		}
		at := next[stadium-1]
		next[stadium-1]++
		for _, component := range t.components {
			packed.cells[at] = row.Values[component]
			at += height
		}
		packed.cells[at] = float64(boatrace.NumBoats + 1 - row.Place)
	}
	return packed
}

// series returns a column of a stadium's rows in the window, without copying.
func (t *Table) series(stadium boatrace.Stadium, window boatrace.Window, column int) series {
	pieces := make(series, 0, window.Len())
	for i := range t.days {
		day := &t.days[i]
		if from, to := day.ends[stadium-1], day.ends[stadium]; from < to && window.Contains(day.day) {
			pieces = append(pieces, day.cells[column*day.ends[boatrace.NumStadiums]:][from:to])
		}
	}
	return pieces
}
