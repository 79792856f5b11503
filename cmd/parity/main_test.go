package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine/formats"
)

// TestMain puts this test binary on PATH as parity.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"parity": main})
}

// TestScripts runs the scenarios in testdata/script, which have three more
// commands:
//
//	status CODE ARGS…         runs parity and expects that exit code
//	edit FILE REGEXP NEW      replaces the first match, which must exist
//	samereport A B            compares two JSON reports, apart from their timings
func TestScripts(t *testing.T) { runScripts(t, "script") }

// TestSlowScripts runs the scenarios that take several seconds each.
func TestSlowScripts(t *testing.T) {
	testkit.NeedSlow(t)
	runScripts(t, "slow")
}

func runScripts(t *testing.T, folder string) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir:  filepath.Join("testdata", folder),
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": testkit.ExpectStatus("parity"), "edit": editFile, "samereport": compareReports},
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each process waits a second
			env.Setenv("XDG_CACHE_HOME", t.TempDir())
			return nil
		},
	})
}

func editFile(ts *testscript.TestScript, _ bool, args []string) {
	text, pattern := ts.ReadFile(args[0]), regexp.MustCompile(args[1])
	match := pattern.FindStringSubmatchIndex(text)
	if match == nil {
		ts.Fatalf("%s has no match for %s", args[0], pattern)
	}
	edited := pattern.ExpandString([]byte(text[:match[0]]), args[2], text, match)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), append(edited, text[match[1]:]...), 0o666))
}

func compareReports(ts *testscript.TestScript, _ bool, args []string) {
	timing := regexp.MustCompile(`"(seconds|cpu_seconds|peak_bytes)": .*`)
	a, b := timing.ReplaceAllString(ts.ReadFile(args[0]), ""), timing.ReplaceAllString(ts.ReadFile(args[1]), "")
	if difference := cmp.Diff(a, b); difference != "" {
		ts.Fatalf("the reports differ:\n%s", difference)
	}
}

func TestHelp(t *testing.T) {
	for _, command := range []string{"", "dump", "record", "diff", "explain", "synth", "smoke", "fuzz", "shrink", "verify", "init", "merge"} {
		var stdout, stderr bytes.Buffer
		require.Zero(t, run(t.Context(), strings.Fields(command+" --help"), nil, &stdout, &stderr))
		assert.Empty(t, stderr.String())
		help := strings.ReplaceAll(stdout.String(), strings.Join(formats.Names(), ", "), "FORMATS") // a new format changes no golden file
		goldie.New(t).Assert(t, strings.TrimSuffix("help-"+command, "-"), []byte(help))
	}
}

func TestGeneralHelpSaysNothingOfBoats(t *testing.T) {
	for _, command := range []string{"", "diff", "init", "record", "fuzz", "shrink", "verify", "smoke", "merge"} {
		general, _, _ := strings.Cut(runOK(t, strings.Fields(command+" --help")...), "\nThe boat pipeline:\n")
		assert.NotRegexp(t, `(?i)boat|legacy|optimized|stage|formula|predictor|--repo\b`, general)
	}
}
