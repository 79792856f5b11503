package properties

import (
	"flag"
	"fmt"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/synth"
)

var (
	runs      = flag.Int("properties.runs", 0, "how many repositories each property tries, instead of its own few")
	firstSeed = flag.Int64("properties.seed", 1, "the seed of the generators")
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // The heap is small, so by default a quarter of the time goes into collecting it.
	m.Run()
}

// slowFactor is how many times more repositories the slow tests try.
const slowFactor = 5

// fullDays is a window, its look-back, and a few days that must not count.
const fullDays = 97

// scenario is a repository, and the choices that a property makes about it.
type scenario struct {
	synth.Options
	// Choice seeds whatever else a property leaves to chance.
	Choice uint64
}

func (s scenario) String() string {
	return fmt.Sprintf("seed %d, %d days, oddities %q, choice %d", s.Seed, s.Days, s.Oddities, s.Choice)
}

// with returns the scenario with other oddities.
func (s scenario) with(oddities ...synth.Oddity) scenario {
	s.Oddities = oddities
	return s
}

// scenarios generates each seed's own oddities, and the given ones. A seed has
// no simpler neighbour, so it stays while the oddities and days shrink.
func scenarios(always ...synth.Oddity) gopter.Gen {
	return func(parameters *gopter.GenParameters) *gopter.GenResult {
		seed := parameters.Rng.Int63n(1_000_000)
		oddities := slices.Compact(slices.Sorted(slices.Values(append(slices.Concat(synth.OdditiesOf(seed), always), synth.ThinPast))))
		options := synth.Options{Seed: seed, Days: fullDays, Oddities: oddities}
		return gopter.NewGenResult(scenario{options, parameters.Rng.Uint64()}, shrinkScenario)
	}
}

func shrinkScenario(value any) gopter.Shrink {
	s := value.(scenario)
	fewerDays := gen.IntShrinker(s.Days).
		Filter(func(days any) bool { return days.(int) > 0 }).
		Map(func(days int) scenario {
			shorter := s
			shorter.Days = days
			return shorter
		})
	fewerOddities := gen.SliceShrinker(gopter.NoShrinker)(s.Oddities).
		Map(func(oddities []synth.Oddity) scenario { return s.with(oddities...) })
	return gopter.ConcatShrinks(fewerDays, fewerOddities)
}

// search tries a claim on n scenarios, and shrinks the first that it fails on.
func search(n int, generator gopter.Gen, claim func(scenario) error) *gopter.TestResult {
	parameters := gopter.DefaultTestParametersWithSeed(*firstSeed)
	parameters.MinSuccessfulTests = n
	return prop.ForAll(func(s scenario) string {
		if err := claim(s); err != nil {
			return err.Error()
		}
		return ""
	}, generator).Check(parameters)
}

// holds fails the test unless the claim holds for both formula sets.
func holds(t *testing.T, n int, generator gopter.Gen, claim func(scenario, boatrace.Formulas) error) {
	t.Helper()
	t.Parallel()
	if *runs > 0 {
		n = *runs
	} else if testkit.Slow() {
		n *= slowFactor
	}
	result := search(n, generator, func(s scenario) error {
		for _, formulas := range boatrace.AllFormulas() {
			if err := claim(s, formulas); err != nil {
				return fmt.Errorf("%s: %w", formulas, err)
			}
		}
		return nil
	})
	if !result.Passed() {
		t.Fatalf("%s: %s\nsmallest scenario: %v\n%v %s",
			result.Status, strings.Join(result.Labels, "\n"), result.Args[0].Arg, result.Error, result.ErrorStack)
	}
}

// A claim that no file has a 場コード of one digit is false only with one
// oddity, and on any number of days.
func TestPropertyFailuresShrink(t *testing.T) {
	result := search(5, scenarios("short-stadium-codes"), func(s scenario) error {
		files, _, err := s.make()
		if err != nil {
			return err
		}
		for name, file := range files {
			if strings.HasPrefix(name, boatrace.MotorStats.Dir()) && shortCode.Match(file.Data) {
				return fmt.Errorf("%s has one", name)
			}
		}
		return nil
	})

	require.Equal(t, gopter.TestFailed, result.Status)
	first, smallest := result.Args[0].OrigArg.(scenario), result.Args[0].Arg.(scenario)
	assert.Greater(t, len(first.Oddities), 10)
	assert.Equal(t, []synth.Oddity{"short-stadium-codes"}, smallest.Oddities)
	assert.Less(t, smallest.Days, 15)
}

var shortCode = regexp.MustCompile(`(?m)^\d{4}-\d\d-\d\d,\d,\d\d$`)
