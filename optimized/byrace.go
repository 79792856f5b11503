package optimized

import "github.com/boatparity/boatparity/boatrace"

// byRace maps race codes to positive numbers: by an array for one day's races
// at the known stadiums, and by a Go map otherwise.
type byRace struct {
	dayCode boatrace.RaceCode
	usual   [(boatrace.NumStadiums + 1) * 100]uint32
	others  map[boatrace.RaceCode]uint32
}

func (m *byRace) reset(day boatrace.Day) { *m = byRace{dayCode: boatrace.NewRaceCode(day, 0, 0)} }

// get returns 0 for a race that was not set.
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
