package verify_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/verify"
)

// writing is a side whose one table is the file that it returns.
type writing func() engine.File

func (writing) Describe() engine.Description {
	return engine.Description{Name: "side", Tables: []report.TableName{"t"}, JoinsDays: true}
}

func (w writing) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	return engine.LookUp(ctx, job, emit, func(engine.Table, engine.Partition) ([]engine.File, bool, error) {
		return []engine.File{w()}, true, nil
	})
}

// writes returns a side that gives these texts by turns, as a file of that name.
func writes(name string, texts ...string) writing {
	runs := 0
	return func() engine.File {
		runs++
		return engine.File{Source: formats.Bytes(name, []byte(texts[runs%len(texts)]))}
	}
}

const (
	head     = "tables: t\nparity-format: 2\n-- data/in.csv --\nx\n"
	textCase = head + "-- want/t.csv --\na\n1\n"
)

func caseFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "case.txtar")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func runCases(t *testing.T, side writing, update bool, paths ...string) (report.Verdict, string) {
	t.Helper()
	var out strings.Builder
	v := verify.Verifier{Candidate: side, Out: &out, Pipeline: &engine.Pipeline{
		Terms: report.Terms{Table: "table"}, Tables: []engine.Table{{Name: "t", Options: &compare.Options{}}},
	}}
	if update {
		v.Approve = func(string) (bool, error) { return true, nil }
	}
	doc, err := v.Run(t.Context(), paths)
	require.NoError(t, err)
	return doc.Verdict, out.String()
}

func TestVerdicts(t *testing.T) {
	for text, want := range map[string]report.Verdict{
		textCase:                                 report.Equal,
		head + "-- want/t.csv --\na\n1.0\n":      report.Different,
		head:                                     report.Unchecked, // it has no answer
		textCase + "-- want/other.csv --\na\n":   report.Unchecked,
		textCase + "-- want/t.table --\nend\n":   report.Unchecked,
		head + "-- want/t.table --\ntable 1\n":   report.Unchecked,
		strings.Replace(textCase, "2", "999", 1): report.Unchecked,
		"not a case":                             report.Unchecked,
	} {
		got, out := runCases(t, writes("t.csv", "a\n1\n"), false, caseFile(t, text))
		assert.Equal(t, want, got, "%s\n%s", text, out)
	}
}

func TestNothingComparedIsNoPass(t *testing.T) {
	got, _ := runCases(t, writes("t.csv", "a\n"), false, caseFile(t, head+"-- want/t.csv --\na\n"))
	assert.Equal(t, report.Unchecked, got)
	got, _ = runCases(t, writes("t.csv", "a\n"), false)
	assert.Equal(t, report.Unchecked, got)
	_, err := verify.Find([]string{t.TempDir()})
	require.ErrorContains(t, err, "there is no case")
}

func TestAnUpdateKeepsTypes(t *testing.T) {
	path, side := caseFile(t, textCase), writes("t.jsonl", `{"a": "2"}`)
	_, out := runCases(t, side, true, path)
	assert.Contains(t, out, "1 updated")
	got, out := runCases(t, side, false, path)
	assert.Equal(t, report.Equal, got, out)
	got, out = runCases(t, writes("t.jsonl", `{"a": 2}`), false, path)
	assert.Equal(t, report.Different, got, out)
}

func TestUpdatesThatAreRefused(t *testing.T) {
	for message, c := range map[string]struct {
		text string
		side writing
	}{
		"parity did not write it": {strings.Replace(textCase, "parity-format: 2\n", "", 1), writes("t.csv", "a\n2\n")},
		"gives no row":            {textCase, writes("t.csv", "a\n")},
		"the same answers twice":  {textCase, writes("t.csv", "a\n2\n", "a\n3\n", "a\n4\n", "a\n5\n", "a\n6\n")},
	} {
		path := caseFile(t, c.text)
		got, out := runCases(t, c.side, true, path)
		assert.Equal(t, report.Different, got)
		assert.Contains(t, out, message)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, c.text, string(after))
	}
}
