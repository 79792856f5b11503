package optimized

import (
	"encoding/binary"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// run is one race of a motor in 16 bits. From the top:
//
//	1  set in the first run of its session
//	3  its day in the session, from 0; its date depends on the day being computed
//	6  in a claim, its finish; in a runList, its row of the score table
//	3  its lane
//	3  its result
//
// The low twelve bits of a run in a runList are its outcome, which determines
// its score and its baseline. So a day computes a few hundred outcomes, and only
// looks them up for its 50,000 runs.
type run uint16

const (
	laneShift  = 3 // outcome>>laneShift is its lane group
	rowShift   = 6 // outcome>>rowShift is its class group
	dayShift   = 12
	firstShift = 15

	numRows     = 1 << (dayShift - rowShift)
	numOutcomes = 1 << dayShift
	sessionDays = 1 << (firstShift - dayShift)
)

func (r run) lane() boatrace.Course   { return boatrace.Course(r >> laneShift & 7) }
func (r run) finish() boatrace.Finish { return boatrace.Finish(r >> rowShift % numRows) }
func (r run) outcome() uint           { return uint(r) % numOutcomes }
func (r run) sessionDay() uint        { return uint(r) >> dayShift % sessionDays }
func (r run) isFirst() uint           { return uint(r) >> firstShift }

// results lists the eight ways to score: six places, the penalty and unscored.
// Each is represented by one finish.
var results = [1 << laneShift]boatrace.Finish{1, 2, 3, 4, 5, 6, boatrace.Capsized, boatrace.Flying}

// runOf gives the bits of a run that follow from its finish.
var runOf = func() (table [256]run) {
	for finish := boatrace.Finish(1); finish <= boatrace.EngineStalled; finish++ {
		kind := finish
		if rules.IsPenalised(finish) {
			kind = boatrace.Capsized
		} else if finish > boatrace.NumBoats {
			kind = boatrace.Flying
		}
		table[finish] = run(finish)<<rowShift | run(slices.Index(results[:], kind))
	}
	return table
}()

// runBlock holds a session's runs as bytes, so that they can be moved four at a time.
type runBlock [2 * runsPerBlock]byte

const runsPerBlock = 16 // the 14 slots, and room to write past the last

func (b *runBlock) at(i uint8) run { return run(binary.LittleEndian.Uint16(b[i%runsPerBlock*2:])) }
func (b *runBlock) set(i uint8, r run) {
	binary.LittleEndian.PutUint16(b[i%runsPerBlock*2:], uint16(r))
}

// copyWithRow copies the runs of a claim, and puts a row in place of their finishes.
func (b *runBlock) copyWithRow(from *runBlock, row uint8) {
	const eachRun = 0x0001_0001_0001_0001
	const keep = ^uint64((numRows - 1) << rowShift * eachRun)
	rows, order := uint64(row)<<rowShift*eachRun, binary.LittleEndian
	order.PutUint64(b[0:], order.Uint64(from[0:])&keep|rows)
	order.PutUint64(b[8:], order.Uint64(from[8:])&keep|rows)
	order.PutUint64(b[16:], order.Uint64(from[16:])&keep|rows)
	order.PutUint64(b[24:], order.Uint64(from[24:])&keep|rows)
}
