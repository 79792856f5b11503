package tables

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

const (
	podiumSize  = 3
	racesPerDay = 12
)

// podium holds the boats that came first, second and third; 0 is none.
type podium [podiumSize]boatrace.Boat

func (p podium) winner() boatrace.Boat { return p[0] }

// isComplete reports whether it has three different boats.
func (p podium) isComplete() bool {
	return !slices.Contains(p[:], 0) && p[0] != p[1] && p[0] != p[2] && p[1] != p[2]
}

// result is a row of the results.
type result struct {
	race      boatrace.RaceCode
	date      boatrace.Day
	technique technique
	podium    podium
	number    float64   // the digits of レース回, or NaN
	win       courseWin // zero if [CourseRate] does not count the row
}

// courseWin says from which course, at the real start, a stadium's race was won.
type courseWin struct {
	stadium boatrace.Stadium
	number  uint8
	course  boatrace.Course
}

// hasClass reports whether the result has a winner and a technique.
func (r *result) hasClass() bool { return r.podium.winner() != 0 && r.technique != noTechnique }

func (r *result) class(courses lineup) class {
	return classOf(r.technique, courses.courseOf(r.podium.winner()))
}

func (d *day) readResults(r *reader) {
	for race := range r.races() {
		row := result{race: race, date: r.date(), technique: r.technique(), number: r.digits(schema.RaceLabel), win: r.courseWin()}
		for i, name := range schema.Places[:podiumSize] {
			row.podium[i] = boatrace.Boat(r.file.OneToSix(r.place(name), r.text(name)))
		}
		d.results = append(d.results, row)
	}
}

func (r *reader) technique() technique {
	text := r.trimmed(techniqueColumn)
	if i := slices.Index(techniqueSpellings[:], text); i >= 0 {
		return technique(i)
	}
	if i := slices.Index(techniqueNames[:], strings.Join(strings.Fields(norm.NFKC.String(text)), "")); i >= 0 {
		r.misspelt(techniqueColumn, techniqueSpellings[i], "the tables take the race to have no technique")
	}
	return noTechnique
}

// courseWin finds the winner among the boats of the real start. Like the Python
// program it compares text, so a winner written 1.0 is not boat 1.
func (r *reader) courseWin() courseWin {
	winner := r.trimmed(schema.Places[0])
	i := slices.IndexFunc(column().boatOnCourse[:], func(name string) bool { return r.trimmed(name) == winner })
	if winner == "" || i < 0 {
		return courseWin{}
	}
	stadium, number := r.stadium(), r.raceNumber()
	if stadium == 0 || number == 0 {
		return courseWin{}
	}
	return courseWin{stadium, number, boatrace.Course(i + 1)}
}

const notInCourseRates = string(CourseRate) + " does not count the race"

// stadium returns レース場 if it is exactly 01 to 24, and else 0.
func (r *reader) stadium() boatrace.Stadium {
	text := r.trimmed(stadiumColumn)
	code, _ := rules.Integer(text)
	if code < 1 || code > boatrace.NumStadiums {
		return 0
	}
	stadium := boatrace.Stadium(code)
	if text != stadium.String() {
		r.misspelt(stadiumColumn, stadium.String(), notInCourseRates)
		return 0
	}
	return stadium
}

// raceNumber returns レース回 if it is a whole number from 1 to 12 with an optional
// "R" after it, and else 0.
func (r *reader) raceNumber() uint8 {
	text := strings.TrimRight(r.trimmed(schema.RaceLabel), "R")
	number, _ := rules.Integer(text)
	if number < 1 || number > racesPerDay {
		return 0
	}
	if strings.ContainsAny(text, ".eE") {
		r.misspelt(schema.RaceLabel, integer(int(number))+"R", notInCourseRates)
		return 0
	}
	return uint8(number)
}

// misspelt warns of a cell that has a clear meaning, but not the one spelling
// that the Python program accepts. A spreadsheet, for one, saves stadium 01 as 1.
func (r *reader) misspelt(name, wanted, effect string) {
	r.file.Addf(boatrace.UnusedRow, r.place(name), `%.40q should be written "%s": %s`, r.trimmed(name), wanted, effect)
}
