package optimized

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// runList lays a day's runs end to end in the order of the baselines' sums, so
// that a pass over them is one loop. It is reused.
type runList struct {
	runs     []byte // two bytes for each run
	stadiums [boatrace.NumStadiums]listedStadium
}

type listedStadium struct {
	sessions []boatrace.Session
	motors   byMotor[span]
}

// span is where a motor's runs are in a runList.
type span struct {
	from, to uint32
	// ranks has a byte for each of its sessions, from the second lowest
	// byte up: that session's rank.
	ranks uint64
}

// numRanks is MaxSessions rounded up to a power of two, so that a rank needs
// only a mask to be a safe index.
const numRanks = 16

func runAt(runs []byte) run { return run(binary.LittleEndian.Uint16(runs)) }

// add appends a stadium's histories. It copies each fixed-size block whole, and
// the next block overwrites the unused tail. That avoids a loop over the runs.
func (l *runList) add(s *stadiumHistory, table *scoreTable) {
	listed := &l.stadiums[s.stadium-1]
	*listed = listedStadium{sessions: append(listed.sessions[:0], s.sessions...)}
	var classRows [numRanks][]uint8
	for i := range s.sessions {
		classRows[i] = table.classRows(&s.runs[i])
	}
	l.runs = slices.Grow(l.runs, len(s.motors)*table.sessions*len(runBlock{}))
	for i := range s.motors {
		*listed.motors.at(s.motors[i].motor) = l.addMotor(s.motors[i].newest(table.sessions), &classRows)
	}
}

func (l *runList) addMotor(parts []part, classRows *[numRanks][]uint8) span {
	runs, from := l.runs[:cap(l.runs)], uint(len(l.runs))
	end, ranks := from, uint64(0)
	for _, p := range parts {
		(*runBlock)(runs[end:end+uint(len(runBlock{}))]).copyWithRow(&p.claim.runs, classRows[p.session%numRanks][p.claim.class])
		end += 2 * uint(p.claim.count)
		ranks = ranks<<8 | uint64(p.session)
	}
	l.runs = l.runs[:end]
	return span{uint32(from), uint32(end), bits.ReverseBytes64(ranks) >> (8 * (7 - len(parts)) & 63)}
}

// fours returns the runs padded to a multiple of four. The padding has row 0,
// which is unscored.
func (l *runList) fours() []byte {
	return append(l.runs, make([]byte, -len(l.runs)&7)...)
}

func countOutcomes(counts *[numOutcomes]uint32, fours []byte) {
	for i := 0; i < len(fours)-7; i += 8 {
		four := binary.LittleEndian.Uint64(fours[i:])
		counts[four%numOutcomes]++
		counts[four>>16%numOutcomes]++
		counts[four>>32%numOutcomes]++
		counts[four>>48%numOutcomes]++
	}
}

// sumByLane adds each run's term to its lane group's sum, in order.
func sumByLane(sums *[numGroups]float64, terms *[numOutcomes]float64, fours []byte) {
	for i := 0; i < len(fours)-7; i += 8 {
		four := binary.LittleEndian.Uint64(fours[i:])
		a, b, c, d := four%numOutcomes, four>>16%numOutcomes, four>>32%numOutcomes, four>>48%numOutcomes
		sums[a>>laneShift] += terms[a]
		sums[b>>laneShift] += terms[b]
		sums[c>>laneShift] += terms[c]
		sums[d>>laneShift] += terms[d]
	}
}

// sumByClass adds each run's term to its class group's sum, in order.
func sumByClass(sums *[numGroups]float64, terms *[numOutcomes]float64, runs []byte) {
	for ; len(runs) > 1; runs = runs[2:] {
		outcome := runAt(runs).outcome()
		sums[outcome>>rowShift] += terms[outcome]
	}
}
