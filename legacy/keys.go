package legacy

import (
	"bytes"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/input"
)

// Like the original, the reference reads only the key column of the rows that
// it needs nothing else from. A race card has 580 columns.

// raceCodes returns the race code of every row of the day's file, in no order.
func raceCodes(file *input.File, day boatrace.Day) []boatrace.RaceCode {
	codes := skipRows(file, day, func(boatrace.Stadium) bool { return true })
	for race := range raceRows(file, day) {
		codes = append(codes, race)
	}
	return codes
}

// stadiumRows returns one stadium's rows of the day's file.
func stadiumRows(file *input.File, day boatrace.Day, stadium boatrace.Stadium) (rows []row) {
	skipRows(file, day, func(other boatrace.Stadium) bool { return other != stadium })
	for race, r := range raceRows(file, day) {
		if race.Stadium() == stadium {
			rows = append(rows, r)
		}
	}
	return rows
}

// skipRows replaces the rows of some stadiums with empty lines, so that line
// numbers stay, and returns their race codes. It never skips a row that has a
// quote, the wrong number of cells or an odd race code: encoding/csv splits
// those, and their problems are reported as usual.
func skipRows(file *input.File, day boatrace.Day, skip func(boatrace.Stadium) bool) (skipped []boatrace.RaceCode) {
	if file.Form == nil || bytes.Count(file.Body, []byte("\n")) >= csvform.MaxRows {
		return nil
	}
	keyColumn := file.Form.KeyColumn()
	separator, date := []byte{file.Form.Separator}, boatrace.NewRaceCode(day, 0, 0)/10000
	body := file.Body[:0] // Written in place: it never grows.
	inQuotes := false
	for line := range bytes.Lines(file.Body) {
		quotes := bytes.Count(line, []byte(`"`))
		race, err := boatrace.ParseRaceCode(string(field(line, separator, keyColumn)))
		isPlain := quotes == 0 && !inQuotes && err == nil && race/10000 == date
		if isPlain && skip(race.Stadium()) && file.KeepPlain(bytes.Count(line, separator)+1) {
			skipped, line = append(skipped, race), []byte("\n")
		}
		body = append(body, line...)
		inQuotes = inQuotes != (quotes%2 == 1)
	}
	file.Body = body
	return skipped
}

// field returns the cell with the given index of a line that has no quotes.
func field(line, separator []byte, index int) (cell []byte) {
	for range index + 1 {
		cell, line, _ = bytes.Cut(line, separator)
	}
	return cell
}
