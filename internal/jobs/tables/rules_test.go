package tables

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// These tests pin the rules of docs/boats/tables.md that no golden case reaches.

const (
	resultsFile   = "data/results/realtime/2026/09/02.csv"
	resultsHeader = "レースコード,レース日,レース場,レース回,決まり手,1着_艇番,2着_艇番,3着_艇番,1コース_艇番,2コース_艇番,3コース_艇番,4コース_艇番,5コース_艇番,6コース_艇番\n"
	// plainResult is won by boats 1, 2 and 3.
	plainResult  = "202609020101,2026-09-02,01,01R,逃　げ,1,2,3,1,2,3,4,5,6\n"
	startsHeader = "レースコード,艇1_コース,艇2_コース,艇3_コース,艇4_コース,艇5_コース,艇6_コース\n"
)

func filesOf(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// build runs a line such as "suji_table --k 0", and also returns the problems.
func build(t *testing.T, files fstest.MapFS, line string) (*Output, []boatrace.Problem, error) {
	t.Helper()
	var found problems.Collector
	chosen, options := parseRun(t, line)
	out, err := Build(t.Context(), boatrace.Repository{Files: files, Report: found.Report}, chosen, options)
	return out, found.All(), err
}

// firstFile returns the text of the first file of a run that must succeed.
func firstFile(t *testing.T, files fstest.MapFS, line string) string {
	t.Helper()
	out, _, err := build(t, files, line)
	require.NoError(t, err)
	return string(out.Files[0].Data)
}

func TestSujiFindsCoursesInItsOwnWay(t *testing.T) {
	for name, test := range map[string]struct {
		starts      map[string]string // by day of the month
		suji, pairs string
	}{
		"6.5":            {map[string]string{"02": "1,2,6.5,4,5,3"}, "00,1,2,6,1,", "逃げ_1,2,3,1,"},
		"another date":   {map[string]string{"09": "1,3,2,4,5,6"}, "00,1,3,2,1,", "逃げ_1,2,3,1,"},
		"the later date": {map[string]string{"02": "1,3,2,4,5,6", "03": "1,4,3,2,5,6"}, "00,1,4,3,1,", "逃げ_1,3,2,1,"},
		"a shared course after a good row": {
			map[string]string{"02": "1,3,2,4,5,6\n202609020101,1,1,3,4,5,6"}, "00,1,3,2,1,", "逃げ_1,2,3,1,",
		},
		"a padded code": {map[string]string{"02": "1,2,3,4,5,6\n 202609020101 ,1,3,2,4,5,6"}, "00,1,3,2,1,", "逃げ_1,3,2,1,"},
	} {
		texts := map[string]string{resultsFile: resultsHeader + plainResult}
		for day, row := range test.starts {
			texts["data/previews/stt/2026/09/"+day+".csv"] = startsHeader + "202609020101," + row + "\n"
		}
		assert.Contains(t, firstFile(t, filesOf(texts), "suji_table"), test.suji, name)
		assert.Contains(t, firstFile(t, filesOf(texts), "kimarite_pairs"), test.pairs, name)
	}
}

func TestWhichResultsCount(t *testing.T) {
	for _, test := range []struct {
		run, from, to string
		counts, warns bool
	}{
		{"course_rate", ",01,", ", 01 ,", true, false},
		{"course_rate", ",01,", ",1,", false, true},
		{"course_rate", ",01,", ",25,", false, false},
		{"course_rate", "01R", "12", true, false},
		{"course_rate", "01R", "３RR", true, false},
		{"course_rate", "01R", "1.0", false, true},
		{"course_rate", "01R", "R1", false, false},
		{"course_rate", "げ,1,", "げ,1.0,", false, false},
		{"course_rate", "げ,1,2,3,1,", "げ,,2,3,,", false, false},
		{"course_rate", "202609020101", "", false, false},
		{"suji_table", "逃　げ", "逃げ", false, true},
		{"suji_table", "げ", "け\u3099", false, true},
		{"suji_table", "逃　げ", "不成立", false, false},
		{"suji_table", "げ,1,2,3", "げ,1,2,2", false, false},
		{"suji_table --from-date 2026-09-02", "2026-09-02", "2026-09-01", false, false},
		{"suji_table --from-date 2026-09-02", "2026-09-02", "2026/9/2", true, false},
		{"suji_table --from-date 2026-09-02", "2026-09-02", "", false, false},
		{"suji_table --to-date 2026-09-03", "2026-09-02", "", true, false},
		{"suji_table --to-date 2026-09-03", "2026-09-02", "2026-09-03", false, false},
	} {
		out, found, err := build(t, filesOf(map[string]string{
			resultsFile:                        resultsHeader + plainResult + strings.Replace(plainResult, test.from, test.to, 1),
			"data/previews/stt/2026/09/02.csv": startsHeader + "202609020101,1,2,3,4,5,6\n",
		}), test.run)
		require.NoError(t, err, test)
		assert.Equal(t, test.counts, out.Files[0].Races == 2, test)
		assert.Equal(t, test.warns, len(found) > 0, "%v: %v", test, found)
	}
}

func TestAnUnknownStateIsAWarning(t *testing.T) {
	files := testkit.TableCase(t, "plain")
	file := files["data/estimate/kimarite/2026/08/13.csv"]
	file.Data = []byte(strings.Replace(string(file.Data), "realtime", "Realtime", 1))
	out, found, err := build(t, files, "kimarite_calibration")
	require.NoError(t, err)
	assert.Equal(t, 179, out.Files[0].Races)
	require.Len(t, found, 1)
	assert.ErrorContains(t, &found[0], `13.csv:2: 状態: the row is ignored: "Realtime"`)
}

func TestCourseRateNeedsRacesOrAPrior(t *testing.T) {
	_, _, err := build(t, filesOf(map[string]string{resultsFile: resultsHeader + plainResult}), "course_rate --k 0")
	assert.EqualError(t, err, "course_rate: race 2 of stadium 01 has no result, so with --k 0 it has no rates")
}

func TestAModelNeedsThreeClasses(t *testing.T) {
	two := resultsHeader + plainResult + strings.Replace(plainResult, "逃　げ", "抜　き", 1)
	cards := "data/programs/race_cards/2026/09/02.csv"
	files := filesOf(map[string]string{resultsFile: two, cards: "レースコード,艇1_級別\n202609020101,A1\n"})
	_, _, err := build(t, files, "kimarite")
	require.EqualError(t, err, "kimarite: a model needs races of at least 3 classes, and the 2 that count have 2")

	// Races that cannot be told apart leave the fit nothing to do.
	files[resultsFile].Data = []byte(two + strings.Replace(plainResult, "逃　げ", "恵まれ", 1))
	text := firstFile(t, files, "kimarite")
	assert.Contains(t, text, "\r\nmedian,,,4,0,0,0,")
	assert.Contains(t, text, "\r\ncoef,逃げ_1,0,0,0,")

	files[cards].Data = []byte("レースコード,艇1_全国勝率\n202609020101,1e308\n")
	_, _, err = build(t, files, "kimarite")
	assert.ErrorContains(t, err, "w1_全国勝率 has numbers too large")
}

func TestLogLossNeedsAWholePairTable(t *testing.T) {
	files := testkit.TableCase(t, "odd-predictions")
	whole := string(files[pairsPath].Data)
	for message, text := range map[string]string{
		"the table lacks the class 逃げ_2":                 strings.ReplaceAll(whole, "逃げ_2", "逃げ_3"),
		"the table lacks the class その他_1":                "",
		`pair_table.csv:2: 確率: "x" is not a probability`: strings.Replace(whole, "0.018185", "x", 1),
		"the header lacks the key column 確率":             strings.Replace(whole, "確率", "p", 1),
	} {
		files[pairsPath].Data = []byte(text)
		_, _, err := build(t, files, "kimarite_logloss")
		assert.ErrorContains(t, err, message)
	}
}

func TestClassModelWithNothingLeft(t *testing.T) {
	var z perBoat[float64]
	o := order{1, pair{2, 3}}
	assert.InDelta(t, 1.0/120, classModelChance(&z, &[numClasses]float64{0: 1}, new(pairTable), o), 1e-15)

	var pairs pairTable
	*pairs[0].at(o.pair) = 0.5
	chances := [numClasses]float64{0: 0.1, 1: 0.9} // the second has no pairs
	assert.InDelta(t, 1, classModelChance(&z, &chances, &pairs, o), 1e-15)
}

func TestPrintfSpellsAsC(t *testing.T) {
	for want, got := range map[string]string{
		"+nan": printf("%+.4f", math.NaN()), "nan": printf("%.4f", math.NaN()),
		"inf": printf("%.4f", math.Inf(1)), "-inf": printf("%+.1f", math.Inf(-1)),
		"0.12": printf("%.2f", 0.125), "1e-05": printf("%.6g", 0.00001), "100000": printf("%.6g", 1e5),
	} {
		assert.Equal(t, want, got)
	}
}

func TestOptionsMustSuitAChosenTable(t *testing.T) {
	for line, message := range map[string]string{
		"course_rate --from-date 2026-01-01":        "none of the chosen tables takes --from-date",
		"kimarite_calibration --to-date 2026-01-01": "none of the chosen tables takes --to-date",
		"kimarite,kimarite_logloss --k 1":           "it is for course_rate, suji_table, kimarite_pairs",
		"kimarite_pairs --by-stadium":               "it is for suji_table",
		"course_rate --k -1":                        "0 or more",
		"course_rate --k NaN":                       "0 or more",
		"course_rate,kimarite --k 0":                "<nil>",
	} {
		chosen, options := parseRun(t, line)
		assert.Contains(t, fmt.Sprint(options.Check(chosen)), message, line)
	}
}
