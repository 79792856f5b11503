package input

import (
	"errors"
	"math"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

const maxStadiumCode = 99

// IsEmpty reports whether the cell is blank or a missing value. Neither gets a
// warning.
func IsEmpty(cell string) bool { return rules.IsMissing(cell) || rules.IsBlank(cell) }

// RaceCode reads the key of a row in the file of the given day. It returns
// false for a row that is to be skipped.
func (f *File) RaceCode(line int, cell string, day boatrace.Day) (boatrace.RaceCode, bool) {
	if rules.IsMissing(cell) {
		return 0, false
	}
	at := Place{line, schema.RaceCode}
	race, err := boatrace.ParseRaceCode(cell)
	if err != nil {
		advice := ""
		if strings.Contains(strings.ToUpper(cell), "E+") {
			advice = ": a spreadsheet saved it in scientific notation and lost digits; restore the file, and open this column as text"
		}
		f.Addf(boatrace.BadRaceCode, at, "%v%s", err, advice)
		return 0, false
	}
	if race != boatrace.NewRaceCode(day, race.Stadium(), race.Number()) {
		f.Addf(boatrace.MisfiledRace, at, "race %s is filed under another day, %s", race, day)
	}
	return race, true
}

// Number returns the cell's number, or NaN.
func (f *File) Number(at Place, cell string) float64 {
	x, ok := rules.Number(f.Form.WithPoint(cell))
	if !ok {
		f.notANumber(at, cell)
		return math.NaN()
	}
	return x
}

// Percent is Number for a cell that may hold a percent sign.
func (f *File) Percent(at Place, cell string) float64 {
	return f.Number(at, strings.ReplaceAll(cell, "%", ""))
}

// Integer returns the cell's number, truncated toward zero.
func (f *File) Integer(at Place, cell string) (int64, bool) {
	n, ok := rules.Integer(f.Form.WithPoint(cell))
	if !ok {
		f.notANumber(at, cell)
	}
	return n, ok
}

// OneToSix returns the cell's integer if that is 1–6, and else 0.
func (f *File) OneToSix(at Place, cell string) uint8 {
	n, _ := f.Integer(at, cell)
	return rules.OneToSix(n)
}

// Stadium reads a 場コード, with or without its leading zero.
func (f *File) Stadium(at Place, cell string) (boatrace.Stadium, bool) {
	code, ok := f.Integer(at, cell)
	return boatrace.Stadium(code), ok && 0 <= code && code <= maxStadiumCode
}

func (f *File) notANumber(at Place, cell string) {
	if !IsEmpty(cell) {
		f.Addf(boatrace.NotANumber, at, "%.40q is text where a number belongs", cell)
	}
}

// Class reads a 級別 cell, as [rules.Class] does.
func (f *File) Class(at Place, cell string) (class boatrace.Class, canClaim bool) {
	class, canClaim = rules.Class(cell)
	if class != "" && !rules.IsKnownClass(class) {
		f.Addf(boatrace.UnknownClass, at, "%.40q is an unknown class", cell)
	}
	return class, canClaim
}

// Finish reads a slot's 着順, and returns 0 for no run.
func (f *File) Finish(at Place, cell string) boatrace.Finish {
	if IsEmpty(cell) {
		return 0
	}
	finish := rules.Finish(f.Form.WithPoint(cell))
	if finish == 0 {
		f.Addf(boatrace.UnknownFinish, at, "%.40q is an unknown finish token", cell)
	}
	return finish
}

// Date reads a date cell, such as the start of a motor's period.
func (f *File) Date(at Place, cell string) (boatrace.Day, bool) {
	if IsEmpty(cell) {
		return 0, false
	}
	day, err := rules.Date(cell)
	if errors.Is(err, rules.ErrAmbiguousDate) {
		f.Addf(boatrace.AmbiguousDate, at, "%.40q %v", cell, err)
	} else if err != nil {
		f.Addf(boatrace.NotADate, at, "%.40q %v", cell, err)
	}
	return day, err == nil
}
