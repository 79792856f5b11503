package smoke_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/boatcheck/smoke"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
)

// tampered is the optimized path with its outputs changed.
type tampered struct {
	engine.Side
	change func(boatrace.Formulas, engine.Output)
}

func (s tampered) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	return s.Side.Run(ctx, job, func(output engine.Output) error {
		s.change(boatrace.Formulas(job.Variant), output)
		return emit(output)
	})
}

func run(t *testing.T, test smoke.Test) (report.Verdict, string) {
	t.Helper()
	var out strings.Builder
	verdict, err := test.Run(t.Context(), &out)
	require.NoError(t, err)
	return verdict, out.String()
}

func TestAFailureIsShrunkAndCanBeRepeated(t *testing.T) {
	for name, change := range map[string]func(boatrace.Formulas, engine.Output){
		"only in classic": func(formulas boatrace.Formulas, output engine.Output) {
			if files, ok := output.Tables["history"]; ok && formulas == boatrace.Classic {
				table, _ := engine.ReadText(t.Context(), files[0]) // it is in memory
				output.Tables["history"] = engine.Text("history", bytes.ReplaceAll(table, []byte(",B1,"), []byte(",B2,")))
			}
		},
		"a panic": func(boatrace.Formulas, engine.Output) { panic("planted") },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			test := smoke.Test{
				Reference: boatcheck.Optimized{}, Candidate: tampered{boatcheck.Optimized{}, change}, Settings: search.Settings{Seed: 2, Cases: 3, OutDir: dir},
			}

			verdict, out := run(t, test)

			path := filepath.Join(dir, "smoke-2.txtar")
			assert.Equal(t, report.Different, verdict)
			assert.Contains(t, out, "parity smoke --seed 2 --cases 1\n")
			assert.Contains(t, out, "parity verify "+path)
			c, err := casefile.Read(path)
			require.NoError(t, err)
			assert.Less(t, len(c.Format()), 2500*len(boatrace.AllFormulas())) // It holds answers for each.
		})
	}
}

// Equal weights, which a stadium with few races gets, would hide any mistake in the solver.
func TestRealFitsAndTheIndexAreComparedForBothFormulas(t *testing.T) {
	fitted, indexed := map[boatrace.Formulas]bool{}, map[boatrace.Formulas]bool{}
	watched := tampered{boatcheck.Optimized{}, func(formulas boatrace.Formulas, output engine.Output) {
		indexed[formulas] = indexed[formulas] || output.Tables["index"] != nil
		for _, file := range output.Tables["weights"] {
			text, _ := engine.ReadText(t.Context(), file) // it is in memory
			rows, _ := csv.NewReader(bytes.NewReader(text)).ReadAll()
			fallback := slices.Index(rows[0], "fallback")
			fitted[formulas] = slices.ContainsFunc(rows, func(row []string) bool { return row[fallback] == "0" })
		}
	}}

	verdict, out := run(t, smoke.Test{Reference: boatcheck.Optimized{}, Candidate: watched, Settings: search.Settings{Seed: 24, Cases: 1}})

	assert.Equal(t, report.Equal, verdict, out)
	both := map[boatrace.Formulas]bool{boatrace.Classic: true, boatrace.Current: true}
	assert.Equal(t, both, fitted)
	assert.Equal(t, both, indexed)
}

func TestSidesThatBothFailAreNoPass(t *testing.T) {
	broken := tampered{boatcheck.Optimized{}, func(boatrace.Formulas, engine.Output) { panic("planted") }}

	verdict, out := run(t, smoke.Test{Reference: broken, Candidate: broken, Settings: search.Settings{Seed: 2, Cases: 1}})

	assert.Equal(t, report.Unchecked, verdict)
	assert.Contains(t, out, "parity smoke --seed 2 --cases 1\n")
}

func TestAnInterruptIsNoPass(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	verdict, err := smoke.Test{Reference: boatcheck.Legacy{}, Candidate: boatcheck.Optimized{}, Settings: search.Settings{Cases: 1}}.Run(ctx, new(bytes.Buffer))

	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, report.Unchecked, verdict)
}
