package synth

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// This file holds the oddities of rows, columns and whole files.

func (e editor) dropRows(n int) {
	e.rows = slices.DeleteFunc(e.rows, func([]string) bool { return e.oneIn(n) })
}

// tableGaps leaves keys out of the static tables, and samples out of their means.
func (e editor) tableGaps() {
	if e.isDaily() {
		return
	}
	e.replace(sampleSize, 3, "0", "0", "-4", "1")
	if e.name == boatrace.CourseRatesPath {
		e.dropRows(2)
	} else {
		e.dropRows(6)
	}
}

// repeatedRows repeats keys with the values of other rows, so that it matters
// which row counts.
func (e editor) repeatedRows() {
	originals := slices.Clone(e.rows)
	for _, row := range originals {
		if !e.oneIn(3) {
			continue
		}
		repeat := slices.Clone(pick(e.dice, originals...))
		for _, i := range e.columnsOf(keys) {
			repeat[i] = row[i]
		}
		e.insertRow(repeat)
	}
}

func (e editor) rowsWithoutCode() {
	for _, i := range e.columnsOf(raceKey) {
		if len(e.rows) > 0 && e.oneIn(2) {
			row := slices.Clone(pick(e.dice, e.rows...))
			row[i] = pick(e.dice, missingSpellings...)
			e.insertRow(row)
		}
	}
}

func (e editor) shuffledRows() { e.rows = arranged(e.rows, e.order(len(e.rows))) }

// bareCards leaves only the codes on the days whose cards just show, to the
// window, that a stadium is open.
func (e editor) bareCards() {
	r := e.repository
	if e.family == boatrace.RaceCards && e.day < r.focus.First-1 && !r.endsSession(e.day) {
		e.keepColumns(e.columnsOf(raceKey))
	}
}

func (e editor) absentColumns() {
	if !e.isDaily() || e.family == boatrace.MotorStats || e.oneIn(2) {
		return
	}
	kept := e.columnsOf(^role(0))
	e.keepColumns(slices.DeleteFunc(kept, func(i int) bool { return e.columns[i].role != raceKey && e.oneIn(6) }))
}

func (e editor) shuffledColumns() { e.keepColumns(e.order(len(e.columns))) }

// repeatedColumns adds columns under names that are taken, with other values.
func (e editor) repeatedColumns() {
	for range 1 + len(e.columns)/20 {
		i := e.below(len(e.columns))
		e.insertColumn(e.between(i+1, len(e.columns)), e.columns[i], func() string { return pick(e.dice, e.rows...)[i] })
	}
}

// shortRows never cuts off a race code, so that every race stays.
func (e editor) shortRows() {
	if !e.isDaily() {
		return
	}
	shortest := 1
	if codes := e.columnsOf(raceKey); codes != nil {
		shortest = codes[0] + 1
	}
	for i, row := range e.rows {
		if e.oneIn(4) {
			e.rows[i] = row[:e.between(shortest, len(row))]
		}
	}
}

// losesRows decides whether a daily file loses all its rows. The last day's
// cards never do, so that the window has a race.
func (e editor) losesRows() bool {
	if e.family == boatrace.RaceCards {
		return e.day != e.repository.days.Last && e.oneIn(16)
	}
	return e.isDaily() && e.oneIn(10)
}

func (e editor) absentFiles() { e.absent = e.losesRows() }

func (e editor) emptyFiles() { e.noBytes = e.losesRows() }

func (e editor) headerOnly() {
	if e.losesRows() {
		e.rows = nil
	}
}

func (e editor) noCourseRates() {
	if e.name == boatrace.CourseRatesPath {
		e.absent = true
	}
}
