package synth

import (
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// This file holds the oddities of cells that are read as numbers.

// flatScores brings the deviation of a baseline group below its floor.
func (e editor) flatScores() {
	e.respell(points, 1, func(string) string { return strconv.Itoa(e.between(-104, -85)) })
}

// roundingTies makes values that are halfway between two rounded results, or one
// bit away from that. Only there do rounding methods differ.
func (e editor) roundingTies() {
	const thirtySecond = 3125 // 0.03125 is exact in binary, and a tie at four decimals
	exact := func(string) string { return decimal(thirtySecond*e.between(-40, 240), 5) }
	e.respell(rate|coefficient, 1, exact)
	e.respell(rate, 3, func(string) string { return decimal(5*e.between(20000, 160000), 5) })
	e.respell(coefficient, 12, func(string) string { return decimal(5*e.between(-2000, 2000), 5) })
	e.respell(measure, 1, func(string) string { return strconv.Itoa(e.below(12)) })
	if e.family == boatrace.StartCourses {
		// tenkai is 0 for a boat on its own course.
		e.replace(boatOrCourse, 1, "1", "2", "3", "4", "5", "6")
	}
	// These have mean 0 and deviation 4, so the mean of four scores has three decimals.
	offsets := []int{7, -5, -3, 3, -2, 0}
	e.respellSeries(1, func() []string {
		step := pick(e.dice, 1, 1, 25)
		var times []string
		for _, offset := range arranged(offsets, e.order(len(offsets))) {
			times = append(times, decimal(700+step*offset, 2))
		}
		return times
	})
}

// respellSeries replaces one in n of the series of six exhibition times.
func (e editor) respellSeries(n int, series func() []string) {
	columns := e.columnsOf(timing)
	perBoat := len(columns) / boatrace.NumBoats
	for _, row := range e.rows {
		for k := range perBoat {
			if !e.oneIn(n) {
				continue
			}
			for b, cell := range series() {
				row[columns[b*perBoat+k]] = cell
			}
		}
	}
}

// tinyNumbers makes features that are written with an exponent, or as -0.0.
func (e editor) tinyNumbers() {
	e.replace(rate|percentage, 2, "0.000065", "1e-06", "0.0001", "0.00009999", "-0.0", "0", "0.00002")
	e.replace(coefficient, 1, "0", "-0.000001", "0.000002", "-0.00001")
}

// partialPreviews drops rows, and makes series of no, one, two or equal times.
func (e editor) partialPreviews() {
	e.respellSeries(3, func() []string {
		times, time := make([]string, boatrace.NumBoats), decimal(e.between(660, 700), 2)
		equal := e.oneIn(2)
		for _, b := range e.order(len(times))[:pick(e.dice, 0, 1, 2, 6)] {
			times[b] = time
			if !equal {
				time = decimal(e.between(660, 700), 2)
			}
		}
		return times
	})
	if e.isDaily() && e.family != boatrace.RaceCards {
		e.dropRows(6)
	}
}

// numberSpellings writes numbers in other ways, mostly with the same value.
func (e editor) numberSpellings() {
	e.respell(numbers, 5, func(cell string) string {
		if cell == "" || strings.Trim(cell, "0123456789.") != "" {
			return cell
		}
		whole := !strings.Contains(cell, ".")
		switch e.below(7) {
		case 0:
			return pick(e.dice, " ", "　", "\u00a0", "\t") + cell + pick(e.dice, "", " ", "　")
		case 1:
			return strings.Map(widenDigit, cell)
		case 2:
			return pick(e.dice, "+", "0", "00") + cell
		case 3:
			return cell + pick(e.dice, "e0", "E+00")
		case 4:
			if whole {
				return cell + pick(e.dice, ".", ".0", "0e-1")
			}
			return strings.TrimPrefix(cell, "0") + "0000000000000000000"
		}
		return cell
	})
	e.respell(integers&^points, 12, func(cell string) string {
		if _, err := strconv.ParseInt(cell, 10, 64); err != nil {
			return cell
		}
		return cell + ".7" // an integer is cut, not rounded
	})
	e.respell(percentage, 3, func(cell string) string { return cell + pick(e.dice, "%", " %", "%%") })
	e.respell(measure, 8, func(string) string { return decimal(-e.below(120), 1) })
}

func widenDigit(r rune) rune {
	if '0' <= r && r <= '9' {
		return r - '0' + '０'
	}
	return r
}

// textForNumbers puts text in numeric cells, including text that some parsers
// accept as a number.
func (e editor) textForNumbers() {
	if e.isDaily() {
		e.replace(numbers, 14, "欠場", "-", ".", "+", "1e", "inf", "Infinity", "0x2", "1_0", "1.2.3", "3m", "1 2", "--1", " NaN", " ")
	}
}
