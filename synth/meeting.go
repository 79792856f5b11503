package synth

import (
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/boatrace"
)

const (
	slotDays       = 7
	slotsPerDay    = 2
	recentSessions = 5
)

// courseEdge is the advantage of each course, in the units of a racer's skill.
var courseEdge = [boatrace.NumBoats]int{70, 25, 22, 12, 0, -25}

// grade is how a meeting's grade is spelled in titles and in recent form.
type grade struct{ title, recent string }

var grades = []grade{
	{"IP", "一般"}, {"IP", "一般"}, {"IP", "一般"}, {"IP", "一般"}, {"IP", "一般"}, {"IP", "一般"},
	{"IP", "一般"}, {"IP", "一般"}, {"G3", "ＧⅢ"}, {"G2", "ＧⅡ"}, {"G1", "ＧⅠ"}, {"SG", "ＳＧ"},
}

// meeting is a session as it stands on the morning of one of its days.
type meeting struct {
	stadium  boatrace.Stadium
	session  boatrace.Window
	grade    grade
	entrants []*entrant
}

// entrant is a racer and the motor drawn for one session.
type entrant struct {
	dice         dice
	id           string
	skill, power int // of racer and motor, each about 0–100
	motor        string
	runs         [slotDays][slotsPerDay]run
}

// run is a race that an entrant has already run. The zero value is no race.
type run struct {
	race, course, boat int
	finish             boatrace.Finish
}

// race is one race with its outcome. Arrays are by boat.
type race struct {
	*meeting
	dice    dice
	day     boatrace.Day
	number  int
	code    string
	wave    int
	boats   [boatrace.NumBoats]*entrant
	courses [boatrace.NumBoats]int
	tuning  [boatrace.NumBoats]int // shows in the exhibition, and helps in the race
	finish  [boatrace.NumBoats]boatrace.Finish
}

// racesOn returns the day's races at every stadium.
func (r *Repository) racesOn(day boatrace.Day) []*race {
	var races []*race
	for _, c := range r.calendars {
		session, open := c.sessionOn(day)
		if !open {
			continue
		}
		m := r.newMeeting(c.stadium, session)
		for past := session.First; past < min(day, session.First+slotDays); past++ {
			m.record(r.runDay(m, past))
		}
		races = append(races, r.runDay(m, day)...)
	}
	return races
}

func (r *Repository) newMeeting(stadium boatrace.Stadium, session boatrace.Window) *meeting {
	d := r.dice.about("meeting", int(stadium), int(session.First))
	m := &meeting{stadium: stadium, session: session, grade: pick(d, grades...)}
	for i, motor := range d.order(r.shape.motors)[:r.shape.entrants] {
		m.entrants = append(m.entrants, &entrant{
			dice:  *d.about("entrant", i),
			id:    strconv.Itoa(3200 + 45*i + d.below(45)),
			skill: d.below(100),
			power: r.dice.about("power", int(stadium), motor).below(100),
			motor: r.motorNumber(motor),
		})
	}
	return m
}

func (r *Repository) motorNumber(index int) string {
	// 267, 65547 and 4294967307 wrap around to 11 in 8, 16 and 32 bits.
	odd := []string{"0", "-3", "11", "267", "65547", "4294967307", "7", "100", "256", "-12"}
	if r.oddities[edgeMotors] && index < len(edgeMotorNumbers) {
		return edgeMotorNumbers[index]
	}
	if r.oddities[oddMotors] && index < len(odd) {
		return odd[index]
	}
	return strconv.Itoa(11 + index)
}

// runDay assigns each entrant to one or two of the day's races, and decides them.
func (r *Repository) runDay(m *meeting, day boatrace.Day) []*race {
	d := r.dice.about("day", int(m.stadium), int(day))
	turns := arranged(m.entrants, d.order(len(m.entrants)))
	races := make([]*race, r.shape.races)
	for i := range races {
		number := i + 1
		c := &race{meeting: m, dice: *d.about("race", i), day: day, number: number, code: r.raceCode(m.stadium, day, number)}
		for b := range c.boats {
			c.boats[b] = turns[(i*boatrace.NumBoats+b)%len(turns)]
		}
		c.decide(d)
		races[i] = c
	}
	return races
}

func (r *Repository) raceCode(stadium boatrace.Stadium, day boatrace.Day, number int) string {
	d := r.dice.about("code", int(stadium), int(day), number)
	if r.oddities[oddRaceNumbers] && d.oneIn(2) {
		number = pick(d, 0, 10, 12, 13, 99)
	}
	if r.oddities[misfiledRaces] && d.oneIn(5) {
		day += pick[boatrace.Day](d, -1, 1, -100)
	}
	if r.oddities[edgeCodes] && d.oneIn(4) {
		return boatrace.RaceCode(int64(boatrace.NewRaceCode(day, 0, 0)) + pick(d, edgeCodeEndings...)).String()
	}
	return boatrace.NewRaceCode(day, stadium, number).String()
}

func (c *race) decide(d *dice) {
	c.wave = d.below(8)
	c.courses = [...]int{1, 2, 3, 4, 5, 6}
	if d.oneIn(4) {
		a, b := d.below(boatrace.NumBoats), d.below(boatrace.NumBoats)
		c.courses[a], c.courses[b] = c.courses[b], c.courses[a]
	}
	var pace [boatrace.NumBoats]int
	for b, e := range c.boats {
		c.tuning[b] = d.below(40)
		edge := courseEdge[c.courses[b]-1] * (14 - c.wave) / 10 // waves even out the courses
		pace[b] = d.around(edge+e.skill+e.power/2+c.tuning[b], 130)
	}
	order := []int{0, 1, 2, 3, 4, 5}
	slices.SortStableFunc(order, func(a, b int) int { return pace[b] - pace[a] })
	for place, b := range order {
		c.finish[b] = boatrace.Finish(place + 1)
	}
	if d.oneIn(16) {
		c.finish[order[len(order)-1]] = boatrace.Finish(d.between(int(boatrace.Flying), int(boatrace.EngineStalled)))
	}
}

// record enters a past day's races in the entrants' slots.
func (m *meeting) record(races []*race) {
	for _, c := range races {
		for b, e := range c.boats {
			slots := &e.runs[c.day-m.session.First]
			slots[slices.Index(slots[:], run{})] = run{race: c.number, course: c.courses[b], boat: b + 1, finish: c.finish[b]}
		}
	}
}

func (e *entrant) class() string {
	switch {
	case e.skill >= 75:
		return "A1"
	case e.skill >= 52:
		return "A2"
	case e.skill >= 8:
		return "B1"
	}
	return "B2"
}

func (e *entrant) name() string { return "選手 " + e.id }
