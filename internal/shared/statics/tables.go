package statics

import (
	"fmt"
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// The limits of a score table. Only 6 rows in all are looked up for the four racer
// classes, and real points are at most 125.
const (
	// MaxScoreRows lets a run's row be packed into six bits.
	MaxScoreRows = 60
	// maxPoints keeps the points small enough that their float64 sums are exact,
	// in any order.
	maxPoints = 1_000_000
)

// The names of the value columns, in the order of [boatrace.TableRow.Numbers].
// Callers must not modify these slices.
var (
	RateColumns    = oneToSix("%dコース勝率")
	PointColumns   = oneToSix("%d着pt")
	WeatherColumns = slices.Concat(
		oneToSix("wave_cm_c%d"), oneToSix("temp_diff_c%d"),
		oneToSix("wind_tail_ms_c%d"), oneToSix("wind_head_ms_c%d"),
		oneToSix("is_cloudy_c%d"), oneToSix("is_rainy_c%d"),
	)
)

func oneToSix(format string) []string {
	names := make([]string, boatrace.NumBoats)
	for i := range names {
		names[i] = fmt.Sprintf(format, i+1)
	}
	return names
}

const (
	seasonColumn = "季節"
	nameColumn   = "stadium"
	classColumn  = "級別"
	bucketColumn = "グレード分類"
)

var winRates = table[boatrace.SeasonKey]{
	path:   boatrace.WinRatePath,
	schema: csvform.Schema{Keys: []string{schema.StadiumCode, seasonColumn}, Columns: RateColumns},
	number: row.value,
	key: func(r row) (boatrace.SeasonKey, bool) {
		stadium, ok := r.stadium()
		season := boatrace.Season(r.text(seasonColumn))
		seasons := []boatrace.Season{boatrace.Spring, boatrace.Summer, boatrace.Autumn, boatrace.Winter}
		return boatrace.SeasonKey{Stadium: stadium, Season: season}, ok && slices.Contains(seasons, season)
	},
}

var weather = table[boatrace.Stadium]{
	path:   boatrace.WeatherPath,
	schema: csvform.Schema{Keys: []string{nameColumn}, Columns: WeatherColumns},
	number: row.value,
	key:    func(r row) (boatrace.Stadium, bool) { return boatrace.StadiumNamed(r.text(nameColumn)) },
}

var courseRates = table[boatrace.RaceKey]{
	path:     boatrace.CourseRatesPath,
	schema:   csvform.Schema{Keys: []string{schema.StadiumCode, schema.RaceLabel}, Columns: append(slices.Clone(RateColumns), "n")},
	optional: true,
	number:   row.value,
	key: func(r row) (boatrace.RaceKey, bool) {
		stadium, ok := r.stadium()
		number := r.number(schema.RaceLabel)
		return boatrace.RaceKey{Stadium: stadium, Number: int(number)}, ok && math.Abs(number) <= math.MaxInt32
	},
}

func scores(path string) table[boatrace.ScoreKey] {
	return table[boatrace.ScoreKey]{
		path:   path,
		schema: csvform.Schema{Keys: []string{classColumn, bucketColumn}, Columns: PointColumns},
		check:  checkScores,
		number: row.points,
		key: func(r row) (boatrace.ScoreKey, bool) {
			key := boatrace.ScoreKey{Class: boatrace.Class(r.text(classColumn)), Bucket: boatrace.Bucket(r.text(bucketColumn))}
			sessions := []boatrace.Bucket{boatrace.BucketTop, boatrace.BucketOther}
			if !rules.IsKnownClass(key.Class) {
				r.file.Addf(boatrace.UnknownClass, r.at(classColumn), "%.40q is an unknown class", key.Class)
			}
			return key, slices.ContainsFunc(sessions, func(session boatrace.Bucket) bool { return rules.ScoreKey(key.Class, session) == key })
		},
	}
}

// checkScores refuses a score table past its limit, and warns of each row that
// a run can look up and that the table lacks.
func checkScores(file *input.File, rows map[boatrace.ScoreKey]boatrace.TableRow) {
	if len(rows) > MaxScoreRows {
		file.Addf(boatrace.OverLimit, input.Place{}, "the table has %d rows, and the limit is %d", len(rows), MaxScoreRows)
	}
	for _, key := range []boatrace.ScoreKey{
		{Class: "A1", Bucket: boatrace.BucketTop}, {Class: "A1", Bucket: boatrace.BucketOther},
		{Class: "A2", Bucket: boatrace.BucketTop}, {Class: "A2", Bucket: boatrace.BucketOther},
		{Class: "B1", Bucket: boatrace.BucketAll}, {Class: "B2", Bucket: boatrace.BucketAll},
	} {
		if lacks(rows, key) {
			file.Addf(boatrace.EmptyValue, input.Place{}, "no row for %s and %s, so those runs are not scored", key.Class, key.Bucket)
		}
	}
}

func (r row) stadium() (boatrace.Stadium, bool) {
	if math.IsNaN(r.number(schema.StadiumCode)) {
		return 0, false
	}
	return r.file.Stadium(r.at(schema.StadiumCode), r.cell(schema.StadiumCode))
}

// points reads the points of a finish, which must be present, and truncates
// them to an integer.
func (r row) points(column string) float64 {
	x := r.number(column)
	switch {
	case input.IsEmpty(r.cell(column)):
		r.file.Addf(boatrace.BadTable, r.at(column), "the cell has no number")
	case math.Abs(x) > maxPoints:
		r.file.Addf(boatrace.OverLimit, r.at(column), "the points are beyond the limit of %d", maxPoints)
	}
	return float64(int64(x))
}
