package check_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/jobs/check"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/synth"
)

// window has a look-back that begins on 2026-01-31.
var window = boatrace.Window{First: boatrace.Date(2026, 5, 1), Last: boatrace.Date(2026, 5, 9)}

func filesWithout(t *testing.T, patterns ...string) fstest.MapFS {
	t.Helper()
	repo, err := synth.New(synth.Options{Days: 105})
	require.NoError(t, err)
	return testkit.Without(repo.Files(), patterns...)
}

func TestCheckListsEveryProblem(t *testing.T) {
	files := filesWithout(t, "programs/title/2026/03/*", "estimate/stadium/win_rate.csv", "estimate/motor_ability_score.csv")
	files["data/programs/race_cards/2026/02/10.csv"] = &fstest.MapFile{Data: []byte("<html>\n<body>\n")}
	files["data/programs/title/2026/05/02.csv"] = &fstest.MapFile{Data: []byte("レースコード,グレード\n202605020101\n")}
	files["data/programs/title/2026/05/03.csv"] = &fstest.MapFile{Data: []byte("レースコード,グレード\n2.02605E+11,G1\n")}
	files["data/estimate/stadium/weights/v1_basic/2026-05.csv"] = &fstest.MapFile{Data: []byte("stadium,mu_waku,w_waku\n")}

	report, err := check.Run(t.Context(), files, boatrace.Current, window, check.Options{})

	require.NoError(t, err)
	assert.False(t, report.Clean)
	assert.Equal(t, 5, report.Errors)
	assert.Equal(t, 2, report.Warnings)
	var text bytes.Buffer
	require.NoError(t, report.WriteText(&text))
	goldie.New(t).Assert(t, "report", text.Bytes())
}

func TestCheckAsksOnlyForTheColumnsOfItsFormulas(t *testing.T) {
	files := filesWithout(t)
	name := boatrace.RaceCards.Path(window.Last)
	files[name] = &fstest.MapFile{Data: bytes.ReplaceAll(files[name].Data, []byte("モーター2連対率"), []byte("other"))}
	for formulas, clean := range map[boatrace.Formulas]bool{boatrace.Classic: true, boatrace.Current: false} {
		report, err := check.Run(t.Context(), files, formulas, window, check.Options{})
		require.NoError(t, err)
		assert.Equal(t, clean, report.Clean, "%s: %v", formulas, report.Problems)
	}
}

func TestFolderNameCannotDriveTheTerminal(t *testing.T) {
	files := filesWithout(t)
	files["data/estimate/stadium/weights/x\x1b[2J\nclean/2026-05.csv"] = &fstest.MapFile{Data: []byte("no weights")}
	report, err := check.Run(t.Context(), files, boatrace.Current, window, check.Options{})
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, report.WriteText(&text))
	assert.Contains(t, text.String(), `"x\x1b[2J\nclean"`)
	assert.NotContains(t, text.String(), "\x1b")
}

func TestWindowWithoutRacesIsNotClean(t *testing.T) {
	report, err := check.Run(t.Context(), filesWithout(t, "programs/race_cards/2026/05/09.csv"),
		boatrace.Current, boatrace.Window{First: window.Last, Last: window.Last}, check.Options{})
	require.NoError(t, err)
	require.Len(t, report.Problems, 1)
	assert.Equal(t, problems.NoRaces, report.Problems[0].Kind)
}

func TestStaticTableWithoutARowThatIsUsed(t *testing.T) {
	for _, test := range []struct{ table, lost, want string }{
		{boatrace.CourseRatesPath, `(?s).*`, "the table has no rows"},
		{boatrace.CourseRatesPath, `\n(?s).*`, "the table has no rows"},
		{boatrace.CourseRatesPath, `\n09,.*`, "no row for stadium 09"},
		{boatrace.WinRatePath, `\n09,春.*`, "no row for stadium 09 (津) in 春"},
		{boatrace.WeatherPath, `\n津,.*`, "no row for stadium 09"},
		{boatrace.ScoresPath, `\nB2,.*`, "no row for B2 and 全"},
		{boatrace.WinRatePath, `\n09,冬.*`, ""}, // the window has no winter
	} {
		files := filesWithout(t)
		files[test.table] = &fstest.MapFile{Data: regexp.MustCompile(test.lost).ReplaceAll(files[test.table].Data, nil)}
		report, err := check.Run(t.Context(), files, boatrace.Current, window, check.Options{})
		require.NoError(t, err)
		if test.want == "" {
			assert.Empty(t, report.Problems)
			continue
		}
		require.Len(t, report.Problems, 1, test)
		assert.Equal(t, test.table, report.Problems[0].File)
		assert.Contains(t, report.Problems[0].Message, test.want)
	}
}

func TestHeaderCannotDriveOrFloodTheTerminal(t *testing.T) {
	files := filesWithout(t)
	files[boatrace.Titles.Path(window.First)] = &fstest.MapFile{
		Data: []byte("レースコード,グレード,\x1b[2J" + strings.Repeat("x", 100_000) + "\n202605010101,G1\n"),
	}
	report, err := check.Run(t.Context(), files, boatrace.Current, window, check.Options{})
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, report.WriteText(&text))
	assert.Contains(t, text.String(), `\x1b[2Jxxx`)
	assert.Less(t, text.Len(), 10_000)
}
