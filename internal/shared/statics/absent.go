package statics

import (
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// AbsentRows returns a warning for each table that the components use and that
// has no row for a stadium. Call it for the stadiums that have a race: a table
// need not list the others. A table with no rows at all was reported by [Load].
func AbsentRows(tables *boatrace.Tables, components []boatrace.Component, stadium boatrace.Stadium, season boatrace.Season) []boatrace.Problem {
	if !stadium.Known() {
		return nil
	}
	var warnings []boatrace.Problem
	warn := func(path, when string) {
		warnings = append(warnings, boatrace.Problem{
			Kind: boatrace.EmptyValue, File: path,
			Message: fmt.Sprintf("no row for stadium %s (%s)%s, which has races, so the values that use it are missing", stadium, stadium.Name(), when),
		})
	}
	usesWinRates := slices.Contains(components, boatrace.Waku) || slices.Contains(components, boatrace.Tenkai)
	if usesWinRates && lacks(tables.WinRates, boatrace.SeasonKey{Stadium: stadium, Season: season}) {
		warn(boatrace.WinRatePath, " in "+string(season))
	}
	if slices.Contains(components, boatrace.Weather) && lacks(tables.Weather, stadium) {
		warn(boatrace.WeatherPath, "")
	}
	// A race without a row of its own uses the stadium's other rows.
	if slices.Contains(components, boatrace.CourseRate) && lacks(tables.CourseRates, boatrace.RaceKey{Stadium: stadium, Number: 1}) &&
		len(rules.PooledRows(tables.CourseRates, stadium)) == 0 {
		warn(boatrace.CourseRatesPath, "")
	}
	return warnings
}

// lacks reports whether a table has rows, but none with the key.
func lacks[K comparable](rows map[K]boatrace.TableRow, key K) bool {
	_, found := rows[key]
	return len(rows) > 0 && !found
}
