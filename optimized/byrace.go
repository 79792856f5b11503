package optimized

import "github.com/boatparity/boatparity/boatrace"

// byRace numbers a day's races from 1. It is an array for the races of that
// day at the known stadiums, and a map for any other.
type byRace struct {
	dayCode boatrace.RaceCode
	usual   [(boatrace.NumStadiums + 1) * 100]uint32
	others  map[boatrace.RaceCode]uint32
}

func (m *byRace) reset(day boatrace.Day) { *m = byRace{dayCode: boatrace.NewRaceCode(day, 0, 0)} }

// get returns 0 for a race without a number.
func (m *byRace) get(race boatrace.RaceCode) uint32 {
	if i := uint64(race - m.dayCode); i < uint64(len(m.usual)) {
		return m.usual[i]
	}
	return m.others[race]
}

func (m *byRace) set(race boatrace.RaceCode, number int) {
	if i := uint64(race - m.dayCode); i < uint64(len(m.usual)) {
		m.usual[i] = uint32(number)
		return
	}
	if m.others == nil {
		m.others = map[boatrace.RaceCode]uint32{}
	}
	m.others[race] = uint32(number)
}
