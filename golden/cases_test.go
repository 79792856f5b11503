package golden

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/verify"
)

// pythonCases guards against a checkout or a glob that silently loses cases.
const pythonCases = 28

var bothPaths = []engine.Side{boatcheck.Legacy{}, boatcheck.Optimized{}}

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
		for _, side := range bothPaths {
			t.Run(side.Describe().Name+"/"+strings.TrimSuffix(filepath.Base(path), casefile.Extension), func(t *testing.T) {
				t.Parallel()
				var out strings.Builder
				doc, err := verify.Verifier{Pipeline: boatcheck.Pipeline(), Candidate: side, Out: &out}.Run(t.Context(), []string{path})
				require.NoError(t, err)
				require.Equal(t, report.Equal, doc.Verdict, out.String())
			})
		}
	}
	require.GreaterOrEqual(t, fromPython, pythonCases)
}

// No case has a title whose first row tells these tags from a racer's, which
// include "GⅠ". So the expected buckets here come from docs/boats/formulas.md.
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
