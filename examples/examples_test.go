//go:build unix

package examples

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testdb"
	"github.com/boatparity/boatparity/internal/dev/testkit"
)

// TestExamples builds the programs once, outside the checkout, for all examples.
func TestExamples(t *testing.T) {
	testkit.NeedPrograms(t, "python3")
	bin := t.TempDir()
	testkit.Run(t, "", "go", "build", "-o", bin, "../cmd/parity", "../cmd/boatindex", "./shops/batch")
	// A version manager's python3 is a script that takes far longer to start.
	python := strings.TrimSpace(testkit.Run(t, "", "python3", "-c", "import sys; print(sys.executable)"))
	t.Setenv("PATH", strings.Join([]string{bin, filepath.Dir(python), os.Getenv("PATH")}, ":"))

	t.Run("each mistake is named", testMistakes)
	t.Run("a changed revision", testRevision)
	t.Run("the README", testReadme)
	t.Run("SQL", testSQL)
	t.Run("BoatraceCSV", testBoatraceCSV)
}

// parity runs the program in dir, requires the exit code, and returns its output.
func parity(t *testing.T, dir string, code int, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "parity", args...)
	cmd.Dir = dir
	output, _ := cmd.CombinedOutput()
	require.Equal(t, code, cmd.ProcessState.ExitCode(), "parity %q\n%s", args, output)
	return string(output)
}

func copyShops(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"parity.toml", "daily.py", "make_data.py", "batch/main.go"} {
		text, err := os.ReadFile(filepath.Join("shops", name))
		require.NoError(t, err)
		testkit.WriteFile(t, filepath.Join(dir, name), string(text))
	}
	return dir
}

func replaceIn(t *testing.T, path, old, replacement string) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Contains(t, string(text), old)
	testkit.WriteFile(t, path, string(bytes.ReplaceAll(text, []byte(old), []byte(replacement))))
}

func testMistakes(t *testing.T) {
	dir := copyShops(t)
	testkit.Run(t, dir, "python3", "make_data.py", "10")
	var sides strings.Builder
	for _, mistake := range []string{"none", "cache", "zero-bytes", "repeated-row", "map-order"} {
		fmt.Fprintf(&sides, "[sides.%[1]s]\nrun = 'batch -mistake %[1]s {input} {first} {last} {output}'\n", mistake)
	}
	// This side keeps the totals of an earlier run, as make would.
	sides.WriteString("[sides.stale]\nin_place = true\nrun = '''sh -c 'test -e \"$0/totals.csv\" || batch \"$0\" $1 $2 \"$0\"' {input} {first} {last}'''\n")
	replaceIn(t, filepath.Join(dir, "parity.toml"), "[sides.daily]", sides.String()+"[sides.daily]")
	days := []string{"--window", "2025-01-08..2025-01-10", "--candidate"}

	parity(t, dir, 0, append(days, "none")...)
	for side, want := range map[string]string{
		"cache":        "The candidate's answer depends on the window",
		"repeated-row": "0 changed, 0 missing, 1 extra",
	} {
		assert.Contains(t, parity(t, dir, 1, append(days, side)...), want)
	}
	output := parity(t, dir, 1, "smoke", "--reference", "none", "--candidate", "zero-bytes", "--out", "cases")
	assert.Regexp(t, `(?s)panic: runtime error.*failed: zero-bytes orders/.*Shrunk to a case`, output)

	// No commission changes in these days.
	early := []string{"--reference", "none", "--candidate", "cache", "--window", "2025-01-02..2025-01-06"}
	parity(t, dir, 0, early...)
	output = parity(t, dir, 1, append([]string{"fuzz", "--cases", "100", "--out", "cases"}, early...)...)
	assert.Regexp(t, "(?s)depends on the window.*It needs a `since` of", output)

	parity(t, dir, 0, append(days, "stale")...)
	testkit.Run(t, dir, "batch", "data", "2025-01-08", "2025-01-10", "data")
	assert.Contains(t, parity(t, dir, 1, append(days, "stale")...), "the candidate did not write it")

	// Go gives a map of five shops in their sorted order every other time, so it
	// takes many days to be sure that one is out of order.
	testkit.Run(t, dir, "python3", "make_data.py", "40")
	assert.Contains(t, parity(t, dir, 1, "--reference", "none", "--candidate", "map-order"), "its row order is unstable")
}

