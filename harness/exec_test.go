package harness_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
)

// TestMain lets the test binary play an outside program.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "play" {
		os.Exit(play(os.Args[2], os.Args[3:]))
	}
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // or each process waits a second
	os.Exit(m.Run())
}

func play(part string, args []string) int {
	var w boatrace.Window
	flags := flag.NewFlagSet("play", flag.ExitOnError)
	flags.TextVar(&w, "window", w, "")
	repo := flags.String("repo", "", "")
	flags.String("formulas", "", "")
	stage := flags.String("stage", "", "")
	_ = flags.Parse(args)
	if _, err := os.Stat(filepath.Join(*repo, boatrace.RaceCards.Path(w.Last))); err != nil {
		return 9
	}

	table := wholeTable(w)
	fmt.Fprint(os.Stderr, "playing ", part)
	fmt.Print(map[string]string{
		"sound":     table,
		"crash":     table,
		"hang":      table,
		"late":      map[string]string{"sessions": table, "history": header}[*stage],
		"header":    header,
		"cut":       strings.TrimSuffix(table, row(w.Last)),
		"unended":   strings.TrimSuffix(table, "\n"),
		"crlf":      strings.ReplaceAll(table, "\n", "\r\n"),
		"trailing":  table + "done\n",
		"twice":     table + table,
		"beyond":    table + row(w.Last+1),
		"unordered": header + row(w.Last) + table[len(header):len(table)-len(row(w.Last))],
	}[part])
	switch part {
	case "crash":
		return 1
	case "hang":
		time.Sleep(time.Hour)
	}
	return 0
}

func player(t *testing.T, part string, timeout time.Duration) harness.Side {
	t.Helper()
	side, err := harness.ParseSide(fmt.Sprintf("exec:'%s' play %s", os.Args[0], part), timeout)
	require.NoError(t, err)
	return side
}

func TestAnOutsideProgramGetsARepositoryThatIsInMemory(t *testing.T) {
	r := check(t, sound, player(t, "sound", 0), quick())
	assert.Equal(t, harness.Equal, r.Verdict, r.Summary)
}

func TestAnOutsideProgramIsAskedForTrainingRowsOnlyByName(t *testing.T) {
	for want, stages := range map[bool][]boatrace.Stage{false: nil, true: {boatrace.StageTraining}} {
		options := quick()
		options.Stages = stages
		side := player(t, "sound", 0)
		var text strings.Builder
		require.NoError(t, check(t, side, side, options).Write(&text, harness.Text))
		assert.Equal(t, want, strings.Contains(text.String(), "current/training"), text.String())
		assert.Contains(t, text.String(), "Both sides are the same")
	}
}

func TestNoFlawInAProgramsOutputPasses(t *testing.T) {
	options := quick()
	options.Stages, options.Sample = stages[2:], 2
	for part, want := range map[string]struct{ kind, failure string }{
		"header":    {kind: "missing"},
		"cut":       {kind: "missing"},
		"unended":   {kind: "final-newline"},
		"crlf":      {kind: "line-ends"},
		"trailing":  {kind: "extra"},
		"silent":    {failure: "printed nothing"},
		"crash":     {failure: "exit status 1"},
		"twice":     {failure: "out of order"},
		"unordered": {failure: "out of order"},
		"beyond":    {failure: "outside the window"},
	} {
		t.Run(part, func(t *testing.T) {
			t.Parallel()
			r := check(t, sound, player(t, part, 0), options)
			require.Equal(t, harness.Different, r.Verdict)
			if want.kind != "" {
				assert.Equal(t, want.kind, r.First.Kind)
				return
			}
			require.ErrorContains(t, r.CandidateErr, want.failure)
			assert.Equal(t, "playing "+part, detail(t, r).Candidate.Failure.Stderr)
		})
	}
}

func TestAProgramThatHangsFails(t *testing.T) {
	r := check(t, sound, player(t, "hang", 100*time.Millisecond), quick())
	assert.Equal(t, harness.Different, r.Verdict)
	assert.ErrorContains(t, r.CandidateErr, "timed out")
}

func TestTheStagesBeforeAFailureAreStillCompared(t *testing.T) {
	r := check(t, sound, player(t, "late", 0), quick())
	assert.Equal(t, boatrace.StageHistory, r.First.Stage)
	assert.ErrorContains(t, r.CandidateErr, "stage features: printed nothing")
}
