package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/synth"
)

// TestMain puts this test binary on PATH as boatindex.
func TestMain(m *testing.M) {
	// Otherwise the race detector makes every process wait a second as it exits.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"boatindex": main})
}

// result is how a run of the program ended.
type result struct {
	code           int
	stdout, stderr string
}

// invoke runs the program in this process.
func invoke(t *testing.T, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	code := run(t.Context(), args, strings.NewReader(""), &stdout, &stderr)
	return result{code, stdout.String(), stderr.String()}
}

func succeed(t *testing.T, args ...string) result {
	t.Helper()
	r := invoke(t, args...)
	require.Zero(t, r.code, r.stderr)
	return r
}

// synthesize writes a clean repository that ends on 2026-05-09 into dir.
func synthesize(t *testing.T, dir string, days int) string {
	t.Helper()
	repo, err := synth.New(synth.Options{Days: days})
	require.NoError(t, err)
	require.NoError(t, repo.Write(t.Context(), dir))
	return dir
}

func textOf(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

// TestScripts runs the scenarios in testdata/script. Beside the usual commands
// they have "synth DAYS", "tablecase NAME" to write the data of a golden case
// of the tables, and "status CODE ARGS…" to run boatindex and expect
// that exit code.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Condition: func(name string) (bool, error) {
			info, _ := debug.ReadBuildInfo()
			return slices.Contains(info.Settings, debug.BuildSetting{Key: "-" + name, Value: "true"}), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"synth": func(ts *testscript.TestScript, _ bool, args []string) {
				days, err := strconv.Atoi(args[0])
				ts.Check(err)
				repo, err := synth.New(synth.Options{Days: days})
				ts.Check(err)
				ts.Check(repo.Write(t.Context(), ts.MkAbs(".")))
			},
			"tablecase": func(ts *testscript.TestScript, _ bool, args []string) {
				testkit.WriteTableCase(t, args[0], ts.MkAbs("."))
			},
			"status": testkit.ExpectStatus("boatindex"),
		},
	})
}

func TestHelp(t *testing.T) {
	for _, command := range []string{"", "weights", "index", "tables", "predictors", "check", "inputs", "dump"} {
		r := succeed(t, strings.Fields(command+" --help")...)
		assert.Contains(t, r.stdout, "Examples:")
		goldie.New(t).Assert(t, strings.TrimSuffix("help-"+command, "-"), []byte(r.stdout))
	}
}

func TestProductionBinaryLinksNoCheckingCode(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	packages := strings.Fields(string(out))
	require.Contains(t, packages, "github.com/boatparity/boatparity/optimized")
	for _, name := range packages {
		assert.NotRegexp(t, `boatparity/(legacy|harness|synth|golden)|goldie|go-cmp|gopter|testify|testscript|^testing`, name)
	}
}
