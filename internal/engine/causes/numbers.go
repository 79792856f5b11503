package causes

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file has the detectors for arithmetic. A cell's a and b are NaN for other values,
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
		support: 3, variety: 2, byChance: true, isLoose: suffix != "",
	}
	if power := math.Log10(math.Abs(factor)); suffix == "" && math.Abs(power-math.Round(power)) < noise64 {
		p.support, p.variety, p.byChance = 1, 0, false // another unit or sign is likely enough to be believed at once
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
	if !seed.isNumbers() {
		return nil
	}
	propose := func(slack func(c *cell, factor float64) float64, suffix string, isRounded func(*cell) bool) {
		room := slack(seed, seed.b/seed.a)
		if !(math.Abs(seed.b-seed.a) > 8*room) { // any small change would fit
			return
		}
		for _, p := range scaledBy((seed.b-room)/seed.a, (seed.b+room)/seed.a, slack, suffix) {
			fits := p.fits
			p.fits = func(c *cell) bool { return fits(c) && isRounded(c) }
			patterns = append(patterns, p)
		}
	}
	oldPlaces, places := placesOf(seed.a, seed.x.Form()), placesOf(seed.b, seed.y.Form())
	half, oldHalf := math.Pow10(-places)/2, math.Pow10(-oldPlaces)/2
	isRounded := func(c *cell) bool { return offGrid(c.b, c.y.Form(), places) == 0 }
	if places <= mostPlaces {
		propose(func(c *cell, _ float64) float64 { return half + c.noise() }, ", rounded to "+placesName(places), isRounded)
	}
	if oldPlaces <= mostPlaces {
		propose(func(c *cell, factor float64) float64 { return half + math.Abs(factor)*oldHalf + c.noise() },
			", but for the rounding of both to "+strings.Join(slices.Compact([]string{placesName(oldPlaces), placesName(places)}), " and "),
			func(c *cell) bool { // with a large factor, 0 could have become nearly anything
				return isRounded(c) && offGrid(c.a, c.x.Form(), oldPlaces) == 0 && (c.a != 0 || math.Abs(seed.b/seed.a) < 10)
			})
	}
	propose(func(c *cell, _ float64) float64 { return noise32 * math.Abs(c.b) }, ", to six digits", (*cell).isNumbers)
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
		support: 3, variety: 2, byChance: true,
	}}
}
