package optimized

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/input"
)

// Placings returns the finishes in the day's results, in file order and then
// by place.
func (fc *FeatureContext) Placings(day boatrace.Day) ([]boatrace.Placing, error) {
	placings, err := fc.placings(day)
	return slices.Clone(placings), err
}

func (fc *FeatureContext) placings(day boatrace.Day) ([]boatrace.Placing, error) {
	if err := fc.checkDay(day); err != nil {
		return nil, err
	}
	return fc.cache(day).placings.get(func() (placings []boatrace.Placing, err error) {
		if _, err = fc.readFile(boatrace.Results, day, func(r *reader) { placings = r.readPlacings() }); err != nil {
			return nil, err
		}
		return placings, nil
	})
}

// usualRaces is about how many races a busy day has.
const usualRaces = 192

func (r *reader) readPlacings() []boatrace.Placing {
	placings := make([]boatrace.Placing, 0, usualRaces*boatrace.NumBoats)
	for race, ok := r.nextRace(); ok; race, ok = r.nextRace() {
		for i, c := range &r.columns.places {
			if boat := r.oneToSix(c); boat != 0 {
				placings = append(placings, boatrace.Placing{Race: race, Boat: boatrace.Boat(boat), Place: boatrace.Place(i + 1)})
			}
		}
	}
	return placings
}

// TrainingRows returns each of the day's feature rows once for every finish
// of that race and boat.
func (fc *FeatureContext) TrainingRows(day boatrace.Day) ([]boatrace.TrainingRow, error) {
	// The weights job appends to a reused buffer. Doing the same here lets the
	// parity check see a value left over from another day.
	buffer := fc.training.get()
	defer fc.training.put(buffer)
	var err error
	*buffer, err = fc.AppendTrainingRows((*buffer)[:0], day)
	return append([]boatrace.TrainingRow(nil), *buffer...), err
}

// AppendTrainingRows appends the result of TrainingRows to rows, so that a
// caller can reuse one buffer.
func (fc *FeatureContext) AppendTrainingRows(rows []boatrace.TrainingRow, day boatrace.Day) ([]boatrace.TrainingRow, error) {
	f, err := fc.features(day)
	if err != nil {
		return rows, err
	}
	placings, err := fc.placings(day)
	if err != nil {
		return rows, err
	}
	finishes := fc.chains.get()
	defer fc.chains.put(finishes)
	finishes.link(day, placings)
	given := len(rows)
	rows = slices.Grow(rows, len(placings))
	for race := range f.races {
		for boat, i := range finishes.first[finishes.races.get(f.races[race].code)] {
			for ; i > 0; i = finishes.next[i-1] {
				if len(rows)-given == input.MaxTrainingRows {
					return rows[:given], input.TooManyTrainingRows(fc.repo, day)
				}
				rows = slices.Grow(rows, 1)[:len(rows)+1]
				row := &rows[len(rows)-1]
				row.Place = placings[i-1].Place
				f.fill(&row.FeatureRow, race*boatrace.NumBoats+boat)
			}
		}
	}
	return rows, nil
}

// placingChains holds a linked list of placings for each race and boat, in file
// order. A link is an index into the placings plus one, and 0 ends a list.
type placingChains struct {
	races byRace // a race's index in first; entry 0 is for races without placings
	first [][boatrace.NumBoats]int32
	next  []int32
}

func (c *placingChains) link(day boatrace.Day, placings []boatrace.Placing) {
	c.races.reset(day)
	c.first = append(c.first[:0], [boatrace.NumBoats]int32{})
	c.next = append(c.next[:0], make([]int32, len(placings))...)
	for i, placing := range slices.Backward(placings) {
		if c.races.get(placing.Race) == 0 {
			c.races.set(placing.Race, len(c.first))
			c.first = append(c.first, [boatrace.NumBoats]int32{})
		}
		head := &c.first[c.races.get(placing.Race)][placing.Boat-1]
		c.next[i], *head = *head, int32(i+1)
	}
}
