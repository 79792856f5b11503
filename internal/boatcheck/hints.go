package boatcheck

import (
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/shrink"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// Hints returns what shrinking can know about a checkout. The static tables
// stay, if only as headers, so that a case can have a golden case's six answers.
func Hints() shrink.Hints {
	return shrink.Hints{
		Sweeps: sweeps,
		Stays:  func(name string) bool { return slices.Contains(staticTables, name) },
		Extra:  pythonStages(),
	}
}

func sweeps(first *report.Difference) []func(*shrink.File) *shrink.File {
	if first != nil {
		for part := range strings.FieldsSeq(first.Key) { // such as "day=2026-03-06 stadium=02"
			_, value, _ := strings.Cut(part, "=")
			if stadium, ok := stadiumIn(value); ok {
				return []func(*shrink.File) *shrink.File{onlyStadium(stadium), onlyReadColumns}
			}
		}
	}
	return []func(*shrink.File) *shrink.File{onlyReadColumns}
}

// onlyStadium returns the edit that drops the other stadiums' rows. A day's
// first race stays, because a check needs a race in its window.
func onlyStadium(kept boatrace.Stadium) func(*shrink.File) *shrink.File {
	return func(f *shrink.File) *shrink.File {
		column := slices.IndexFunc(f.Columns(), func(name string) bool {
			return name == schema.RaceCode || name == schema.StadiumCode || name == "stadium"
		})
		family, _, _ := parseDailyName(f.Name)
		var rows []string
		for i, row := range f.Rows() {
			stadium, named := boatrace.Stadium(0), false
			if values := f.Values(row); 0 <= column && column < len(values) {
				stadium, named = stadiumIn(values[column])
			}
			if !named || stadium == kept || i == 0 && family == boatrace.RaceCards {
				rows = append(rows, row)
			}
		}
		return f.WithRows(rows)
	}
}

// stadiumIn reads a race code, or a stadium's code or name.
func stadiumIn(text string) (boatrace.Stadium, bool) {
	if race, err := boatrace.ParseRaceCode(text); err == nil {
		return race.Stadium(), true
	}
	if code, err := strconv.ParseUint(text, 10, 8); err == nil {
		return boatrace.Stadium(code), true
	}
	return boatrace.StadiumNamed(text)
}

// onlyReadColumns drops the columns of a daily file that no formula reads.
func onlyReadColumns(f *shrink.File) *shrink.File {
	family, _, daily := parseDailyName(f.Name)
	if !daily {
		return f
	}
	read := schema.For(family, boatrace.Current)
	if !slices.Contains(f.Columns(), read.Keys[0]) { // saved in some other form
		return f
	}
	var unread []int
	for i, name := range f.Columns() {
		if !slices.Contains(read.Keys, name) && !slices.Contains(read.Columns, name) {
			unread = append(unread, i)
		}
	}
	return f.WithoutColumns(unread)
}
