package optimized

import "github.com/boatparity/boatparity/boatrace"

// byMotor maps motor numbers to values: by an array below 128, where all real
// ones are, and by a Go map otherwise.
type byMotor[V any] struct {
	small [128]V
	large map[boatrace.Motor]*V
}

// at returns the motor's value, which is zero at first.
func (m *byMotor[V]) at(motor boatrace.Motor) *V {
	if uint64(motor) < uint64(len(m.small)) {
		return &m.small[motor]
	}
	return m.atLarge(motor)
}

func (m *byMotor[V]) atLarge(motor boatrace.Motor) *V {
	if m.large == nil {
		m.large = map[boatrace.Motor]*V{}
	}
	if m.large[motor] == nil {
		m.large[motor] = new(V)
	}
	return m.large[motor]
}
