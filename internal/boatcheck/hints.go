package boatcheck

import (
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// Hints returns what shrinking can know about a checkout. The static tables
// stay, if only as headers, so that a case can have a golden case's six answers.
func Hints() search.Hints {
	return search.Hints{
		Sweeps: sweeps,
		Stays:  func(name string) bool { return slices.Contains(staticTables, name) },
		Extra:  pythonStages(),
	}
}

func sweeps(first *report.Difference) []func(*input.File) *input.File {
	if first != nil {
		for part := range strings.FieldsSeq(first.Key) { // such as "day=2026-03-06 stadium=02"
			_, value, _ := strings.Cut(part, "=")
			if stadium, ok := stadiumIn(value); ok {
				return []func(*input.File) *input.File{onlyStadium(stadium), onlyReadColumns}
			}
		}
	}
	return []func(*input.File) *input.File{onlyReadColumns}
}

// onlyStadium returns the edit that drops the other stadiums' rows. A day's
// first race stays, because a check needs a race in its window.
func onlyStadium(kept boatrace.Stadium) func(*input.File) *input.File {
	return func(f *input.File) *input.File {
		family, _, _ := parseDailyName(f.Name)
		return f.Edit(func(t *input.Table) *input.Table {
			column := slices.IndexFunc(t.Schema.Names(), func(name string) bool {
				return name == schema.RaceCode || name == schema.StadiumCode || name == "stadium"
			})
			return t.Where(func(i int, row input.Row) bool {
				stadium, named := boatrace.Stadium(0), false
				if values := t.Values(row); 0 <= column && column < len(values) {
					stadium, named = stadiumIn(values[column].String())
				}
				return !named || stadium == kept || i == 0 && family == boatrace.RaceCards
			})
		})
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
func onlyReadColumns(f *input.File) *input.File {
	family, _, daily := parseDailyName(f.Name)
	if !daily {
		return f
	}
	read := schema.For(family, boatrace.Current)
	return f.Edit(func(t *input.Table) *input.Table {
		if t.Schema.Index(read.Keys[0]) < 0 { // saved in some other form
			return t
		}
		return t.WithoutColumns(func(name string) bool {
			return !slices.Contains(read.Keys, name) && !slices.Contains(read.Columns, name)
		})
	})
}
