package index_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/index"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// morning returns a fixture with a daily index, after replacing old with new in it.
func morning(t *testing.T, oldNew ...string) *fixture {
	t.Helper()
	f := newFixture(t)
	f.build(index.Daily)
	f.write(indexName, strings.NewReplacer(oldNew...).Replace(f.text()))
	return f
}

func TestUpdateAddsThenReplacesTheRealtimeRow(t *testing.T) {
	f := morning(t)
	f.update(second)
	f.update(first, first)
	assert.Equal(t, []string{firstDaily, firstRealtime}, f.rows(14)[:2])

	f.writeCards("202604200101,01R,55", "202604200102,02R,55")
	f.update(first)
	assert.Equal(t, []string{
		"202604200101,2026-04-20,01,1R,daily,65.0",
		"202604200101,2026-04-20,01,1R,realtime,75.0",
		"202604200102,2026-04-20,01,2R,daily,40.0",
		"202604200102,2026-04-20,01,2R,realtime,40.0",
	}, f.rows(6))
}

func TestUpdateKeepsTheDailyRowsMotorPoints(t *testing.T) {
	// Only the points are kept. The share and the strength follow from them.
	f := morning(t, ",50.0,15.0,", ",61.37,99.0,")
	f.update(first)
	assert.Equal(t, "202604200101,2026-04-20,01,1R,realtime,65.0,32.5,30.0,3.0,61.37,18.41,70.0,7.0,60.91", f.rows(14)[1])
}

func TestUpdateComputesMotorPointsThatNoDailyRowHas(t *testing.T) {
	for name, oldNew := range map[string][]string{
		"a realtime row": {",50.0,15.0,", ",61.37,99.0,", "daily", "realtime"},
		"empty cells":    {",50.0,15.0,", ",,,"},
		"text":           {",50.0,15.0,", ",#REF!,,"},
	} {
		f := morning(t, oldNew...)
		f.update(first)
		assert.Contains(t, f.rows(14), firstRealtime, name)
		assert.Equal(t, name == "text", len(f.warnings(boatrace.NotANumber)) > 0, name)
	}
}

func TestUpdateReadsTheLookBackOnlyForARaceWithoutADailyRow(t *testing.T) {
	f := morning(t)
	f.writeCards("202604200101,01R,45", "202604200103,03R,45")
	f.write(boatrace.RaceCards.Path(day-1), "レースコード\n2.02604E+11\n")
	f.update(first)

	_, err := f.Update(t.Context(), []boatrace.RaceCode{first, 202604200103})
	assert.ErrorContains(t, err, boatrace.RaceCards.Path(day-1))
}

func TestOtherRowsKeepTheirText(t *testing.T) {
	f := morning(t, "6枠_強さpt\n", "6枠_強さpt,memo\n", ",48.0\n", ",48.000,\"a,\"\"b\"\"\"\n", ",2R,daily,40.0,", ",NA,,4e1,")
	before := f.text()
	require.Contains(t, before, ",48.000,")

	f.update(first)

	lines := strings.SplitAfter(f.text(), "\n")
	assert.Equal(t, before, lines[0]+lines[1]+lines[3])
	assert.Regexp(t, "^"+firstRealtime+".*,48.0,\n$", lines[2])
}

func TestUpdateReadsWhatASpreadsheetSaved(t *testing.T) {
	clean := morning(t, ",50.0,15.0,", ",61.37,18.41,")
	saved := clean.text()
	clean.update(first)
	for name, text := range map[string]string{
		"Excel":          "\ufeff" + strings.ReplaceAll(saved, "\n", ",,\r\n") + ",,,\r\n",
		"decimal commas": "sep=;\n" + strings.NewReplacer(",", ";", ".", ",").Replace(saved),
		"retyped header": "April\n" + strings.Replace(saved, "1枠_モーターpt", " １枠_モーターPT", 1),
	} {
		f := newFixture(t)
		f.write(indexName, text)
		f.update(first)
		assert.Equal(t, clean.text(), f.text(), name)
	}
}

func TestUpdateAddsAColumnThatTheFileLacks(t *testing.T) {
	f := newFixture(t)
	f.write(indexName, "レース回,レースコード\n1R,202604200101\n")
	f.update(first)
	assert.Equal(t, []string{"1R,202604200101,,,,", "1R,202604200101,2026-04-20,01,realtime,65.0"}, f.rows(6))
	assert.Contains(t, f.warnings(boatrace.AbsentColumn), "the index lacks this column, so it is added at the end")
}

func TestUpdateOfARaceThatIsNotOnTheCardsWarnsAndLosesNoRow(t *testing.T) {
	f := morning(t)
	f.update(second)
	f.writeCards("202604200101,01R,45")
	f.update(first, second)
	assert.Len(t, f.rows(1), 4)
	assert.Equal(t, []string{"race 202604200102 is not on these race cards, so it is not updated"}, f.warnings(problems.UnknownRace))
}

