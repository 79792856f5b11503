package weights

import (
	"iter"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// Table is the training table, cut down to some components. It is safe to fit
// from several goroutines once its days are added.
type Table struct {
	components []boatrace.Component
	days       []packedDay
}

// packedDay is a day's training rows in one allocation without pointers,
// grouped by stadium. A row is the table's components and then its target.
type packedDay struct {
	day   boatrace.Day
	rows  int // those of unknown stadiums too, which are not kept
	cells []float64
	// Stadium s has cells[ends[s-1]:ends[s]].
	ends [boatrace.NumStadiums + 1]int
}

// NewTable returns an empty table that keeps the given components.
func NewTable(components []boatrace.Component) *Table {
	return &Table{components: slices.Clone(components)}
}

// Add appends a day's training rows. Days are added in order, which is the
// order of every sum.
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

func (t *Table) rowWidth() int { return len(t.components) + 1 }

func (t *Table) pack(day boatrace.Day, rows []boatrace.TrainingRow) packedDay {
	packed := packedDay{day: day, rows: len(rows)}
	for i := range rows {
		if stadium := rows[i].Race.Stadium(); stadium.Known() {
			packed.ends[stadium] += t.rowWidth()
		}
	}
	for stadium := range boatrace.Stadiums() {
		packed.ends[stadium] += packed.ends[stadium-1]
	}
	packed.cells = make([]float64, packed.ends[boatrace.NumStadiums])

	next := packed.ends
	for i := range rows {
		row := &rows[i]
		stadium := row.Race.Stadium()
		if !stadium.Known() {
			continue
		}
		cells := packed.cells[next[stadium-1]:]
		next[stadium-1] += t.rowWidth()
		for j, component := range t.components {
			cells[j] = row.Values[component]
		}
		cells[len(t.components)] = float64(boatrace.NumBoats + 1 - row.Place)
	}
	return packed
}

// stadiumRows yields a stadium's rows in the window.
func (t *Table) stadiumRows(stadium boatrace.Stadium, window boatrace.Window) iter.Seq[[]float64] {
	return func(yield func([]float64) bool) {
		width := t.rowWidth()
		for i := range t.days {
			day := &t.days[i]
			if !window.Contains(day.day) {
				continue
			}
			for at := day.ends[stadium-1]; at < day.ends[stadium]; at += width {
				if !yield(day.cells[at : at+width]) {
					return
				}
			}
		}
	}
}
