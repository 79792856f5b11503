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
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/internal/shared/statics"
)

// Explain writes how a boat's values came about, with every input as file,
// line and column. With no components it explains all that the formulas have.
// The text is for people, and its layout may change.
//
// It does the day's whole computation and then describes what that left
// behind, so it has no arithmetic of its own.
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
	for i := range work.races.cards { // A repeated race has a row for each of its cards.
		if card := &work.races.cards[i]; card.race == race {
			explainer{boat{work, card, int(number) - 1}, work.raters(), &text}.explain(components)
		}
	}
	if text.Len() == 0 {
		return fmt.Errorf("race %s is not in %s", race, boatrace.RaceCards.Path(day))
	}
	_, err = io.WriteString(out, text.String())
	return err
}

type explainer struct {
	boat
	raters []*rater
	text   *strings.Builder
}

func (e explainer) explain(components []boatrace.Component) {
	if e.text.Len() > 0 {
		e.say(0, "")
	}
	e.say(0, "race %s, boat %d, %s formulas", e.card.race, e.index+1, e.formulas)
	e.say(0, "card: %s", e.card.label)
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
			e.say(1, "%s", e.entry().motorRate.cell)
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

// String quotes the text, so that no cell can pass for part of the explanation.
func (c cell) String() string {
	quoted := strings.ReplaceAll(fmt.Sprintf("%q", c.text), `\u3000`, "\u3000")
	return fmt.Sprintf("%s:%d %s = %s", c.file, c.at.Line, c.at.Column, quoted)
}

func cite(path string, row boatrace.TableRow, columns []string, index int) string {
	return fmt.Sprintf("%s:%d %s = %s", path, row.Line, columns[index], spell(row.Numbers[index]))
}

func (e explainer) noRow(family boatrace.Family) string {
	return "the race has no row in " + family.Path(e.day)
}

func (e explainer) explainCourse() {
	source := e.noRow(boatrace.StartCourses)
	if courses, ok := e.races.courses[e.card.race]; ok {
		source = courses[e.index].cell.String()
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
	for _, s := range e.recentSessions() {
		e.say(1, "%d points in %d races at tier %d", s.tally().Points, s.tally().Races, rules.TierOf(s.grade.text)+1)
		e.say(2, "%s", s.grade)
		e.say(2, "%s", s.finishes)
	}
}

func (e explainer) explainExhibit() {
	e.say(1, "the mean of the boat's scores in four series")
	for i, series := range e.measurements() {
		if series == nil {
			family := boatrace.OriginalExhibition
			if i == 0 {
				family = boatrace.ExhibitionTimes
			}
			e.say(1, "series %d: %s", i+1, e.noRow(family))
			continue
		}
		e.say(1, "series %d: score %s", i+1, spell(e.exhibition()[i].Scores()[e.index]))
		for _, measurement := range series {
			if !input.IsEmpty(measurement.cell.text) {
				e.say(2, "%s", measurement.cell)
			}
		}
	}
}

func (e explainer) explainWeather() {
	e.explainCourse()
	row, ok := e.races.weather[e.card.race]
	if !ok {
		e.say(1, "%s", e.noRow(boatrace.WeatherPreviews))
		return
	}
	for _, reading := range []sourced[float64]{row.windSpeed, row.windCode, row.waveHeight, row.skyCode, row.air, row.water} {
		e.say(1, "%s", reading.cell)
	}
	terms, hasTerms := e.weatherTerms()
	coefficients, hasRow := e.tables.Weather[e.stadium()]
	switch {
	case !hasRow:
		e.say(1, "%s has no row for stadium %s", boatrace.WeatherPath, e.stadium())
	case !hasTerms:
		e.say(1, "a temperature is missing")
	default:
		for i, term := range terms {
			index := i*boatrace.NumBoats + int(e.course()) - 1
			e.say(1, "%s times %s", spell(term), cite(boatrace.WeatherPath, coefficients, statics.WeatherColumns, index))
		}
	}
}