func testRevision(t *testing.T) {
	testkit.NeedPrograms(t, "git")
	dir := copyShops(t)
	testkit.Run(t, dir, "git", "init", "-q")
	testkit.Run(t, dir, "git", "add", ".")
	testkit.Run(t, dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "first")
	testkit.Run(t, dir, "python3", "make_data.py", "3")
	replaceIn(t, filepath.Join(dir, "batch/main.go"), "float64(sum)/7", "float64(sum)/6")
	before := testkit.Tree(t, filepath.Join(dir, ".git"))

	assert.Contains(t, parity(t, dir, 1, "--reference", "git:HEAD"), "week_mean")
	assert.Equal(t, before, testkit.Tree(t, filepath.Join(dir, ".git")))
}

// followReadme runs the commands of an example's README in dir. Each line that it
// quotes must be in their output.
func followReadme(t *testing.T, example, dir string) {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(example, "README.md"))
	require.NoError(t, err)
	var script strings.Builder
	for _, block := range regexp.MustCompile("(?ms)^```sh\n(.*?)^```$").FindAllSubmatch(page, -1) {
		script.Write(block[1])
	}
	output := testkit.Run(t, dir, "bash", "-euo", "pipefail", "-c", script.String())

	quoted := 0
	for _, block := range regexp.MustCompile("(?ms)^```text\n(.*?)^```$").FindAllSubmatch(page, -1) {
		for line := range strings.Lines(string(block[1])) {
			if quoted++; line != "…\n" {
				assert.Contains(t, output, strings.TrimSpace(line))
			}
		}
	}
	assert.Greater(t, quoted, 10)
}

func testSQL(t *testing.T) {
	testdb.Need(t, "sqlite3", "psql")
	db, dir := testdb.Postgres(t, ""), t.TempDir()
	for name, value := range map[string]string{
		"PGHOST": os.Getenv("BOATPARITY_POSTGRES"), "PGPORT": "5432", "PGUSER": "postgres", "PGDATABASE": testdb.Exec(t, db, "SELECT current_database()")[0],
	} {
		t.Setenv(name, value)
	}
	for name, text := range testkit.Tree(t, "sql") {
		if !strings.Contains(name, "/") { // not what following the README left there
			testkit.WriteFile(t, filepath.Join(dir, name), text)
		}
	}
	followReadme(t, "sql", dir)
	assert.Contains(t, parity(t, dir, 1, "verify", "tests", "--candidate", "draft"), "1 failed")
	assert.Empty(t, testdb.Schemas(t, db))
}

func testReadme(t *testing.T) {
	testkit.NeedSlow(t)
	dir := copyShops(t)
	followReadme(t, "shops", dir)
	info, err := os.Stat(filepath.Join(dir, "commission.txtar"))
	require.NoError(t, err)
	assert.Less(t, info.Size(), int64(2000))
}

// BoatraceCSV's scripts are not part of this project, so a stand-in with the
// same command lines takes their place.
func testBoatraceCSV(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{"parity.toml": "parity.toml"}
	for script := range strings.FieldsSeq("index weights course_rate suji_table kimarite kimarite_pairs kimarite_calibration kimarite_logloss") {
		files["scripts/build_"+script+".py"] = "testdata/stand_in.py"
	}
	for name, from := range files {
		text, err := os.ReadFile(filepath.Join("boatracecsv", from))
		require.NoError(t, err)
		testkit.WriteFile(t, filepath.Join(dir, name), string(text))
	}
	parity(t, dir, 0, "synth", "--out", ".", "--days", "25")
	testkit.WriteTableCase(t, "plain", dir)
	testkit.Run(t, dir, "boatindex", "tables")
	testkit.Run(t, dir, "boatindex", "weights", "--month", "2026-05", "--all-active")
	testkit.Run(t, dir, "boatindex", "index", "--date", "2026-05-09", "--mode", "realtime")
	before := testkit.Tree(t, dir)

	t.Setenv("SOLVER_ERROR", "0.00002")
	assert.Contains(t, parity(t, dir, 0, "--window", "2026-05-08..2026-05-09"), "within tolerance")
	t.Setenv("SOLVER_ERROR", "0.0002")
	assert.Contains(t, parity(t, dir, 1, "--window", "2026-05-09"), "table weights diverges first")
	assert.Equal(t, before, testkit.Tree(t, dir))
}
