package legacy

import (
	"bytes"
	"iter"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// stadiumRows yields one stadium's rows of the day's file. Like the original,
// it reads only the key column of the other stadiums' rows.
func stadiumRows(file *input.File, day boatrace.Day, stadium boatrace.Stadium) iter.Seq[row] {
	blankOtherStadiums(file, day, stadium)
	return func(yield func(row) bool) {
		for race, r := range raceRows(file, day) {
			if race.Stadium() == stadium && !yield(r) {
				return
			}
		}
	}
}

// blankOtherStadiums replaces the rows of other stadiums with empty lines, so
// that line numbers stay. It leaves any row that has a quote, the wrong number
// of cells or an odd race code, for encoding/csv to split and to be judged.
func blankOtherStadiums(file *input.File, day boatrace.Day, stadium boatrace.Stadium) {
	if file.Form == nil || bytes.Count(file.Body, []byte("\n")) >= csvform.MaxRows {
		return
	}
	keyColumn, _ := file.Form.Column(schema.RaceCode)
	separator := []byte{file.Form.Separator}
	var body []byte
	inQuotes := false
	for line := range bytes.Lines(file.Body) {
		quotes := bytes.Count(line, []byte(`"`))
		race, err := boatrace.ParseRaceCode(string(field(line, separator, keyColumn)))
		isOthers := err == nil && race.Stadium() != stadium && race == boatrace.NewRaceCode(day, race.Stadium(), race.Number())
		if isOthers && quotes == 0 && !inQuotes && file.KeepPlain(bytes.Count(line, separator)+1) {
			line = []byte("\n")
		}
		body = append(body, line...)
		inQuotes = inQuotes != (quotes%2 == 1)
	}
	file.Body = body
}

// field returns the cell with the given index of a line that has no quotes.
func field(line, separator []byte, index int) (cell []byte) {
	for range index + 1 {
		cell, line, _ = bytes.Cut(line, separator)
	}
	return cell
}
