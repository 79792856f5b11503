package optimized

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/scan"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// claim holds one motor's runs in a session, up to the day of the file. They are
// read from the first boat that lists the motor, which is said to claim it.
type claim struct {
	runs  runBlock // in the order of their slots
	count uint8
	class classID
	motor boatrace.Motor
}

// stadiumClaims gathers the claims of one stadium in one file.
type stadiumClaims struct {
	claimed byMotor[bool]
	claims  []claim
}

// claim stores a motor's runs if this is the first boat that lists the motor.
// Later boats are ignored, even if the first had no runs.
func (s *stadiumClaims) claim(c *claim) {
	claimed := s.claimed.at(c.motor)
	if !*claimed && c.count > 0 {
		c.runs.set(0, c.runs.at(0)|1<<firstShift)
		s.claims = append(s.claims, *c)
	}
	*claimed = true
}

func (c *claim) readSlots(r *reader, columns *boatLayout) {
	text, starts := r.Text, r.Offsets()
	for i := c.readUsualSlots(0, text, starts, columns); i < schema.NumSlots; i = c.readUsualSlots(i+1, text, starts, columns) {
		slot := &columns.slots[i]
		finish := uint8(r.file.Finish(r.slow(slot.finish)))
		c.count = c.add(c.count, slot, finish, r.oneToSix(slot.lane), r.oneToSix(slot.gate))
	}
}

// readUsualSlots reads from slot i for as long as the cells are empty or one
// digit, and returns the slot at which it stopped. It makes no call that is not
// inlined, so its variables stay in registers.
func (c *claim) readUsualSlots(i uint, text []byte, starts *scan.Offsets, columns *boatLayout) uint {
	// An empty cell takes one byte, its separator. So if a cell's offset minus its
	// column equals that of the end, all the cells between are empty.
	allRead := starts[columns.slotsEnd] - uint32(columns.slotsEnd)
	for ; i < schema.NumSlots; i++ {
		slot := &columns.slots[i]
		if starts[slot.restStart]-uint32(slot.restStart) == allRead {
			return schema.NumSlots
		}
		finish, lane, gate := digitAt(text, starts, slot.finish), digitAt(text, starts, slot.lane), digitAt(text, starts, slot.gate)
		if (finish|lane|gate)&unusual != 0 {
			break
		}
		c.count = c.add(c.count, slot, finish, lane, gate)
	}
	return i
}

// add stores the slot as run number count, and returns the new count. A slot
// without a finish is not counted, so the next one overwrites it.
func (c *claim) add(count uint8, slot *slotLayout, finish, lane, gate uint8) uint8 {
	lane |= gate & uint8((int(lane)-1)>>8) // the gate if the lane is 0, without a branch
	c.runs.set(count, runOf[finish]|run(lane)<<laneShift|slot.day)
	return count + (finish+31)>>5 // one more for any finish from 1 to 32
}