func TestRowOfAnUnknownStateIsKeptAndWarnedOf(t *testing.T) {
	f := morning(t, ",1R,daily,", ",1R,dayly,", ",2R,daily,", ",2R, Daily ,")
	f.update(first)
	assert.Equal(t, []string{
		"202604200101,2026-04-20,01,1R,dayly", "202604200101,2026-04-20,01,1R,realtime", "202604200102,2026-04-20,01,2R, Daily ",
	}, f.rows(5))
	assert.Len(t, f.warnings(problems.UnknownState), 1)
}

func TestUpdateRefusesACodeThatASpreadsheetRounded(t *testing.T) {
	f := morning(t, "202604200102", "2.02604E+11")
	before := f.text()
	_, err := f.Update(t.Context(), []boatrace.RaceCode{first})
	require.ErrorContains(t, err, indexName+":3: ")
	assert.Equal(t, before, f.text())
}

func TestUpdateWithoutAFileDoesNothing(t *testing.T) {
	f := newFixture(t)
	outcomes, err := f.Update(t.Context(), []boatrace.RaceCode{first})
	require.NoError(t, err)
	assert.True(t, outcomes[0].Absent)
	assert.Len(t, f.warnings(problems.NoIndex), 1)
	assert.NoDirExists(t, f.Locate("data/estimate/p"))
}

func TestUpdatesAtOnceLoseNoRow(t *testing.T) {
	const races = 12
	f := newFixture(t)
	var cards []string
	for i := range boatrace.RaceCode(races) {
		cards = append(cards, fmt.Sprintf("%s,R,45", first+i))
	}
	f.writeCards(cards...)
	f.build(index.Daily)

	var updates errgroup.Group
	for i := range boatrace.RaceCode(races) {
		updates.Go(func() error {
			_, err := f.Update(t.Context(), []boatrace.RaceCode{first + i})
			return err
		})
	}
	require.NoError(t, updates.Wait())

	assert.Equal(t, races, strings.Count(f.text(), ",daily,"))
	assert.Equal(t, races, strings.Count(f.text(), ",realtime,"))
}

func TestUpdateWarnsOfAnIndexThatWasCutShort(t *testing.T) {
	f := newFixture(t)
	f.build(index.Daily)
	f.update(first)
	assert.Empty(t, f.warnings(boatrace.ShortRow))

	f.write(indexName, f.text()[:len(f.text())-20])
	f.update(first)
	assert.Len(t, f.warnings(boatrace.ShortRow), 1)
}

func TestVanishedInputsAreWarnedOfAndCorrectedOnesAreNot(t *testing.T) {
	const tkzHeader = "レースコード,艇1_展示タイム,艇2_展示タイム\n"
	tkz, original := boatrace.ExhibitionTimes.Path(day), boatrace.OriginalExhibition.Path(day)
	for name, test := range map[string]struct {
		file, text string
		warns      bool
	}{
		"unchanged":          {"data/other.csv", "", false},
		"corrected":          {tkz, tkzHeader + "202604200101,7.5,7\n", false},
		"emptied":            {tkz, "", true},
		"the race is gone":   {tkz, tkzHeader + "202604200102,6.5,7\n", true},
		"the other, emptied": {original, "", true},
	} {
		for _, rescore := range []func(*fixture){func(f *fixture) { f.update(first) }, func(f *fixture) { f.build(index.Realtime) }} {
			f := newFixture(t)
			f.write(original, "レースコード,艇1_値1,艇2_値1,艇3_値1\n202604200101,37,36,39\n")
			f.build(index.Realtime)
			published := f.rows(14)[0]
			f.write(test.file, test.text)
			rescore(f)
			assert.Equal(t, name != "corrected", published == f.rows(14)[0], name)
			assert.Equal(t, test.warns, len(f.warnings(problems.LostValues)) > 0, name)
		}
	}
}

func TestEmptiedCellsAreWarnedOf(t *testing.T) {
	f := morning(t)
	f.update(first)
	f.writeCards("202604200101,01R,")
	f.update(first)
	assert.Equal(t, []string{"race 202604200101 lacks the inputs that gave it motor2rate points, so its realtime row stays; --force replaces it"},
		f.warnings(problems.LostValues))
}

func TestIndexThatWouldGrowHugeIsRefused(t *testing.T) {
	f := newFixture(t)
	f.write(indexName, "レースコード,状態"+strings.Repeat(",x", 19_000)+strings.Repeat("\n202604200101,daily", 2000))
	_, err := f.Update(t.Context(), []boatrace.RaceCode{first})
	assert.ErrorContains(t, err, "more than the limit of 33554432 cells")
}
