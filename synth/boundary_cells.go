package synth

import (
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/statics"
)

// This file holds the boundary oddities of single cells.

// edgeMotorNumbers lie around the end of two digits, of the array of 128 motors
// and of a byte. 0 and 1 are what 128, 129 and 256 would wrap around to.
var edgeMotorNumbers = []string{"127", "128", "0", "129", "1", "99", "100", "255", "256", "-1"}

// edgeCodeEndings are the last four digits of race codes: the ends of a day's
// codes, and both sides of the end of the known stadiums.
var edgeCodeEndings = []int64{0, 99, 100, 2499, 2500, 9999, -1, 10000}

// fullSlots gives every boat a run in all 14 slots.
func (e editor) fullSlots() {
	e.respell(slotFinish|slotLane, 1, func(cell string) string {
		if cell != "" {
			return cell
		}
		return strconv.Itoa(e.between(1, 6))
	})
}

// longNumbers writes decimals with about as many digits as a float64 holds
// exactly, and pads integers to about the length at which a byte wraps around.
func (e editor) longNumbers() {
	e.respell(percentage|timing|measure, 2, func(cell string) string {
		whole, _, isDecimal := strings.Cut(cell, ".")
		if !isDecimal {
			return cell
		}
		// From 2^53, which begins with 9007, the digits no longer fit exactly.
		cell = pick(e.dice, whole+".", whole+".", "9.", "99.")
		if e.family == boatrace.RaceCards && e.oneIn(8) {
			cell = "9" // a motor rate without a point
		}
		for length := e.between(14, 21); len(cell) < length; {
			cell += strconv.Itoa(e.below(10))
		}
		return cell
	})
	e.respell(slotFinish|slotLane|motorNumber|boatOrCourse, 40, func(cell string) string {
		if _, err := strconv.ParseUint(cell, 10, 8); err != nil {
			return cell
		}
		length := e.between(255, 258)
		if e.oneIn(2) {
			return strings.Repeat("0", length-len(cell)) + cell
		}
		return "1" + strings.Repeat(" ", length-2) + "1" // no number, though it begins like one
	})
}

// largeNumbers reaches the sizes at which scaling a value by 10,000 loses
// digits, and the largest points that a score table may have.
func (e editor) largeNumbers() {
	e.respell(rate, 2, func(string) string {
		whole := pick(e.dice, "99999", "100000", "100007", "7654321", "987654321", "98765432109", "1987654321098")
		return whole + "." + strconv.Itoa(e.between(1000, 9999)) + pick(e.dice, "5", "49", "51", "")
	})
	e.replace(points, 6, "1000000", "-1000000", "65536", "32768", "256", "-129")
}

// nearDigits writes what a hand-written parser could take for a usual cell: the
// characters next to the digits and letters, and points in other places.
func (e editor) nearDigits() {
	if !e.isDaily() {
		return
	}
	e.respell(numbers|raceLabel|stadiumKey, 10, func(cell string) string {
		if cell == "" {
			return cell
		}
		characters := []rune(cell)
		characters[e.below(len(characters))] = pick(e.dice, '/', ':', '.', '0', '9')
		return string(characters)
	})
	e.replace(percentage|timing|measure, 12, "1234", "1..2", ".123", "123.", "9.99", "99.9", "0.00", "00.0", "-1.5", "1.e1", "1e.1")
	e.replace(racerClass, 12, "A0", "A3", "B0", "B3", "@1", "@2", "C1", "C2", "A", "B11")
	e.replace(raceLabel, 8, "00R", "09R", "12R", "13R", "99R", "100R", "012R", "1Q", "1S", "1RR")
}

// longRecentForm writes 着順列 cells around the 63 bytes that the vector code
// takes, and with nearly a final at the end.
func (e editor) longRecentForm() {
	e.respell(recentFinishes, 3, func(string) string {
		length := pick(e.dice, 0, 3, e.between(30, 34), e.between(60, 68), e.between(60, 68), e.between(126, 130), e.between(254, 260))
		pieces := pick(e.dice, wideDigits[:1], wideDigits, []string{"１", "６", "０", "７", "　", "、", "F", "Ｌ", "2", "é"})
		var text string
		for len(text)+len("１") <= length {
			text += pick(e.dice, pieces...)
		}
		filler := strings.Repeat(pick(e.dice, "F", "3", " "), length-len(text))
		return pick(e.dice, filler+text, text+filler) +
			pick(e.dice, "", "", "", "[１]", "[６]", "[０]", "[７]", "[123]", "[ｑ]", "(１]", "[１)", "１]", "]", "[１２]")
	})
}

// manyGrades writes more grades than the cache of 64 holds. They are around the
// 8 bytes of its key, and many differ only at the end.
func (e editor) manyGrades() {
	e.respell(meetingGrade, 2, func(string) string {
		tag := pick(e.dice, "SG", "G1", "G2", "G3", "G", "ＳＧ", "ＧⅡ", "ＧⅢ")
		filler := strings.Repeat(pick(e.dice, "x", "x", "y", "-", "0"), e.below(9))
		return pick(e.dice, filler+tag, filler+tag, tag+filler)
	})
}

// manyClasses fills the score tables to their limit of rows, and gives racers
// those classes.
func (e editor) manyClasses() {
	class := func(i int) string { return "K" + strconv.Itoa(i) }
	e.respell(racerClass, 2, func(string) string { return class(e.below(statics.MaxScoreRows)) })
	if e.columnsOf(points) == nil {
		return
	}
	for i := len(e.rows); i < statics.MaxScoreRows; i++ {
		row := []string{class(i), "全"}
		for len(row) < len(e.columns) {
			row = append(row, strconv.Itoa(e.between(-20, 130)))
		}
		e.insertRow(row)
	}
}
