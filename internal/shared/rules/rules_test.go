package rules

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
)

func TestNumber(t *testing.T) {
	for cell, want := range map[string]float64{"1": 1, "\t-1.5\u3000": -1.5, "+.5": 0.5, "5.": 5, "1E2": 100, "６.９７": 6.97} {
		got, ok := Number(cell)
		assert.True(t, ok, cell)
		assert.Equal(t, math.Float64bits(want), math.Float64bits(got), cell)
	}
	// strconv takes several of these.
	for _, cell := range []string{"", " ", "-", ".", "inf", "Infinity", "NAN", "0x10", "1_000", "1e999", "1,5", "1 5", "６．９"} {
		_, ok := Number(cell)
		assert.False(t, ok, cell)
	}
}

func TestIntegerIsCutTowardZero(t *testing.T) {
	for cell, want := range map[string]int64{"10.0": 10, "10.7": 10, "-0.9": 0, "-3.9": -3, "1e3": 1000} {
		got, ok := Integer(cell)
		assert.True(t, ok, cell)
		assert.Equal(t, want, got, cell)
	}
	_, ok := Integer("1e19")
	assert.False(t, ok, "beyond 64 bits")
}

func TestDate(t *testing.T) {
	for _, cell := range []string{
		"2026-05-01", "2026/5/1", "2026.05.01", "2026年5月1日", "２０２６年５月１日", "20260501", " 2026-05-01 ",
		"2026/5/1 0:00", "2026-05-01T00:00:00+09:00", "2026年5月1日 午前 9:30", "2026/05/01 12:00:00 AM",
		"2026年5月1日0時", "2026年05月01日00:00", "2026/5/1 AM 9:00", "2026年5月1日（金）",
	} {
		got, err := Date(cell)
		require.NoError(t, err, cell)
		assert.Equal(t, boatrace.Date(2026, 5, 1), got, cell)
	}
	for _, cell := range []string{"5/1/2026", "01.05.2026", "26/5/1", "1-May-26", "46143", "令和8年5月1日", "5月1日", "2026-05", "2026/5/112:00"} {
		_, err := Date(cell)
		require.ErrorIs(t, err, ErrAmbiguousDate, cell)
	}
	for _, cell := range []string{"-", "不明", "0", "2026", "2026-02-30", "0000-00-00"} {
		_, err := Date(cell)
		require.ErrorIs(t, err, ErrNoDate, cell)
	}
}

func TestTheTwoRoundingsDiffer(t *testing.T) {
	// 2.675 is a little less than it looks, but times 100 it rounds to the tie.
	assert.InDelta(t, 2.67, Round(2.675, 2), 0)
	assert.InDelta(t, 2.68, scaledRound(2.675), 0)
	assert.InDelta(t, 0.12, Round(0.125, 2), 0, "a true tie goes to even")
	assert.True(t, math.Signbit(Round(-1e-9, 4)), "zero keeps its sign")
}

func TestTallyFinishes(t *testing.T) {
	const lowest = NumTiers - 1
	for text, want := range map[string]Tally{
		"１2　６":  {60 + 58 + 45, 3},
		"FＬ失妨転": {0, 4},
		"[１F]２": {65 + 58, 2},     // in a final, only digits count
		"［１］２]": {65 + 63, 2},     // the narrow bracket closes, though it comes later
		"［１］２":  {65 + 58, 2},     // and without one the wide does
		"[１[２":  {60 + 58, 2},     // an opening alone is ignored
		"[]７０":  {},               // no place
		"[1][2": {65 + 58, 2},     // a second opening needs its own closing
		"[[1]1": {65 + 60, 1 + 1}, // finals do not nest
	} {
		assert.Equal(t, want, TallyFinishes(lowest, text), text)
	}
	assert.Equal(t, Tally{60, 1}, TallyFinishes(lowest, strings.Repeat("[", 1<<20)+"1"), "and a search for each would take hours")
	assert.Equal(t, Tally{60, 1}, TallyFinishes(lowest, strings.Repeat("[］", 1<<19)+"1"))
}

// TestDecay derives each weight from the Taylor series at 200 bits.
func TestDecay(t *testing.T) {
	const precision = 200
	for days := range boatrace.Day(boatrace.LookBackDays + 1) {
		x := big.NewFloat(float64(-0.011552453009332421) * float64(days))
		sum, term := big.NewFloat(1).SetPrec(precision), big.NewFloat(1).SetPrec(precision)
		for n := 1.0; n < 60; n++ {
			sum.Add(sum, term.Quo(term.Mul(term, x), big.NewFloat(n)))
		}
		want, _ := sum.Float64()
		assert.Equal(t, math.Float64bits(want), math.Float64bits(Decay(days)), "%d days", days)
	}
}

func TestCourseRateKeyFallsBackOnTheLabel(t *testing.T) {
	for _, c := range []struct {
		race   boatrace.RaceCode
		label  string
		number int
	}{{202605010103, "7R", 3}, {202605010100, "7R", 7}, {202605010113, "12", 12}, {202605010113, "13R", 0}, {202605010100, "", 0}} {
		key, ok := CourseRateKey(c.race, c.label)
		assert.Equal(t, c.number != 0, ok, c)
		if ok {
			assert.Equal(t, boatrace.RaceKey{Stadium: 1, Number: c.number}, key)
		}
	}
}
