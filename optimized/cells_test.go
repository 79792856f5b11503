package optimized

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// Each shortcut must either give what the shared rule gives, or decline.

func randomText(random *rand.Rand, maxLength int, pieces ...string) string {
	var text strings.Builder
	for range random.IntN(maxLength + 1) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestDecimalsAgreeWithTheRule(t *testing.T) {
	for maxLength, read := range map[int]func([]byte) (float64, bool){17: plainDecimal, 5: threeDigitDecimal} {
		random, taken := rand.New(rand.NewPCG(1, 1)), 0
		for range 50_000 {
			text := randomText(random, maxLength, strings.Split("012345678901234567890123456789.....-e /:", "")...)
			if got, ok := read([]byte(text)); ok {
				want, isNumber := rules.Number(text)
				if !isNumber || math.Float64bits(want) != math.Float64bits(got) {
					t.Fatalf("%q gives %v, and by the rule %v, %v", text, got, want, isNumber)
				}
				taken++
			}
		}
		require.Greater(t, taken, 500)
	}
}

func TestTwelveDigitsAgreesWithTheRule(t *testing.T) {
	for position := range 12 {
		for c := range 256 {
			text := []byte("209905012499")
			text[position] = byte(c)
			want, err := boatrace.ParseRaceCode(string(text))
			got, ok := twelveDigits(text)
			require.Equal(t, err == nil, ok, "%q", text)
			require.Equal(t, want, got, "%q", text)
		}
	}
}

func TestLabelAgreesWithTheRule(t *testing.T) {
	for _, text := range []string{"", "R", "0R", "00R", "01R", "1R", "10R", "12R", "13R", "001R", "1", "NA", "xR", " 1R"} {
		require.Equal(t, rules.Label(text), label([]byte(text)), "%q", text)
	}
}

func TestTallyAgreesWithTheRule(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	pieces := strings.Fields("１ ２ ３ ４ ５ ６ １ ２ ３ ７ ０ 1 6 [ ] ［ ］ [２] F Ｌ 転 NULL é")
	pieces = append(pieces, "　", "　", " ")
	for range 50_000 {
		tier, text := rules.Tier(random.IntN(rules.NumTiers)), randomText(random, 24, pieces[:1+random.IntN(len(pieces))]...)
		text += randomText(random, 2, pieces...)
		var want rules.Tally
		if !rules.IsMissing(text) {
			want = rules.TallyFinishes(tier, text)
		}
		if text == "" {
			continue
		}
		// What follows a cell in its row must not count.
		if got := tallyFinishes(tier, []byte(text + strings.Repeat("１", 30))[:len(text)]); got != want {
			t.Fatalf("%q gives %v, and by the rule %v", text, got, want)
		}
	}
}

func TestTierMemoAgreesWithTheRule(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var memo tierMemo
	for range 20_000 {
		grade := randomText(random, 4, "S", "G", "1", "2", "Ｇ", "Ⅱ", "一般", "\x00", "\x01")
		require.Equal(t, rules.TierOf(grade), memo.of([]byte(grade + "SG,SG,SG")[:len(grade)]), "%q", grade)
	}
}

func TestRound4AgreesWithTheRule(t *testing.T) {
	values := []float64{0, math.Copysign(0, -1), -1e-7, 0.03125, 1e5, 123456.78905, 1e300, math.Inf(1), math.NaN()}
	for i := -20_000; i <= 20_000; i++ {
		tie := float64(i) * 0.00005
		values = append(values, tie, math.Nextafter(tie, 9), tie+99_990)
	}
	for _, x := range values {
		if want, got := fmt.Sprint(rules.Round(x, 4)), fmt.Sprint(round4(x)); want != got {
			t.Fatalf("%v gives %s, and by the rule %s", x, got, want)
		}
	}
}

func TestMissingSpellingsWithADigitAreNoFinish(t *testing.T) {
	for _, text := range []string{"#N/A N/A", "1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN"} {
		require.True(t, rules.IsMissing(text), text)
		require.Zero(t, tallyFinishes(0, []byte(text + strings.Repeat(" ", 64))[:len(text)]), text)
	}
}
