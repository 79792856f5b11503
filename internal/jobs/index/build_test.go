package index_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/index"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/predictor"
)

func TestBuildScoresEachDistinctRaceInCodeOrder(t *testing.T) {
	f := newFixture(t)
	f.writeCards("202604200102,02R,20", "202604200101,01R,45", "202604200101,09R,99")

	f.build(index.Realtime)
	assert.Equal(t, []string{
		firstRealtime,
		"202604200102,2026-04-20,01,2R,realtime,40.0,20.0,30.0,3.0,50.0,15.0,50.0,5.0,43.0",
	}, f.rows(14))

	f.build(index.Daily)
	assert.Equal(t, []string{firstDaily, firstRealtime}, f.rows(14)[:2], "the realtime rows stay")
	assert.Empty(t, f.warnings(problems.NoWeights))
}

func TestDayWithoutRacesHasOnlyTheHeader(t *testing.T) {
	f := newFixture(t)
	f.writeCards()
	f.Predictors[0].Components = []boatrace.Component{boatrace.Racer}
	f.build(index.Daily)
	want := []string{"レースコード,レース日,レース場コード,レース回,状態"}
	for _, boat := range "123456" {
		want = append(want, strings.ReplaceAll("b枠_選手pt,b枠_寄与_選手pt,b枠_強さpt", "b", string(boat)))
	}
	assert.Equal(t, strings.Join(want, ",")+"\n", f.text())
	assert.Len(t, f.warnings(problems.NoRaces), 1)
}

func TestPublishedRowsAreLostOnlyByForce(t *testing.T) {
	remove := func(name string) func(*fixture) {
		return func(f *fixture) { require.NoError(t, os.RemoveAll(f.Locate(name))) }
	}
	for name, test := range map[string]struct {
		spoil   func(*fixture)
		warning boatrace.ProblemKind
	}{
		"no race cards":     {remove(boatrace.RaceCards.Path(day)), problems.NoRaces},
		"a race is missing": {func(f *fixture) { f.writeCards("202604200102,02R,20") }, problems.LostValues},
		"emptied cells":     {func(f *fixture) { f.writeCards("202604200101,01R,", "202604200102,02R,20") }, problems.LostValues},
		"no weights":        {remove(weightsDir), problems.LostValues},
	} {
		for _, mode := range []index.Mode{index.Daily, index.Realtime} {
			t.Run(name+" "+string(mode), func(t *testing.T) {
				f := newFixture(t)
				f.build(mode)
				published := f.text()
				test.spoil(f)

				f.build(mode)
				assert.NotEmpty(t, f.warnings(test.warning))
				if mode == index.Realtime {
					f.update(first)
				}
				assert.Equal(t, published, f.text())

				f.Force = true
				f.build(mode)
				assert.NotEqual(t, published, f.text())
			})
		}
	}
}

func TestTheMorningRunKeepsRealtimeRowsAndTheirColumns(t *testing.T) {
	f := newFixture(t)
	const old = "状態,レースコード,note\nrealtime,202604200101,mine\n"
	for _, out := range []string{"", f.Locate(indexName)} {
		f.write(indexName, old)
		_, err := f.Build(t.Context(), index.BuildOptions{Mode: index.Daily, Out: out})
		require.NoError(t, err)
		assert.Equal(t, []string{"daily,202604200101,", "realtime,202604200101,mine", "daily,202604200102,"}, f.rows(3))
	}

	f.write(indexName, old+"\xff\n")
	_, err := f.Build(t.Context(), index.BuildOptions{Mode: index.Daily})
	require.ErrorContains(t, err, "--force", "a file that cannot be read")

	f.Day++
	_, err = f.Build(t.Context(), index.BuildOptions{Mode: index.Daily, Out: f.Locate(indexName)})
	require.ErrorContains(t, err, "published for another day")
}

func TestCutWeightsAreWarnedOf(t *testing.T) {
	f := newFixture(t)
	f.write(weightsDir+"2026-04.csv", strings.Replace(weightsHeader, "\n", ",mu_y\n", 1)+"桐生,30,10,50,5,0,1,50,5,0.5,0.1,0.3,0.")
	f.build(index.Daily)
	assert.Equal(t, []string{"a short row: it has 13 of the header's 14 cells"}, f.warnings(boatrace.ShortRow))
}

