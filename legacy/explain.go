package legacy

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/internal/shared/statics"
)

// Explain writes how a boat's values came about, with every input as file,
// line and column. With no components it explains all that the formulas have.
// The text is for people, and its layout may change.
//
// It does the day's whole computation, and then reads the files again to quote
// the cells. It has no arithmetic of its own.
func Explain(out io.Writer, repo boatrace.Repository, formulas boatrace.Formulas, race boatrace.RaceCode, number boatrace.Boat, components ...boatrace.Component) error {
	if rules.OneToSix(int64(number)) == 0 {
		return fmt.Errorf("there is no boat %d: use 1 to 6", number)
	}
	if len(components) == 0 {
		components = formulas.Components()
	}
	for _, component := range components {
		if !formulas.Has(component) {
			return fmt.Errorf("the %s formulas have no component %s", formulas, component)
		}
	}
	day, err := race.Day()
	if err != nil {
		return fmt.Errorf("race code %s does not begin with a date", race)
	}
	work, err := compute(repo, formulas, day, boatrace.StageFeatures)
	if err != nil {
		return err
	}
	var text strings.Builder
	work.repo.Report = nil                                    // The computation has reported every problem already.
	for _, r := range work.rowsOf(boatrace.RaceCards, race) { // A repeated race has several cards.
		card := work.parseCard(race, r)
		explainer{boat{work, &card, int(number) - 1}, r, work.raters(), &text}.explain(components)
	}
	if text.Len() == 0 {
		return fmt.Errorf("race %s is not in %s", race, boatrace.RaceCards.Path(day))
	}
	_, err = io.WriteString(out, text.String())
	return err
}

// rowsOf reads a race's rows again. The computation has accepted the file.
func (w *dayWork) rowsOf(family boatrace.Family, race boatrace.RaceCode) (rows []row) {
	for code, r := range raceRows(w.open(family, w.day), w.day) {
		if code == race {
			rows = append(rows, r)
		}
	}
	return rows
}

type explainer struct {
	boat
	source row // of the race card
	raters []*rater
	text   *strings.Builder
}

func (e explainer) explain(components []boatrace.Component) {
	if e.text.Len() > 0 {
		e.say(0, "")
	}
	e.say(0, "race %s, boat %d, %s formulas", e.card.race, e.index+1, e.formulas)
	e.say(0, "card: %s", e.source.cite(schema.RaceLabel))
	values := e.features(e.raters).Values
	for _, component := range components {
		e.say(0, "\n%s = %s", component, spell(values[component]))
		switch component {
		case boatrace.Waku:
			e.explainWinRates(e.course())
		case boatrace.Tenkai:
			e.say(1, "the rate of the boat's course less that of its own number")
			e.explainWinRates(e.course(), e.ownCourse())
		case boatrace.CourseRate:
			e.explainCourseRate()
		case boatrace.Racer:
			e.explainRacer()
		case boatrace.MotorRating, boatrace.Motor4:
			e.explainMotor(e.raters[slices.IndexFunc(e.raters, func(r *rater) bool { return r.Component == component })])
		case boatrace.Motor2Rate:
			e.say(1, "%s", e.source.cite(e.boatColumns().MotorRate))
		case boatrace.Exhibit:
			e.explainExhibit()
		case boatrace.Weather:
			e.explainWeather()
		}
	}
}

func (e explainer) say(depth int, format string, args ...any) {
	e.text.WriteString(strings.Repeat("  ", depth) + fmt.Sprintf(format, args...) + "\n")
}

func spell(x float64) string {
	if math.IsNaN(x) {
		return "(missing)"
	}
	return stagetext.Float(x)
}

// cite gives a cell's file, line, column and text. The text is quoted, so that
// it cannot be mistaken for part of the explanation.
func (r row) cite(column string) string {
	quoted := strings.ReplaceAll(fmt.Sprintf("%q", r.text(column)), `\u3000`, "\u3000")
	return fmt.Sprintf("%s:%d %s = %s", r.file.Name, r.line, column, quoted)
}

func cite(path string, row boatrace.TableRow, columns []string, index int) string {
	return fmt.Sprintf("%s:%d %s = %s", path, row.Line, columns[index], spell(row.Numbers[index]))
}

func (e explainer) boatColumns() *schema.Boat { return &schema.Boats[e.index] }

