package golden

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/legacy"
	"github.com/boatparity/boatparity/optimized"
)

// pythonCases guards against a checkout or a glob that silently loses cases.
const pythonCases = 28

// implementation returns the wanted stages of each day of a window.
type implementation func(boatrace.Repository, boatrace.Formulas, boatrace.Window, []boatrace.Stage) ([]boatrace.Stages, error)

var implementations = map[string]implementation{"legacy": runLegacy, "optimized": runOptimized}

func runLegacy(repo boatrace.Repository, formulas boatrace.Formulas, window boatrace.Window, wanted []boatrace.Stage) ([]boatrace.Stages, error) {
	return eachDay(window, func(day boatrace.Day) (boatrace.Stages, error) { return legacy.Stages(repo, formulas, day, wanted...) })
}

func runOptimized(repo boatrace.Repository, formulas boatrace.Formulas, window boatrace.Window, wanted []boatrace.Stage) ([]boatrace.Stages, error) {
	fc, err := optimized.NewFeatureContext(repo, formulas, window)
	if err != nil {
		return nil, err
	}
	return eachDay(window, func(day boatrace.Day) (boatrace.Stages, error) { return fc.Stages(day, wanted...) })
}

func eachDay(window boatrace.Window, compute func(boatrace.Day) (boatrace.Stages, error)) (days []boatrace.Stages, err error) {
	for day := range window.Days() {
		stages, err := compute(day)
		if err != nil {
			return nil, err
		}
		days = append(days, stages)
	}
	return days, nil
}

func TestCases(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("cases", "*"+casefile.Extension))
	require.NoError(t, err)
	fromPython := 0
	for _, path := range paths {
		c, err := casefile.Read(path)
		require.NoError(t, err)
		require.NotEmpty(t, c.Answers, path)
		if !c.Own {
			fromPython++
			require.Len(t, c.Answers, 6, "%s must have three stages of two formula sets", path)
		}
		for name, run := range implementations {
			t.Run(name+"/"+strings.TrimSuffix(filepath.Base(path), casefile.Extension), func(t *testing.T) {
				t.Parallel()
				for _, formulas := range boatrace.AllFormulas() {
					checkAnswers(t, c, formulas, run)
				}
			})
		}
	}
	require.GreaterOrEqual(t, fromPython, pythonCases)
}

func checkAnswers(t *testing.T, c *casefile.Case, formulas boatrace.Formulas, run implementation) {
	t.Helper()
	want := map[boatrace.Stage]string{}
	var stages []boatrace.Stage
	for _, answer := range c.Answers {
		if answer.Formulas == formulas {
			want[answer.Stage], stages = string(answer.Table), append(stages, answer.Stage)
		}
	}
	if len(stages) == 0 {
		return
	}
	days, err := run(boatrace.Repository{Files: c.FS()}, formulas, c.Window, stages)
	require.NoError(t, err)
	for _, stage := range stages {
		if got := string(table(formulas, stage, days...)); got != want[stage] {
			t.Errorf("%s %s (-want +got):\n%s", formulas, stage, cmp.Diff(strings.Split(want[stage], "\n"), strings.Split(got, "\n")))
		}
	}
}

func table(formulas boatrace.Formulas, stage boatrace.Stage, days ...boatrace.Stages) []byte {
	text := []byte(stagetext.Header(formulas, stage))
	for _, day := range days {
		text = stagetext.AppendRows(text, formulas, stage, day)
	}
	return text
}

// No case has a title whose first row tells these tags from a racer's, which
// include "GⅠ". So the expected buckets here come from docs/formulas.md.
func TestCasesWithEveryTitleGrade(t *testing.T) {
	for grade, isTop := range map[string]bool{
		"SG": true, "ＳＧ": true, "PG1": true, "ＰＧ": true, "G1": true, "Ｇ１": true, "ＧⅠ": true,
		"GⅠ": false, "sg": false, "G2": false, "": false,
	} {
		repo := newEditedRepo(t).edit(boatrace.Titles.Dir(), inColumn("グレード", func(string) string { return grade }))
		for path, o := range repo.onBothPaths() {
			require.NoError(t, o.err, path)
			require.Equal(t, isTop, strings.Contains(o.tables, ",SG_G1,"), "%s on %q", path, grade)
		}
	}
}
