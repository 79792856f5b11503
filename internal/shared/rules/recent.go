package rules

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/boatparity/boatparity/boatrace"
)

// Tier ranks a racer's recent session by its grade, from 0 for the highest.
type Tier uint8

// NumTiers is the number of tiers.
const NumTiers = 3

var tiers = [NumTiers]struct {
	tags        []string
	heat, final [boatrace.NumBoats]int
}{
	{
		tags:  []string{"SG", "ＳＧ", "PG", "ＰＧ", "G1", "Ｇ１", "GⅠ", "ＧⅠ"},
		heat:  [...]int{85, 82, 77, 73, 69, 65},
		final: [...]int{100, 98, 94, 91, 88, 85},
	},
	{
		tags:  []string{"G2", "Ｇ２", "GⅡ", "ＧⅡ"},
		heat:  [...]int{70, 67, 62, 58, 54, 50},
		final: [...]int{80, 78, 74, 71, 68, 65},
	},
	{
		heat:  [...]int{60, 58, 55, 50, 46, 45},
		final: [...]int{65, 63, 59, 55, 52, 50},
	},
}

// TierOf returns the tier of a recent session's グレード.
func TierOf(grade string) Tier {
	tier := Tier(0)
	for tier < NumTiers-1 && !hasTag(grade, tiers[tier].tags) {
		tier++
	}
	return tier
}

// Tally is the points that a racer made in a number of races.
type Tally struct {
	Points, Races int
}

// Plus returns the two tallies pooled.
func (t Tally) Plus(other Tally) Tally {
	return Tally{t.Points + other.Points, t.Races + other.Races}
}

// Racer returns the racer component, which is NaN with no race.
func (t Tally) Racer() float64 {
	if t.Races == 0 {
		return math.NaN()
	}
	return math.RoundToEven(float64(t.Points) / float64(t.Races))
}

// TallyFinishes adds up the points in a 着順列, a racer's string of finishes in
// one session. The cell must not be missing.
func TallyFinishes(tier Tier, text string) Tally {
	var tally Tally
	closers := []string{"]", "］"} // A narrow bracket wins even over a wide one before it.
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
		switch r {
		case 'F', 'L', 'Ｆ', 'Ｌ', '失', '妨':
			tally.Races++
		case '[', '［':
			var final string
			final, text, closers = cutFinal(text, closers)
			for _, r := range final {
				tally = tally.Plus(tallyPlace(r, &tiers[tier].final))
			}
		default:
			tally = tally.Plus(tallyPlace(r, &tiers[tier].heat))
		}
	}
	return tally
}

// cutFinal splits text at the closing bracket, trying the closers in order. The
// part before it holds a final's places. remaining drops the closers that were
// not found, so that a cell full of opening brackets does not take quadratic
// time.
func cutFinal(text string, closers []string) (final, rest string, remaining []string) {
	for ; len(closers) > 0; closers = closers[1:] {
		if final, rest, closed := strings.Cut(text, closers[0]); closed {
			return final, rest, closers
		}
	}
	return "", text, nil
}

func tallyPlace(r rune, points *[boatrace.NumBoats]int) Tally {
	if digit := narrowDigit(r); '1' <= digit && digit <= '6' {
		return Tally{points[digit-'1'], 1}
	}
	return Tally{}
}
