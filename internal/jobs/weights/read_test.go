package weights_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/weights"
)

func read(text string, components ...boatrace.Component) (*weights.File, error) {
	return weights.Read(fstest.MapFS{"w.csv": {Data: []byte(text)}}, "w.csv", components...)
}

func TestReadGivesBackWhatWasWritten(t *testing.T) {
	file, err := fit(t, rows(60, telling))
	require.NoError(t, err)
	written := string(file.Bytes())
	for name, text := range map[string]string{
		"as written":     written,
		"Excel":          "\ufeff" + strings.ReplaceAll(written, "\n", ",,\r\n"),
		"decimal commas": "sep=;\n" + strings.NewReplacer(",", ";", ".", ",").Replace(written),
		"retyped header": "May\n\n" + strings.Replace(written, "w_waku", " Ｗ_Waku ", 1),
	} {
		got, err := read(text)
		require.NoError(t, err, name)
		assert.Equal(t, written, string(got.Bytes()), name)
		assert.Empty(t, got.Skipped, name)
	}
}

func TestReadNeedsOnlyTheTermsAndTakesAStadiumsLastRow(t *testing.T) {
	file, err := read("w_waku,stadium,sigma_waku,mu_waku,w_motor\n9,戸田,9,9\n1, 戸田 ,2,3\nx,total,x,x\n", boatrace.Waku)
	require.NoError(t, err)
	require.Len(t, file.Fits, 1)
	assert.Equal(t, []weights.Term{{Mu: 3, Sigma: 2, Weight: 1}}, file.Stadium(2).Terms)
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
		files[weights.Dir("v1")+"/"+name] = &fstest.MapFile{}
	}
	months, err := weights.Months(files, "v1")
	require.NoError(t, err)
	assert.Equal(t, []boatrace.Month{day.Month() - 4, day.Month() + 1}, months)
}
