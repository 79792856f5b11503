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

func TestCheckInputCountsRowsAndAppliesTheRules(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "case.txtar")
	testkit.WriteFile(t, filepath.Join(dir, "data", "a.csv"), "id,b\n1,5\n2,5\n")
	testkit.WriteFile(t, filepath.Join(dir, "data", "b.jsonl"), `{"id":5}`)
	testkit.WriteFile(t, filepath.Join(dir, "parity.toml"), `version = 1
input = "data"
sides.old.run = "true"
tables.t.path = "-"
inputs.a = { path = "a.csv", key = ["id"], references = { b = "b.id" }, range = { id = [1, 9] } }`)
	check := func(rows string) (int, error) {
		testkit.WriteFile(t, file, "tables: t\n-- data/a.csv --\nid,b\n"+rows+"-- data/b.jsonl --\n{\"id\":7}\n-- want/t.csv --\nid\n1\n")
		return checkInput(dir, file)
	}

	count, err := check("1,7\n2,7\n")
	require.NoError(t, err)
	require.Equal(t, 3, count)
	for rule, rows := range map[string]string{"key": "1,7\n1,7\n", "references": "1,5\n", "range": "10,7\n"} {
		_, err := check(rows)
		require.ErrorContains(t, err, "inputs.a."+rule)
	}
}
