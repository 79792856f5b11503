package tables

import (
	"fmt"
	"slices"
	"sync"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// The columns that appear once in a row, other than those in package schema.
const (
	dateColumn      = "レース日"
	stadiumColumn   = "レース場"
	techniqueColumn = "決まり手"
	stateColumn     = "状態"
	upsetColumn     = "荒れ度"
)

// Indexes in cardFields. The first two columns need special parsing, and the
// rest are plain numbers.
const (
	racerClassField = iota
	falseStartsField
	firstNumberField
)

// cardFields are the columns of a race card that the models use, without the
// boat's prefix.
var cardFields = [...]string{"級別", "F本数", "全国勝率", "当地勝率", "全国2連対率", "モーター2連対率", "ボート2連対率", "全国平均ST"}

// perBoat holds a value for each boat, or for each course.
type perBoat[T any] = [boatrace.NumBoats]T

// columnNames holds the names of the columns that repeat for each boat, course
// or class.
type columnNames struct {
	boatOnCourse, course, startTiming, exhibitionTime, tilt, points perBoat[string]

	card        [len(cardFields)]perBoat[string]
	probability [numClasses]string
}

// column returns the names. They are made on first use, so that other commands
// do not pay for them at start-up.
var column = sync.OnceValue(newColumnNames)

func newColumnNames() *columnNames {
	names := &columnNames{
		boatOnCourse: numbered("%dコース_艇番"),
		startTiming:  numbered("艇%d_スタート展示"),
		tilt:         numbered("艇%d_チルト"),
		points:       numbered("%d枠_強さpt"),
	}
	for b := range schema.Boats {
		names.course[b], names.exhibitionTime[b] = schema.Boats[b].Course, schema.Boats[b].ExhibitionTime
	}
	for i, field := range cardFields {
		names.card[i] = numbered("艇%d_" + field)
	}
	for c := range class(numClasses) {
		names.probability[c] = "P_" + c.String()
	}
	return names
}

func numbered(format string) (names perBoat[string]) {
	for i := range names {
		names[i] = fmt.Sprintf(format, i+1)
	}
	return names
}

// columnSet holds the columns that are read from each family, besides the race
// code. Only these are validated, so a bad cell does not affect a table that
// does not use it.
type columnSet map[boatrace.Family][]string

// columns returns the union of the columns that the tables read.
func (s Set) columns() columnSet {
	all := columnSet{}
	for _, t := range s.tables() {
		for family, columns := range t.reads() {
			for _, name := range columns {
				if !slices.Contains(all[family], name) {
					all[family] = append(all[family], name)
				}
			}
		}
	}
	return all
}

func courseRateColumns() columnSet {
	return columnSet{
		boatrace.Results: slices.Concat([]string{stadiumColumn, schema.RaceLabel, schema.Places[0]}, column().boatOnCourse[:]),
	}
}

func podiumColumns() columnSet {
	return columnSet{
		boatrace.Results:      slices.Concat([]string{dateColumn, techniqueColumn}, schema.Places[:podiumSize]),
		boatrace.StartCourses: column().course[:],
	}
}

func modelColumns() columnSet {
	var card []string
	for _, names := range &column().card {
		card = append(card, names[:]...)
	}
	return columnSet{
		boatrace.Results:         {dateColumn, techniqueColumn, schema.Places[0], schema.RaceLabel},
		boatrace.RaceCards:       card,
		boatrace.StartCourses:    slices.Concat(column().course[:], column().startTiming[:]),
		boatrace.ExhibitionTimes: slices.Concat(column().exhibitionTime[:], column().tilt[:]),
		boatrace.WeatherPreviews: schema.For(boatrace.WeatherPreviews, boatrace.Current).Columns,
	}
}

func calibrationColumns() columnSet {
	return columnSet{
		boatrace.Results:      {techniqueColumn, schema.Places[0]},
		boatrace.StartCourses: column().course[:],
		schema.Predictions:    slices.Concat([]string{dateColumn, stateColumn, upsetColumn}, column().probability[:]),
	}
}

func logLossColumns() columnSet {
	return columnSet{
		boatrace.Results:      slices.Concat([]string{dateColumn}, schema.Places[:podiumSize]),
		boatrace.StartCourses: column().course[:],
		schema.Predictions:    slices.Concat([]string{stateColumn}, column().probability[:]),
		schema.Strengths:      slices.Concat([]string{stateColumn}, column().points[:]),
	}
}