func TestNewestWeightsNotAfterTheMonthApply(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, os.Remove(f.Locate(weightsDir+"2026-04.csv")))
	f.write(weightsDir+"2025-12.csv", "not read")
	f.write(weightsDir+"2026-05.csv", "not read")
	// A sigma of zero gives 50 points, but a missing racer still has 30.
	f.write(weightsDir+"2026-01.csv", weightsHeader+"桐生,30,0,50,0,0,1,50,-1,0.5,0.5,0,0\n")

	f.build(index.Realtime)

	assert.Equal(t, "202604200101,2026-04-20,01,1R,realtime,50.0,25.0,30.0,15.0,50.0,0.0,50.0,0.0,40.0", f.rows(14)[0])
	assert.Equal(t, []string{"these weights are used because 2026-04 has none: has the monthly job failed?"}, f.warnings(problems.StaleWeights))
}

func TestBoatsWithoutWeightsAreEmptyAndWarnedOf(t *testing.T) {
	empty := strings.Repeat(",", boatrace.NumBoats*9) + "\n"
	f := newFixture(t)
	f.writeCards("202604200201,01R,45")
	f.build(index.Daily)
	assert.Contains(t, f.text(), "\n202604200201,2026-04-20,02,1R,daily"+empty)
	assert.Equal(t, []string{"no weights for stadium 02戸田, so its boats' cells are empty"}, f.warnings(problems.NoWeights))

	f = newFixture(t)
	require.NoError(t, os.RemoveAll(f.Locate(weightsDir)))
	f.build(index.Daily)
	assert.Contains(t, f.text(), "\n202604200101,2026-04-20,01,1R,daily"+empty)
	assert.Len(t, f.warnings(problems.NoWeights), 1)
}

func TestRealtimeReplacesDailyRowsOnlyByForce(t *testing.T) {
	for name, old := range map[string]string{
		"a daily row":     "レースコード,状態\n202604200101,realtime\n202604200102,daily\n",
		"an empty state":  "レースコード,状態\n202604200101,\n",
		"no state column": "レースコード\n202604200101\n",
		"an LFS pointer":  "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n",
	} {
		f := newFixture(t)
		f.write(indexName, old)
		for _, out := range []string{"", f.Locate(indexName)} {
			_, err := f.Build(t.Context(), index.BuildOptions{Mode: index.Realtime, Out: out})
			require.ErrorContains(t, err, "--force", name)
			assert.Equal(t, old, f.text(), name)
		}

		f.Force = true
		f.build(index.Realtime)
		f.Force = false
		assert.Equal(t, firstRealtime, f.rows(14)[0], name)
		f.build(index.Realtime) // realtime rows are no obstacle
	}
}

func TestLabelThatLooksLikeAFormulaStaysText(t *testing.T) {
	for label, want := range map[string]string{
		"=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "-A1": "'-A1", "＝A1": "'＝A1", "-1": "-1", "1R=": "1R=",
	} {
		f := newFixture(t)
		f.writeCards("202604200101," + label + ",45")
		f.build(index.Daily)
		assert.Equal(t, []string{"202604200101,2026-04-20,01," + want}, f.rows(4))
	}
}

func TestNothingIsWrittenUnlessEveryPredictorSucceeds(t *testing.T) {
	addPredictor := func(components ...boatrace.Component) func(*fixture) {
		return func(f *fixture) {
			f.Predictors = append(f.Predictors, predictor.Predictor{ID: "q", Components: components})
			f.write("data/estimate/stadium/weights/q/2026-04.csv", weightsHeader)
		}
	}
	for want, spoil := range map[string]func(*fixture){
		"lack a needed column: mu_waku":   addPredictor(boatrace.Waku),
		"motor and motor4 share":          addPredictor(boatrace.MotorRating, boatrace.Motor4),
		"which the classic formulas lack": func(f *fixture) { f.Formulas = boatrace.Classic },
		"vetoed":                          func(f *fixture) { f.Veto = func() error { return errors.New("vetoed") } },
	} {
		f := newFixture(t)
		spoil(f)
		_, err := f.Build(t.Context(), index.BuildOptions{Mode: index.Daily})
		require.ErrorContains(t, err, want)
		assert.NoDirExists(t, f.Locate("data/estimate/p"))
	}
}

// The day never had an original exhibition, so nothing is lost without one.
func TestNewWeightsRescoreARaceThatLacksAnInput(t *testing.T) {
	f := newFixture(t)
	f.write(boatrace.ExhibitionTimes.Path(day), "レースコード,艇1_展示タイム,艇2_展示タイム,艇3_展示タイム\n202604200101,6.5,7,6.9\n")
	f.build(index.Realtime)
	before := f.rows(14)[0]

	f.write(weightsDir+"2026-04.csv", weightsHeader+"桐生,30,10,50,5,0,1,45,7,0.5,0.1,0.3,0.1\n")
	f.build(index.Realtime)
	assert.NotEqual(t, before, f.rows(14)[0])
	assert.Empty(t, f.warnings(problems.LostValues))
}
