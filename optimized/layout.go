package optimized

import (
	"slices"
	"sync"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// column is the index of a cell in a row.
type column uint16

// This fails to compile unless the type fits every column and the absent one.
const _ column = csvform.MaxColumns + 1

// layout says where the columns are in the files that share one header. Those
// that are absent, or that the formulas do not read, point at an empty cell
// past the end of the row.
type layout struct {
	form   *csvform.Form
	absent column
	names  map[column]string

	race, label, grade          column
	stadium, motor, periodStart column

	windSpeed, windCode, waveHeight, skyCode, air, water column

	places [boatrace.NumBoats]column
	boats  [boatrace.NumBoats]boatLayout
}

type boatLayout struct {
	class, motor, motorRate column
	slots                   [schema.NumSlots]slotLayout
	slotsEnd                column // past the last column of any slot
	recent                  [schema.RecentSessions]struct{ grade, finishes column }
	exhibitionTime, course  column
	original                [3]column
}

type slotLayout struct {
	finish, lane, gate column
	// restStart is the first column of this or any later slot, or slotsEnd.
	restStart column
	day       run // its day in the session, as bits of a run
}

func newLayout(form *csvform.Form, columns csvform.Schema) *layout {
	l := &layout{form: form, absent: column(len(form.Header)), names: map[column]string{}}
	found := map[string]column{}
	for _, name := range slices.Concat(columns.Keys, columns.Columns) {
		if i, ok := form.Column(name); ok {
			found[name], l.names[column(i)] = column(i), name
		}
	}
	at := func(name string) column {
		if c, ok := found[name]; ok {
			return c
		}
		return l.absent
	}
	l.race, l.label, l.grade = at(schema.RaceCode), at(schema.RaceLabel), at(schema.Grade)
	l.stadium, l.motor, l.periodStart = at(schema.StadiumCode), at(schema.MotorNumber), at(schema.PeriodStart)
	l.windSpeed, l.windCode, l.waveHeight = at(schema.WindSpeed), at(schema.WindCode), at(schema.WaveHeight)
	l.skyCode, l.air, l.water = at(schema.SkyCode), at(schema.AirTemperature), at(schema.WaterTemperature)
	for i := range boatrace.NumBoats {
		l.places[i] = at(schema.Places[i])
		l.boats[i] = newBoatLayout(&schema.Boats[i], at)
		l.boats[i].findSlotSpans(l.absent)
	}
	return l
}

func newBoatLayout(names *schema.Boat, at func(string) column) boatLayout {
	b := boatLayout{
		class: at(names.Class), motor: at(names.Motor), motorRate: at(names.MotorRate),
		exhibitionTime: at(names.ExhibitionTime), course: at(names.Course),
	}
	for i, slot := range names.Slots {
		b.slots[i] = slotLayout{finish: at(slot.Finish), lane: at(slot.Lane), gate: at(slot.Gate), day: run(i/schema.SlotsPerDay) << dayShift}
	}
	for i, session := range names.Recent {
		b.recent[i].grade, b.recent[i].finishes = at(session.Grade), at(session.Finishes)
	}
	for i, name := range names.Original {
		b.original[i] = at(name)
	}
	return b
}

// findSlotSpans lets a reader see at once that all remaining slots are empty,
// as most are in the middle of a session.
func (b *boatLayout) findSlotSpans(absent column) {
	start := absent
	for i := len(b.slots) - 1; i >= 0; i-- {
		slot := &b.slots[i]
		for _, c := range [...]column{slot.finish, slot.lane, slot.gate} {
			if c != absent {
				start, b.slotsEnd = min(start, c), max(b.slotsEnd, c+1)
			}
		}
		slot.restStart = start
	}
	for i := range b.slots {
		b.slots[i].restStart = min(b.slots[i].restStart, b.slotsEnd)
	}
}

// layoutsPerFamily is more headers than a real family has had.
const layoutsPerFamily = 8

// layoutCache builds the layout of each distinct header once, not once for each file.
type layoutCache struct {
	mu     sync.Mutex
	newest map[boatrace.Family][]*layout
}

func (c *layoutCache) find(family boatrace.Family, formulas boatrace.Formulas, name string, text []byte) (*layout, error) {
	c.mu.Lock()
	known := c.newest[family]
	c.mu.Unlock()
	for _, l := range known {
		if l.form.Fits(text) {
			return l, nil
		}
	}

	columns := schema.For(family, formulas)
	form, err := csvform.Find(name, text, columns)
	if err != nil {
		return nil, err
	}
	l := newLayout(form, columns)

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.newest == nil {
		c.newest = map[boatrace.Family][]*layout{}
	}
	c.newest[family] = append([]*layout{l}, known[:min(len(known), layoutsPerFamily-1)]...)
	return l, nil
}
