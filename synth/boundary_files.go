package synth

import (
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
)

// This file holds the boundary oddities of rows, columns and whole files.

// changingHeaders gives each file one of ten column orders, so that headers
// leave the cache of eight and come back.
func (e editor) changingHeaders() {
	e.keepColumns(e.repository.dice.about("header", e.below(10)).order(len(e.columns)))
}

// The extra race cards of a crowded stadium. Their boats have the same class,
// lane and finish in nearly every slot, which makes over 65,536 equal runs in
// six sessions. The first rows show more classes than a byte can number.
const (
	crowdRows       = 210
	crowdClassRows  = 45
	firstCrowdMotor = 1000
)

// isCrowded reports whether the day's race cards have the extra rows: those
// that the window reads the lead stadium's runs from.
func (r *Repository) isCrowded(day boatrace.Day) bool {
	if !r.oddities[CrowdedStadium] {
		return false
	}
	lead := r.calendars[slices.IndexFunc(r.calendars, func(c calendar) bool { return c.stadium == r.lead })]
	session, open := lead.sessionOn(day)
	return open && (day == session.Last || day >= r.focus.First-1)
}

// crowdedStadium puts the extra rows first, so that the usual motors are
// numbered after them.
func (e editor) crowdedStadium() {
	if e.family != boatrace.RaceCards || !e.repository.isCrowded(e.day) {
		return
	}
	crowd, motor := make([][]string, crowdRows), firstCrowdMotor
	for i := range crowd {
		crowd[i] = make([]string, len(e.columns))
		for j, c := range e.columns {
			switch c.role {
			case raceKey:
				crowd[i][j] = boatrace.NewRaceCode(e.day, e.repository.lead, 13+i%87).String()
			case motorNumber:
				crowd[i][j] = strconv.Itoa(motor)
				motor++
			case racerClass:
				crowd[i][j] = "B1"
				if i < crowdClassRows {
					crowd[i][j] = "X" + strconv.Itoa(motor)
				}
			case slotLane, slotFinish:
				crowd[i][j] = "3"
				if e.oneIn(16) {
					crowd[i][j] = strconv.Itoa(e.between(1, 6))
				}
			default:
			}
		}
	}
	e.rows = append(crowd, e.rows...)
}

// longFiles puts copies of the rows first, under the codes of other races, so
// that the rows that count have the highest numbers.
func (e editor) longFiles() {
	long := []boatrace.Family{boatrace.WeatherPreviews, boatrace.OriginalExhibition, boatrace.Results}
	if e.day != e.repository.days.Last || !slices.Contains(long, e.family) || len(e.rows) == 0 {
		return
	}
	const firstUnknownCode, unknownCodes = 2500, 7500 // stadiums 25 to 99
	key, dayCode := e.columnsOf(raceKey)[0], boatrace.NewRaceCode(e.day, 0, 0)
	extra := make([][]string, csvform.MaxRows-len(e.rows))
	for i := range extra {
		extra[i] = slices.Clone(pick(e.dice, e.rows...))
		extra[i][key] = (dayCode + boatrace.RaceCode(firstUnknownCode+i%unknownCodes)).String()
	}
	e.rows = append(extra, e.rows...)
}

// wideFiles makes rows that outgrow 16 bits in each way: by the position of the
// columns that are read, by a single cell, and by empty cells at the end.
func (e editor) wideFiles() {
	if e.day != e.repository.days.Last {
		return
	}
	switch e.family {
	case boatrace.RaceCards, boatrace.RecentLocal:
		// Later oddities add up to three columns.
		e.prependColumns(csvform.MaxColumns - 3 - len(e.columns))
	case boatrace.ExhibitionTimes, boatrace.RecentNational:
		e.insertColumn(0, column{"備考", unread}, func() string {
			return strings.Repeat("x", e.between(1<<16-2, 1<<16+2)) + pick(e.dice, "", `"`)
		})
	default:
		// The scanner starts with room for 65,536 offsets, less a block of 64, and then doubles it.
		widths := []int{1<<16 - 70, 1<<16 - 64, 1 << 16, 1<<17 + 1}
		for i, row := range e.rows[:min(len(e.rows), len(widths))] {
			e.rows[i] = slices.Concat(row, make([]string, widths[len(widths)-1-i]-len(row)))
		}
	}
}

func (s *sheet) prependColumns(n int) {
	columns := make([]column, n)
	for i := range columns {
		columns[i] = column{"c" + strconv.Itoa(i), unread}
	}
	s.columns = append(columns, s.columns...)
	for i, row := range s.rows {
		s.rows[i] = append(make([]string, n), row...)
	}
}
