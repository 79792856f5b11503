package causes

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file has the detectors for numbers. A cell's a and b are NaN for other values,
// and a comparison with NaN is false, so a pattern fits only numbers.

// The relative errors that a few steps of arithmetic leave in a float64 and a float32.
const noise64, noise32 = 1e-14, 3e-7

// noise returns how far from b the exact result of a cell's arithmetic may be.
func (c *cell) noise() float64 {
	if c.x.Form() == table.FormFloat32 || c.y.Form() == table.FormFloat32 {
		return noise32 * math.Abs(c.b)
	}
	return noise64 * math.Abs(c.b)
}

// roundest returns the number with the fewest digits from low to high.
func roundest(low, high float64) float64 {
	if low <= 0 && 0 <= high {
		return 0
	}
	middle := low/2 + high/2
	for digits := 1; digits < 17; digits++ {
		if x := toDigits(middle, digits); low <= x && x <= high {
			return x
		}
	}
	return middle
}

// toDigits rounds to so many significant digits.
func toDigits(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}

// digitsOf returns the significant digits of a number, and the place of the last: 2
// for 1.25, and -2 for 1500.
func digitsOf(x float64, form table.Form) (digits, places int) {
	width := 64
	if form == table.FormFloat32 {
		width = 32
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, width), "e")
	power, _ := strconv.Atoi(exponent)
	digits = max(len(mantissa)-1, 1)
	return digits, digits - 1 - power
}

func placesOf(x float64, form table.Form) int {
	_, places := digitsOf(x, form)
	return max(places, 0)
}

func lastDigits(*cell) []pattern {
	const relative = 1e-12
	return []pattern{{
		kind: report.Other, phrase: "differs only in its last digits",
		fits: func(c *cell) bool {
			gap := math.Abs(c.a - c.b)
			return gap <= relative*math.Abs(c.a) && gap < 1e-3 // so that two long integers do not count
		},
		shows: func(c *cell) bool { return c.a != math.Trunc(c.a) && !math.IsNaN(c.a) },
	}}
}

// scaledBy returns the pattern of a factor, from low to high, with slack for rounding.
// The factor is the simplest there, which may be one such as 1/3.
func scaledBy(low, high float64, slack func(c *cell, factor float64) float64, suffix string) []pattern {
	low, high = min(low, high), max(low, high)
	if !(low > 1 || high < 1) || !(low > 0 || high < 0) || math.IsInf(high-low, 0) {
		return nil
	}
	factor, divisor := roundest(low, high), roundest(1/high, 1/low)
	phrase := "is " + amountOf(factor).Text + " times the reference"
	digits, _ := digitsOf(factor, 0)
	if divisorDigits, _ := digitsOf(divisor, 0); divisorDigits+1 < digits {
		factor, phrase = 1/divisor, "is the reference divided by "+amountOf(divisor).Text
	}
	p := pattern{
		kind: report.Scaled, phrase: phrase + suffix, privately: "is a constant times the reference", amount: amountOf(factor),
		fits:    func(c *cell) bool { return math.Abs(c.a*factor-c.b) <= slack(c, factor) },
		shows:   func(c *cell) bool { return math.Abs(c.a*factor-c.a) > slack(c, factor) },
		support: 3, byChance: true, isLoose: suffix != "",
	}
	if power := math.Log10(math.Abs(factor)); suffix == "" && math.Abs(power-math.Round(power)) < noise64 {
		p.support, p.byChance = 1, false // another unit or sign is likely enough to be believed at once
	}
	return []pattern{p}
}

func scaled(seed *cell) []pattern {
	return scaledBy((seed.b-seed.noise())/seed.a, (seed.b+seed.noise())/seed.a, func(c *cell, _ float64) float64 { return c.noise() }, "")
}

// roughlyScaled is for a result that was rounded after the factor, or of which the
// reference was rounded as well.
func roughlyScaled(seed *cell) (patterns []pattern) {
	const mostPlaces = 6
	propose := func(slack func(c *cell, factor float64) float64, suffix string) {
		room := slack(seed, seed.b/seed.a)
		patterns = append(patterns, scaledBy((seed.b-room)/seed.a, (seed.b+room)/seed.a, slack, suffix)...)
	}
	if !seed.isNumbers() {
		return nil
	}
	oldPlaces, places := placesOf(seed.a, seed.x.Form()), placesOf(seed.b, seed.y.Form())
	half, oldHalf := math.Pow10(-places)/2, math.Pow10(-oldPlaces)/2
	if places <= mostPlaces {
		propose(func(c *cell, _ float64) float64 { return half + c.noise() }, ", rounded to "+placesName(places))
	}
	if oldPlaces <= mostPlaces {
		propose(func(c *cell, factor float64) float64 { return half + math.Abs(factor)*oldHalf + c.noise() },
			", but for the rounding of both to "+strconv.Itoa(oldPlaces)+" and "+report.CountOf(places, "place"))
	}
	propose(func(c *cell, _ float64) float64 { return noise32 * math.Abs(c.b) }, ", to six digits")
	return patterns
}

func shiftedNumber(seed *cell) []pattern {
	slack := func(c *cell) float64 {
		if c.a == math.Trunc(c.a) && c.b == math.Trunc(c.b) {
			return 0
		}
		return c.noise() + noise64*math.Abs(c.a)
	}
	offset := roundest(seed.b-seed.a-slack(seed), seed.b-seed.a+slack(seed))
	if !seed.isNumbers() || offset == 0 || math.IsInf(offset, 0) || math.IsNaN(offset) {
		return nil
	}
	direction := map[bool]string{true: " more", false: " less"}[offset > 0]
	return []pattern{{
		kind: report.Shifted, phrase: "is " + amountOf(math.Abs(offset)).Text + direction + " than the reference",
		privately: "is the reference plus a constant", amount: amountOf(offset),
		fits:    func(c *cell) bool { return math.Abs(c.b-c.a-offset) <= slack(c) },
		shows:   func(c *cell) bool { return !math.IsNaN(c.a) },
		support: 3, byChance: true,
	}}
}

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

func roundedTo(places int, how rounding) pattern {
	scale := math.Pow10(places)
	// offGrid returns how far a number is from one that has so many places, in units.
	offGrid := func(x float64, form table.Form) float64 {
		nearest := math.Round(x*scale) / scale
		if form == table.FormFloat32 {
			nearest = float64(float32(nearest))
		}
		if off := math.Abs(x - nearest); off > 4e-16*math.Abs(x) || math.IsNaN(x) {
			return off * scale
		}
		return 0
	}
	p := pattern{
		kind: report.Rounded, phrase: "is " + how.verb + " to " + placesName(places) + how.remark, amount: amountOf(float64(places)),
		fits: func(c *cell) bool {
			step := (c.b - c.a) * scale
			return step != 0 && math.Abs(step) < 1+slop && offGrid(c.b, c.y.Form()) == 0 && how.fits(step, c.a < 0) && offGrid(c.a, c.x.Form()) > 0
		},
		shows: func(c *cell) bool {
			off := offGrid(c.a, c.x.Form())
			return off > 0 && (how.remark == "" || off >= 0.5-slop)
		},
		tolerance: how.reach / scale,
	}
	if how.remark != "" || places < 0 {
		p.support, p.isLoose = 3, true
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
		})
	}
	return patterns
}
