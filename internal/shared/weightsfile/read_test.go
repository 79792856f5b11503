package weightsfile_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

const header = "stadium,n_samples,mu_waku,sigma_waku,w_waku,mu_y,sigma_y,mse,r2,fallback\n"

func read(text string, components ...boatrace.Component) (*weightsfile.File, error) {
	return weightsfile.Read(fstest.MapFS{"w.csv": {Data: []byte(text)}}, "w.csv", components...)
}

func TestReadGivesBackWhatWasWritten(t *testing.T) {
	const written = header + "桐生,60,3.5,1.707825,1.0,3.5,1.707825,0.25,0.75,0\n戸田,0,0.0,1.0,1.0,3.5,1.0,,,1\n"
	for name, text := range map[string]string{
		"as written":     written,
		"Excel":          "\ufeff" + strings.ReplaceAll(written, "\n", ",,\r\n"),
		"decimal commas": "sep=;\n" + strings.NewReplacer(",", ";", ".", ",").Replace(written),
		"retyped header": "May\n\n" + strings.Replace(written, "w_waku", " Ｗ_Waku ", 1),
	} {
		got, err := read(text)
		require.NoError(t, err, name)
		assert.Equal(t, written, string(got.Bytes()), name)
		assert.Empty(t, got.Warnings, name)
	}
}

func TestReadNeedsOnlyTheTermsAndTakesAStadiumsLastRow(t *testing.T) {
	file, err := read("w_waku,stadium,sigma_waku,mu_waku,w_motor\n9,戸田,9,9\n1, 戸田 ,2,3\nx,total,x,x\n", boatrace.Waku)
	require.NoError(t, err)
	require.Len(t, file.Fits, 1)
	assert.Equal(t, []weightsfile.Term{{Mu: 3, Sigma: 2, Weight: 1}}, file.Stadium(2).Terms)
	assert.Nil(t, file.Stadium(1))
}

func TestReadRefuses(t *testing.T) {
	const header = "stadium,mu_waku,sigma_waku,w_waku\n"
	for text, want := range map[string]string{
		"":                          "w.csv: the weights lack a needed column: mu_waku, sigma_waku, w_waku",
		"stadium,mu_waku,w_waku\n":  "w.csv: the weights lack a needed column: sigma_waku",
		header + "桐生,1,2,#REF!\n":   `w.csv:2: w_waku: "#REF!" is not a number`,
		header + "桐生,1,1,1\n戸田,1\n": `w.csv:3: sigma_waku: "" is not a number`,
	} {
		_, err := read(text, boatrace.Waku)
		assert.EqualError(t, err, want)
	}
}

func TestMonthsIgnoresOtherFiles(t *testing.T) {
	files := fstest.MapFS{}
	for _, name := range []string{"2026-05.csv", "2025-12.csv", "2026-06 (1).csv", "2026-07", "2026-13.csv", "notes.csv"} {
		files[weightsfile.Dir("v1")+"/"+name] = &fstest.MapFile{}
	}
	months, err := weightsfile.Months(files, "v1")
	require.NoError(t, err)
	assert.Equal(t, []boatrace.Month{boatrace.Date(2025, 12, 1).Month(), boatrace.Date(2026, 5, 1).Month()}, months)
}

func TestDamageIsWarnedOf(t *testing.T) {
	for row, want := range map[string]string{
		"桐生,60,3.5,1.7,0.2":                      "w.csv:2: mu_y: a short row: it has 5 of the header's 10 cells",
		"桐生,60,3.5,1.7,1.0,3.5,1.7,0.25,0．75,0":  `w.csv:2: r2: "0．75" is text where a number belongs`,
		"桐生,60,3.5,1.7,1.0,3.5,1.7,0.25,0.75,":   `w.csv:2: fallback: "" is not a whole number from 0 to 1`,
		"桐生,-60,3.5,1.7,1.0,3.5,1.7,0.25,0.75,0": `w.csv:2: n_samples: "-60" is not a whole number from 0 to 2147483647`,
	} {
		file, err := read(header + row)
		require.NoError(t, err)
		require.Len(t, file.Warnings, 1, row)
		assert.EqualError(t, &file.Warnings[0], want)
	}
}

func TestWeightsOfAnotherPredictorAreWarnedOf(t *testing.T) {
	file, err := read("stadium,mu_waku,sigma_waku,w_waku,w_tenkai\n", boatrace.Waku)
	require.NoError(t, err)
	require.Len(t, file.Warnings, 1)
	assert.Contains(t, file.Warnings[0].Message, "the predictor has no tenkai")
}

func TestReadWholeWarnsOfLostStadiums(t *testing.T) {
	file, err := weightsfile.ReadWhole(fstest.MapFS{"w.csv": {Data: []byte(header)}}, "w.csv")
	require.NoError(t, err)
	require.Len(t, file.Warnings, 1)
	assert.EqualError(t, &file.Warnings[0], "w.csv: the file has only 0 of the 24 stadiums")
}
