package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

const racesPerDay = 12

// CourseRateKey returns the row of the course rates that a race looks up, and
// false if the race has no number from 1 to 12.
func CourseRateKey(race boatrace.RaceCode, label string) (boatrace.RaceKey, bool) {
	number := int64(race.Number())
	if number < 1 || number > racesPerDay {
		number, _ = Integer(strings.ReplaceAll(label, "R", ""))
	}
	return boatrace.RaceKey{Stadium: race.Stadium(), Number: int(number)}, 1 <= number && number <= racesPerDay
}

// PooledRows returns the stadium's course rates that have n > 0, in file
// order. They stand in for a race that has no row of its own.
func PooledRows(rates map[boatrace.RaceKey]boatrace.TableRow, stadium boatrace.Stadium) []boatrace.TableRow {
	var rows []boatrace.TableRow
	for key, row := range rates {
		if key.Stadium == stadium && sampleSize(row) > 0 {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b boatrace.TableRow) int { return cmp.Compare(a.Line, b.Line) })
	return rows
}

// PooledRates returns each course's mean rate over the rows, weighted by n.
// With no row they are NaN.
func PooledRates(rows []boatrace.TableRow) Series {
	var rates Series
	for course := range rates {
		var weighted, total float64
		for _, row := range rows {
			weighted += float64(sampleSize(row) * row.Numbers[course])
			total += sampleSize(row)
		}
		rates[course] = weighted / total
	}
	return rates
}

func sampleSize(row boatrace.TableRow) float64 { return row.Numbers[boatrace.NumBoats] }