// lastRow returns the race's row that counts in one of the day's files.
func (e explainer) lastRow(family boatrace.Family) (last row, ok bool) {
	for _, last = range e.rowsOf(family, e.card.race) {
		ok = true
	}
	return last, ok
}

func (e explainer) noRow(family boatrace.Family) string {
	return "the race has no row in " + family.Path(e.day)
}

func (e explainer) explainCourse() {
	source := e.noRow(boatrace.StartCourses)
	if r, ok := e.lastRow(boatrace.StartCourses); ok {
		source = r.cite(e.boatColumns().Course)
	}
	e.say(1, "course %d: %s", e.course(), source)
}

func (e explainer) explainWinRates(courses ...boatrace.Course) {
	e.explainCourse()
	row, ok := e.winRateRow()
	if !ok {
		e.say(1, "%s has no row for stadium %s in season %s", boatrace.WinRatePath, e.stadium(), e.day.Season())
		return
	}
	for _, course := range courses {
		e.say(1, "season %s: %s", e.day.Season(), cite(boatrace.WinRatePath, row, statics.RateColumns, int(course)-1))
	}
}

func (e explainer) explainCourseRate() {
	e.explainCourse()
	index := int(e.course()) - 1
	if row, ok := e.courseRateRow(); ok {
		e.say(1, "%s", cite(boatrace.CourseRatesPath, row, statics.RateColumns, index))
		return
	}
	rows := rules.PooledRows(e.tables.CourseRates, e.stadium())
	e.say(1, "%s has no row for this race number, so the stadium's %d rows with n > 0 are pooled", boatrace.CourseRatesPath, len(rows))
	for _, row := range rows {
		e.say(2, "%s, n = %s", cite(boatrace.CourseRatesPath, row, statics.RateColumns, index), spell(row.Numbers[boatrace.NumBoats]))
	}
}

func (e explainer) explainRacer() {
	total := e.recentTally()
	e.say(1, "%d points in %d races", total.Points, total.Races)
	for _, family := range []boatrace.Family{boatrace.RecentNational, boatrace.RecentLocal} {
		r, ok := e.lastRow(family)
		for _, names := range e.boatColumns().Recent {
			if ok && !rules.IsMissing(r.text(names.Finishes)) {
				tally := tallySession(r, names)
				e.say(1, "%d points in %d races at tier %d", tally.Points, tally.Races, rules.TierOf(r.text(names.Grade))+1)
				e.say(2, "%s", r.cite(names.Grade))
				e.say(2, "%s", r.cite(names.Finishes))
			}
		}
	}
}

func (e explainer) explainExhibit() {
	e.say(1, "the mean of the boat's scores in four series")
	for i, series := range e.exhibitionSeries() {
		family := boatrace.OriginalExhibition
		if i == 0 {
			family = boatrace.ExhibitionTimes
		}
		r, ok := e.lastRow(family)
		if !ok {
			e.say(1, "series %d: %s", i+1, e.noRow(family))
			continue
		}
		e.say(1, "series %d: score %s", i+1, spell(e.seriesScore(series)))
		for _, names := range &schema.Boats {
			if column := append([]string{names.ExhibitionTime}, names.Original[:]...)[i]; !input.IsEmpty(r.text(column)) {
				e.say(2, "%s", r.cite(column))
			}
		}
	}
}

func (e explainer) explainWeather() {
	e.explainCourse()
	r, ok := e.lastRow(boatrace.WeatherPreviews)
	if !ok {
		e.say(1, "%s", e.noRow(boatrace.WeatherPreviews))
		return
	}
	for _, column := range e.columns[boatrace.WeatherPreviews].Columns {
		e.say(1, "%s", r.cite(column))
	}
	terms := e.weatherTerms()
	coefficients, hasRow := e.tables.Weather[e.stadium()]
	switch {
	case !hasRow:
		e.say(1, "%s has no row for stadium %s", boatrace.WeatherPath, e.stadium())
	case terms == nil:
		e.say(1, "a temperature is missing")
	default:
		for i, term := range terms {
			index := i*boatrace.NumBoats + int(e.course()) - 1
			e.say(1, "%s times %s", spell(term), cite(boatrace.WeatherPath, coefficients, statics.WeatherColumns, index))
		}
	}
}
