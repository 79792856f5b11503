// Package schema names the columns that are read from each daily file.
package schema

import (
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
)

// The families of daily files that only the monthly tables read. They are not
// among [boatrace.Families], which the features and the parity check depend on.
const (
	Predictions boatrace.Family = "estimate/kimarite"
	Strengths   boatrace.Family = "estimate/v10_kimarite"
)

// The columns that appear once in a row.
const (
	RaceCode  = "レースコード"
	RaceLabel = "レース回"
	Grade     = "グレード"

	StadiumCode = "場コード"
	MotorNumber = "モーター番号"
	PeriodStart = "モーター期起算日"

	WindSpeed        = "風速(m)"
	WindCode         = "風向"
	WaveHeight       = "波の高さ(cm)"
	SkyCode          = "天候"
	AirTemperature   = "気温(℃)"
	WaterTemperature = "水温(℃)"
)

// The sizes of a boat's repeated columns.
const (
	SlotsPerDay    = 2
	NumSlots       = 7 * SlotsPerDay
	RecentSessions = 5
)

// Boat names one boat's columns, in whichever family they are.
type Boat struct {
	Class, Motor, MotorRate string
	Slots                   [NumSlots]Slot
	Recent                  [RecentSessions]Recent
	ExhibitionTime, Course  string
	Original                [3]string
}

// Slot names the columns of one race of the running session.
type Slot struct {
	Finish, Lane, Gate string
}

// Recent names the columns of one of a racer's recent sessions.
type Recent struct {
	Grade, Finishes string
}

// Boats holds the names for boats 1 to 6, and Places the results' columns for
// places 1 to 6. Neither may be changed.
var (
	Boats  = oneToSix(boatColumns)
	Places = oneToSix(func(place string) string { return place + "着_艇番" })
)

func oneToSix[T any](name func(number string) T) (names [boatrace.NumBoats]T) {
	for i := range names {
		names[i] = name(strconv.Itoa(i + 1))
	}
	return names
}

func boatColumns(number string) Boat {
	prefix := "艇" + number + "_"
	boat := Boat{
		Class:          prefix + "級別",
		Motor:          prefix + "モーター番号",
		MotorRate:      prefix + "モーター2連対率",
		ExhibitionTime: prefix + "展示タイム",
		Course:         prefix + "コース",
		Original:       [...]string{prefix + "値1", prefix + "値2", prefix + "値3"},
	}
	for i := range boat.Slots {
		slot := prefix + "節D" + strconv.Itoa(i/SlotsPerDay+1) + "走" + strconv.Itoa(i%SlotsPerDay+1)
		boat.Slots[i] = Slot{Finish: slot + "_着順", Lane: slot + "_進入", Gate: slot + "_枠"}
	}
	for i := range boat.Recent {
		session := prefix + "前" + strconv.Itoa(i+1) + "節"
		boat.Recent[i] = Recent{Grade: session + "_グレード", Finishes: session + "_着順列"}
	}
	return boat
}

// For returns the family's columns that the formulas read.
func For(family boatrace.Family, formulas boatrace.Formulas) csvform.Schema {
	var columns []string
	switch family {
	case boatrace.MotorStats:
		return csvform.Schema{Keys: []string{StadiumCode}, Columns: []string{MotorNumber, PeriodStart}}
	case boatrace.RaceCards:
		columns = append([]string{RaceLabel}, eachBoat(func(b *Boat) []string { return b.cardColumns(formulas) })...)
	case boatrace.Titles:
		columns = []string{Grade}
	case boatrace.RecentNational, boatrace.RecentLocal:
		columns = eachBoat((*Boat).recentColumns)
	case boatrace.WeatherPreviews:
		columns = []string{WindSpeed, WindCode, WaveHeight, SkyCode, AirTemperature, WaterTemperature}
	case boatrace.ExhibitionTimes:
		columns = eachBoat(func(b *Boat) []string { return []string{b.ExhibitionTime} })
	case boatrace.StartCourses:
		columns = eachBoat(func(b *Boat) []string { return []string{b.Course} })
	case boatrace.OriginalExhibition:
		columns = eachBoat(func(b *Boat) []string { return b.Original[:] })
	case boatrace.Results:
		columns = slices.Clone(Places[:])
	}
	return csvform.Schema{Keys: []string{RaceCode}, Columns: columns}
}

func eachBoat(columnsOf func(*Boat) []string) (columns []string) {
	for i := range Boats {
		columns = append(columns, columnsOf(&Boats[i])...)
	}
	return columns
}

func (b *Boat) cardColumns(formulas boatrace.Formulas) []string {
	columns := []string{b.Class, b.Motor}
	if formulas.Has(boatrace.Motor2Rate) {
		columns = append(columns, b.MotorRate)
	}
	for _, slot := range b.Slots {
		columns = append(columns, slot.Finish)
		if formulas.Weighted() {
			columns = append(columns, slot.Lane, slot.Gate)
		}
	}
	return columns
}

func (b *Boat) recentColumns() (columns []string) {
	for _, session := range b.Recent {
		columns = append(columns, session.Grade, session.Finishes)
	}
	return columns
}
