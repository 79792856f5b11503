package causes

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file has the detectors for numbers that were rounded.

func placesName(places int) string {
	switch {
	case places == 0:
		return "a whole number"
	case places < 0:
		return "a multiple of " + amountOf(math.Pow10(-places)).Text
	}
	return report.CountOf(places, "place")
}

// rounding is a way to round. step is the new value less the old, in units of the
// last place that is kept, and is between -1 and 1.
type rounding struct {
	verb, remark string
	// reach is the largest step.
	reach float64
	fits  func(step float64, isNegative bool) bool
}

// slop allows for the error in computing a step.
const slop = 1e-6

var roundings = []rounding{
	{"rounded", "", 0.5, func(step float64, _ bool) bool { return math.Abs(step) <= 0.5+slop }},
	{"cut off", "", 1, func(step float64, isNegative bool) bool { return step > 0 == isNegative }},
	{"rounded down", "", 1, func(step float64, _ bool) bool { return step < 0 }},
	{"rounded up", "", 1, func(step float64, _ bool) bool { return step > 0 }},
	{"rounded away from zero", "", 1, func(step float64, isNegative bool) bool { return step < 0 == isNegative }},
}

// halves are the roundings in which only halves differ. They are preferred where they fit.
var halves = []rounding{
	{"rounded up", ", and only halves differ", 0.5, func(step float64, _ bool) bool { return math.Abs(step-0.5) <= slop }},
	{"rounded down", ", and only halves differ", 0.5, func(step float64, _ bool) bool { return math.Abs(step+0.5) <= slop }},
	{"rounded", ", and only halves differ", 0.5, func(step float64, _ bool) bool { return math.Abs(math.Abs(step)-0.5) <= slop }},
}

func roundedNumber(seed *cell) (patterns []pattern) {
	if !seed.isNumbers() || seed.b == 0 && math.Abs(seed.a) >= 1 {
		return nil
	}
	digits, last := digitsOf(seed.b, seed.y.Form())
	for places := max(last, 0); places >= last; places-- {
		for _, how := range slices.Concat(halves, roundings) {
			patterns = append(patterns, roundedTo(places, how))
		}
	}
	return append(patterns, pattern{
		kind: report.Rounded, phrase: "is rounded to a 32-bit float", support: 2,
		fits: func(c *cell) bool {
			narrow := float32(c.a) // text has the fewest digits that tell it from its neighbours
			return c.a != c.b && (c.b == float64(narrow) || float32(c.b) == narrow && table.Float32(narrow).String() == table.Float64(c.b).String())
		},
		shows: func(c *cell) bool {
			return !math.IsNaN(c.a) && float64(float32(c.a)) != c.a && (c.x.IsFloat() || table.Float32(float32(c.a)).String() != table.Float64(c.a).String())
		},
	}, pattern{
		kind: report.Rounded, phrase: "is rounded to " + report.CountOf(digits, "significant digit"), support: 3, isLoose: true,
		fits:  func(c *cell) bool { return c.a != c.b && toDigits(c.a, digits) == c.b },
		shows: func(c *cell) bool { return !math.IsNaN(c.a) && toDigits(c.a, digits) != c.a },
	})
}

// offGrid returns how far a number is from one that has so many places, in units of the last.
func offGrid(x float64, form table.Form, places int) float64 {
	scale := math.Pow10(places)
	nearest := math.Round(x*scale) / scale
	if form == table.FormFloat32 {
		nearest = float64(float32(nearest))
	}
	if off := math.Abs(x - nearest); off > 4e-16*math.Abs(x) || math.IsNaN(x) {
		return off * scale
	}
	return 0
}

func roundedTo(places int, how rounding) pattern {
	scale := math.Pow10(places)
	p := pattern{
		kind: report.Rounded, phrase: "is " + how.verb + " to " + placesName(places) + how.remark, amount: amountOf(float64(places)),
		fits: func(c *cell) bool {
			step := (c.b - c.a) * scale
			return step != 0 && math.Abs(step) < 1+slop && offGrid(c.b, c.y.Form(), places) == 0 && how.fits(step, c.a < 0) &&
				(offGrid(c.a, c.x.Form(), places) > 0 || placesOf(c.a, c.x.Form()) > max(places, 0)) // also 16.500000000000004
		},
		shows: func(c *cell) bool {
			off := offGrid(c.a, c.x.Form(), places)
			return off > 0 && (how.remark == "" || off >= 0.5-slop)
		},
		tolerance: how.reach / scale, isLoose: true,
	}
	if how.remark != "" || places < 0 {
		p.support = 3
	}
	return p
}

// otherHalves is for two sides that both round, one a half to even and the other away
// from zero. The halves are gone, but the differences are one unit, and one side's
// last digit is always even.
func otherHalves(seed *cell) (patterns []pattern) {
	if !seed.isNumbers() {
		return nil
	}
	places := max(placesOf(seed.a, seed.x.Form()), placesOf(seed.b, seed.y.Form()))
	scale := math.Pow10(places)
	isEven := func(x float64) bool { return math.Abs(math.Remainder(x*scale, 2)) < 1e-3 }
	for side, words := range [2]string{"larger, as when only halves differ: rounded up, not to even", "smaller, as when only halves differ: rounded to even, not up"} {
		patterns = append(patterns, pattern{
			kind: report.Rounded, phrase: "is " + amountOf(1/scale).Text + " " + words, amount: amountOf(float64(places)),
			fits: func(c *cell) bool {
				even, odd := [2]float64{c.a, c.b}[side], [2]float64{c.b, c.a}[side]
				return isEven(even) && math.Abs((math.Abs(odd)-math.Abs(even))*scale-1) < 1e-3 && even*odd >= 0
			},
			shows:     func(c *cell) bool { return !math.IsNaN(c.a) && isEven(c.a) == (side == reference) },
			tolerance: 1 / scale, support: 8, byChance: true, isLoose: true,
			variety: 5, // a few numbers may all be even by chance
		})
	}
	return patterns
}
