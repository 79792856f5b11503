package optimized

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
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
	features, err := fc.features(day)
	if err != nil {
		return nil, err
	}
	placings, err := fc.placings(day)
	if err != nil {
		return nil, err
	}
	finishes := chainPlacings(placings)
	rows := make([]boatrace.TrainingRow, 0, len(placings))
	for boats := range slices.Chunk(features, boatrace.NumBoats) {
		for boat, i := range finishes.first[finishes.races[boats[0].Race]] {
			for ; i > 0; i = finishes.next[i-1] {
				rows = append(rows, boatrace.TrainingRow{FeatureRow: boats[boat], Place: placings[i-1].Place})
			}
		}
	}
	return rows, nil
}

// placingChains links the placings of each race and boat, in file order. Links
// count from 1, and 0 ends a chain.
type placingChains struct {
	races map[boatrace.RaceCode]int // into first, whose entry 0 is empty
	first [][boatrace.NumBoats]int32
	next  []int32
}

func chainPlacings(placings []boatrace.Placing) placingChains {
	c := placingChains{
		races: make(map[boatrace.RaceCode]int, usualRaces),
		first: make([][boatrace.NumBoats]int32, 1, usualRaces),
		next:  make([]int32, len(placings)),
	}
	position := 0
	for i, placing := range slices.Backward(placings) {
		if position == 0 || placing.Race != placings[i+1].Race {
			if position = c.races[placing.Race]; position == 0 {
				position = len(c.first)
				c.races[placing.Race], c.first = position, append(c.first, [boatrace.NumBoats]int32{})
			}
		}
		head := &c.first[position][placing.Boat-1]
		c.next[i], *head = *head, int32(i+1)
	}
	return c
}
