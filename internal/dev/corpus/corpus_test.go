package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
)

func TestPairsAgreeOnSampleAndDifferOnWitness(t *testing.T) {
	testkit.NeedSlow(t)
	testkit.NeedPrograms(t, "python3", "sqlite3", "awk", "sh")
	parity := filepath.Join(t.TempDir(), "parity")
	testkit.Run(t, "", "go", "build", "-o", parity, "github.com/boatparity/boatparity/cmd/parity")
	pairs, err := filepath.Glob("testdata/*/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, pairs)

	for _, pair := range pairs {
		t.Run(filepath.Base(pair), func(t *testing.T) {
			t.Parallel()
			expect := func(want int, input string, args ...string) {
				dir := t.TempDir()
				require.NoError(t, unpack(pair, input, dir))
				dropRules(t, filepath.Join(dir, "parity.toml"))
				code, output := run(parity, dir, args...)
				require.Equal(t, want, code, "parity %q on %s\n%s", args, input, output)
			}
			expect(0, sample)
			if filepath.Base(filepath.Dir(pair)) != "right" {
				// A failing reference is a difference too, so show that it succeeds.
				expect(0, witness, "record", "--side", "old", "--out", filepath.Join(t.TempDir(), "answers"))
				expect(1, witness)
			}
		})
	}
}

// dropRules cuts the [inputs.*] tables from the end of a parity.toml. Only a search uses them.
func dropRules(t *testing.T, path string) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	rest, _, _ := strings.Cut(string(text), "\n[inputs.")
	testkit.WriteFile(t, path, rest)
}

func TestUnpackWritesOnlyOneInput(t *testing.T) {
	pair := filepath.Join(t.TempDir(), "pair.txtar")
	testkit.WriteFile(t, pair, "-- old.py --\n-- data/a.csv --\n-- witness/b.csv --\n")
	for input, want := range map[string][]string{sample: {"data/a.csv", "old.py"}, witness: {"data/b.csv", "old.py"}} {
		dir := t.TempDir()
		require.NoError(t, unpack(pair, input, dir))
		require.Equal(t, want, slices.Sorted(maps.Keys(testkit.Tree(t, dir))))
	}
}

func TestInputRowsLeavesOutHeadersAndAnswers(t *testing.T) {
	file := filepath.Join(t.TempDir(), "case.txtar")
	testkit.WriteFile(t, file, "tables: t\n-- data/a.csv --\nid\n1\n2\n-- data/empty.csv --\n-- data/b.jsonl --\n{}\n-- want/t.csv --\nid\n1\n")
	rows, err := inputRows(file)
	require.NoError(t, err)
	require.Equal(t, 3, rows)
}
