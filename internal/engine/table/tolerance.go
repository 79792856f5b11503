package table

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/decimal"
)

// Limit is a tolerance: an exact decimal for numbers, or a length of time for
// dates, times, timestamps and durations.
type Limit struct {
	number decimal.Limit // of seconds, if timed
	timed  bool
	text   string
}

// UnmarshalText reads a limit such as 0.01, 1e-9 or 2s.
func (l *Limit) UnmarshalText(text []byte) error {
	*l = Limit{text: string(text)}
	if l.number.UnmarshalText(text) == nil {
		l.text = l.number.String()
		return nil
	}
	length, err := time.ParseDuration(strings.TrimSpace(l.text))
	if err != nil || length < 0 {
		*l = Limit{}
		return fmt.Errorf("the limit %q must be a number that is not negative, such as 0.01 or 1e-9, or a time such as 2s or 500ms", text)
	}
	l.timed = true
	return l.number.UnmarshalText(appendSeconds(nil, int64(length/time.Second), int64(length%time.Second)))
}

// MarshalText returns the limit as it was written.
func (l Limit) MarshalText() ([]byte, error) { return []byte(l.text), nil }

// String returns the limit as it was written, which is "" for the zero Limit.
func (l Limit) String() string { return l.text }

// Float returns the nearest float64. A length of time is in seconds.
func (l *Limit) Float() float64 { return l.number.Float() }

// Kinds returns the kinds of values that the limit applies to.
func (l *Limit) Kinds() Kinds {
	if l.timed {
		return TemporalKinds
	}
	return 1 << KindNumber
}

// Distance measures how far apart two values are. Times are measured in seconds.
type Distance struct {
	decimal.Pair
	buffers [2][32]byte
}

// Measure sets the pair to two finite numbers, or to two times of one form, and
// reports whether the values are that.
func (d *Distance) Measure(x, y Value) bool {
	a, b := d.buffers[0][:0], d.buffers[1][:0]
	switch {
	case x.Kind() == KindNumber && y.Kind() == KindNumber:
		return d.Parse(x.Digits(a), y.Digits(b))
	case x.form != y.form || !TemporalKinds.Has(x.Kind()) || x.IsEndless() || y.IsEndless() || x.Months() != y.Months():
		return false
	}
	inSeconds := func(out []byte, v Value) []byte {
		seconds, nanos := v.Seconds()
		return appendSeconds(out, seconds, nanos)
	}
	return d.Parse(inSeconds(a, x), inSeconds(b, y))
}

// tolerate compares two values that have met and are not equal. The arithmetic is
// in decimal, so 0.3783 and 0.3784 are within 1e-4.
func (r *Rule) tolerate(x, y Value) Outcome {
	if r.Absolute == nil && r.Relative == nil {
		return Differs
	}
	var distance Distance
	switch {
	case !distance.Measure(x, y):
	case r.Absolute != nil && r.Absolute.Kinds().Has(x.Kind()) && distance.Within(&r.Absolute.number):
		return WithinAbsolute
	case r.Relative != nil && x.Kind() == KindNumber && distance.WithinRelative(&r.Relative.number):
		return WithinRelative
	}
	return Differs
}

// Magnitude returns a number, or a time in seconds, as a float by which to sort.
// Any other value gives negative infinity.
func (r *Rule) Magnitude(v Value) float64 {
	if r.mayBeNull(v) {
		return math.Inf(-1)
	}
	v = Guess(trimmed(v), 1<<KindNumber|TemporalKinds)
	if r.Zone != nil {
		v = onTheWall(v, r.Zone)
	}
	switch {
	case v.Kind() == KindNumber && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
		return v.Float()
	case TemporalKinds.Has(v.Kind()) && !v.IsEndless():
		seconds, nanos := v.Seconds()
		return float64(seconds) + float64(nanos)/1e9
	}
	return math.Inf(-1)
}

// Reach returns how far from a reference value's [Rule.Magnitude] that of a value
// that agrees with it can be.
func (r *Rule) Reach(magnitude float64) (reach float64) {
	if math.IsInf(magnitude, 0) {
		return 0
	}
	if r.Absolute != nil {
		reach = r.Absolute.Float()
	}
	if r.Relative != nil {
		reach = max(reach, r.Relative.Float()*math.Abs(magnitude))
	}
	rounding := 0x1p-48
	switch r.keys.number { // a numeral equals the narrow float that it reads back as
	case FormFloat16:
		rounding = 0x1p-10
	case FormFloat32:
		rounding = 0x1p-23
	default:
	}
	return reach + (reach+math.Abs(magnitude))*rounding
}
