package synth

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// This file holds the oddities of rows, columns and whole files.

func (e editor) dropRows(n int) {
	e.rows = slices.DeleteFunc(e.rows, func([]string) bool { return e.oneIn(n) })
}

// tableGaps removes rows and numbers from the static tables. It also makes some
// sample sizes 0 or negative, which leaves those rows out of the pooled rates.
func (e editor) tableGaps() {
	if e.isDaily() {
		return
	}
	e.replace(sampleSize, 3, "0", "0", "-4", "1")
	e.replace(rate|coefficient, 150, "", "NA")
	e.replace(stadiumKey, 20, "", "25")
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

// thinCards cuts the race cards before the window down to their codes. On a
// session's last day it also keeps the motors and three of the slots. That saves
// time because package legacy splits each of these headers 24 times a day.
func (e editor) thinCards() {
	if e.family != boatrace.RaceCards || !e.repository.isThin(e.day) || e.repository.isCrowded(e.day) {
		return
	}
	if !e.repository.endsSession(e.day) {
		kept := raceKey
		if e.repository.hasBoundaries {
			// A header of two names is much quicker to find. Without a boundary
			// oddity, the files must stay as the first release made them.
			kept |= raceLabel
		}
		e.keepColumns(e.columnsOf(kept))
		return
	}
	var slots []string
	for _, day := range []int{e.between(1, 2), e.between(2, 3), e.between(1, slotDays)} {
		slots = append(slots, fmt.Sprintf("節D%d走%d", day, pick(e.dice, 1, 1, 2)))
	}
	e.keepColumns(slices.DeleteFunc(e.columnsOf(^(raceLabel | percentage)), func(i int) bool {
		inSlot := func(slot string) bool { return strings.Contains(e.columns[i].name, slot) }
		return e.columns[i].role&(slotLane|slotFinish) != 0 && !slices.ContainsFunc(slots, inSlot)
	}))
}

// isThin reports whether [ThinPast] applies to the day.
func (r *Repository) isThin(day boatrace.Day) bool {
	return r.oddities[ThinPast] && day < r.focus.First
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

// shortRows cuts some rows short. It keeps the race code, so that no race is lost.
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
