package decimal

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
)

// Limit is a bound on how far apart two numbers may be. It is not negative.
type Limit struct {
	number Number
	float  float64
}

// UnmarshalText reads a limit such as 1e-9. Underscores, which TOML allows
// between digits, are dropped.
func (l *Limit) UnmarshalText(text []byte) error {
	ok := l.number.Parse(bytes.ReplaceAll(text, []byte("_"), nil))
	if ok {
		l.float, ok = l.number.Float()
	}
	if !ok || l.number.Negative() {
		*l = Limit{}
		return fmt.Errorf("the limit %q must be a number that is not negative, such as 0.01 or 1e-9", text)
	}
	return nil
}

// MarshalText returns the limit as it was written.
func (l Limit) MarshalText() ([]byte, error) { return l.number.text, nil }

// String returns the limit as it was written, which is "" for the zero Limit.
func (l Limit) String() string { return string(l.number.text) }

// Float returns the nearest float64.
func (l *Limit) Float() float64 { return l.float }

// Pair is two numbers that are to be compared.
type Pair struct {
	A, B           Number
	roughA, roughB float64
}

// Parse reports whether both texts are numbers that a float64 can hold.
func (p *Pair) Parse(a, b []byte) bool {
	if !p.A.Parse(a) || !p.B.Parse(b) {
		return false
	}
	var okA, okB bool
	p.roughA, okA = p.A.roughFloat()
	p.roughB, okB = p.B.roughFloat()
	return okA && okB && !math.IsInf(p.roughA-p.roughB, 0)
}

// Estimate returns bounds on |A − B|. It is much faster than [Gap].
func (p *Pair) Estimate() (low, high float64) {
	gap := math.Abs(p.roughA - p.roughB)
	slack := max(math.Abs(p.roughA), math.Abs(p.roughB))*0x1p-48 + 0x1p-1000
	return gap - slack, gap + slack
}

// ULPs returns how many steps from one float64 to the next lie between the two.
func (p *Pair) ULPs() uint64 {
	a, _ := p.A.Float()
	b, _ := p.B.Float()
	return Steps(a, b)
}

// EstimateULPs returns bounds on [Pair.ULPs], and is much faster.
func (p *Pair) EstimateULPs() (low, high uint64) {
	const slack = 4
	estimate := Steps(p.roughA, p.roughB)
	return max(estimate, slack) - slack, estimate + slack
}

// Steps returns how many steps from one float64 to the next lie between two.
func Steps(a, b float64) uint64 { return rank(max(a, b)) - rank(min(a, b)) }

// rank numbers the floats in order, modulo 2⁶⁴. Both zeros are 0.
func rank(x float64) uint64 {
	if math.Signbit(x) {
		return -math.Float64bits(-x)
	}
	return math.Float64bits(x)
}

// Within reports whether |A − B| ≤ limit.
func (p *Pair) Within(limit *Limit) bool {
	if within, certain := p.roughlyWithin(limit.float); certain {
		return within
	}
	if digits, exponent, ok := smallGap(&p.A, &p.B); ok && exponent == limit.number.exponent && limit.number.count <= maxDigits {
		return digits <= limit.number.digits
	}
	return exactGap(&p.A, &p.B).Cmp(limit.number.rat()) <= 0
}

// WithinRelative reports whether |A − B| ≤ limit × |A|.
func (p *Pair) WithinRelative(limit *Limit) bool {
	if tiny := 0x1p-1000; limit.float > tiny && math.Abs(p.roughA) > tiny { // smaller floats have fewer digits
		if within, certain := p.roughlyWithin(limit.float * math.Abs(p.roughA)); certain {
			return within
		}
	}
	bound := new(big.Rat).Mul(limit.number.rat(), p.A.rat())
	return exactGap(&p.A, &p.B).Cmp(bound.Abs(bound)) <= 0
}

// roughlyWithin decides with floats where rounding cannot change the answer.
func (p *Pair) roughlyWithin(bound float64) (within, certain bool) {
	const margin = 0x1p-47
	low, high := p.Estimate()
	within = high < bound*(1-margin)
	return within, within || low > bound*(1+margin)+0x1p-1000
}
