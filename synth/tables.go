package synth

import (
	"strconv"

	"github.com/boatparity/boatparity/boatrace"
)

const (
	racesPerDay  = 12
	weatherTerms = 6
)

func (r *Repository) staticSheets() []*sheet {
	winRates := &sheet{name: boatrace.WinRatePath, columns: winRateColumns}
	courseRates := &sheet{name: boatrace.CourseRatesPath, columns: courseRateColumns}
	params := &sheet{name: boatrace.WeatherPath, columns: paramColumns}
	for _, c := range r.calendars {
		if !c.stadium.Known() {
			continue
		}
		d, code := r.dice.about("tables", int(c.stadium)), c.stadium.String()
		for _, season := range []boatrace.Season{boatrace.Spring, boatrace.Summer, boatrace.Autumn, boatrace.Winter} {
			winRates.rows = append(winRates.rows, appendByCourse([]string{code, string(season)}, 3, func(edge int) int {
				return d.around(4200+45*edge, 400)
			}))
		}
		for number := 1; number <= racesPerDay; number++ {
			row := []string{code, strconv.Itoa(number), strconv.Itoa(d.between(140, 160))}
			courseRates.rows = append(courseRates.rows, appendByCourse(row, 2, func(edge int) int {
				return d.around(1100+35*edge, 200)
			}))
		}
		params.rows = append(params.rows, paramRow(c.stadium, d))
	}
	return []*sheet{
		winRates, courseRates, params,
		scoreSheet(boatrace.ScoresPath, 100, 80, 60, 40, 20, 0),
		scoreSheet(boatrace.ScoresV4Path, 100, 72, 46, 25, 9, 0),
	}
}

// appendByCourse appends six decimals that follow from the courses' edges.
func appendByCourse(row []string, places int, units func(edge int) int) []string {
	for _, edge := range courseEdge {
		row = append(row, decimal(units(edge), places))
	}
	return row
}

func paramRow(stadium boatrace.Stadium, d *dice) []string {
	row := appendByCourse([]string{stadium.Name()}, 4, func(edge int) int { return d.around(31000+250*edge, 2000) })
	row = appendByCourse(row, 4, func(edge int) int { return d.around(350-20*edge, 200) }) // waves
	for range weatherTerms - 1 {
		row = appendByCourse(row, 4, func(int) int { return d.around(0, 500) })
	}
	return row
}

// scoreSheet scales the points of class B1 for the other classes.
func scoreSheet(name string, byPlace ...int) *sheet {
	s := &sheet{name: name, columns: scoreColumns}
	for _, key := range []struct {
		class   string
		bucket  boatrace.Bucket
		percent int
	}{
		{"B2", boatrace.BucketAll, 125},
		{"B1", boatrace.BucketAll, 100},
		{"A2", boatrace.BucketTop, 125},
		{"A2", boatrace.BucketOther, 75},
		{"A1", boatrace.BucketTop, 100},
		{"A1", boatrace.BucketOther, 50},
	} {
		row := []string{key.class, string(key.bucket)}
		for _, score := range byPlace {
			row = append(row, strconv.Itoa(score*key.percent/100))
		}
		s.rows = append(s.rows, row)
	}
	return s
}
