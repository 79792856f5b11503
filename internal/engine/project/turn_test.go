//go:build unix

package project

import (
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// checkAtOnce runs several checks of the sides a and b in parallel, after one alone.
func checkAtOnce(t *testing.T, p *Project, want report.Verdict, afterFirst func()) {
	t.Helper()
	p.Timeout = time.Minute
	t.Cleanup(func() { assert.NoError(t, p.Close(nil)) })
	a, err := p.Side(t.Context(), report.Reference, "a", "")
	require.NoError(t, err)
	b, err := p.Side(t.Context(), report.Candidate, "b", "")
	require.NoError(t, err)
	check := func() {
		result, err := engine.Check(t.Context(), a, b, engine.Options{Pipeline: p.Pipeline, Input: engine.Input{Files: fstest.MapFS{}}, Quick: true})
		if assert.NoError(t, err) {
			assert.Equal(t, want, result.Verdict, result.Summary)
		}
	}
	check()
	afterFirst()
	var checks sync.WaitGroup
	for range 4 {
		checks.Go(check)
	}
	checks.Wait()
}

func TestParallelChecksRunEachSidesOwnBuildOfASharedFile(t *testing.T) {
	p, err := open(t, top+`tables.t.path = "-"
sides.a = { build = "sh -c 'echo echo 1 >job.sh'", run = "sh -c 'echo n; sh job.sh'" }
sides.b = { build = "sh -c 'echo echo 2 >job.sh'", run = "sh -c 'echo n; sh job.sh'" }`)
	require.NoError(t, err)
	checkAtOnce(t, p, report.Different, func() {})
}

func TestSeparateBuildsLetChecksRunAtOnce(t *testing.T) {
	p, err := open(t, top+`tables.t.path = "-"
sides.a = { build = "cp job.sh a.sh", run = "sh a.sh" }
sides.b = { build = "cp job.sh b.sh", run = "sh b.sh" }`)
	require.NoError(t, err)
	testkit.WriteFile(t, filepath.Join(p.Dir, "job.sh"), `
touch ran.$$
while [ -e meet ] && [ $(ls ran.* | wc -l) -lt 6 ]; do sleep 0.01; done
printf 'n\n1\n'`)
	checkAtOnce(t, p, report.Equal, func() {
		testkit.WriteFile(t, filepath.Join(p.Dir, "meet"), "")         // each run waits until four more have begun
		testkit.WriteFile(t, filepath.Join(p.Dir, "job.sh"), "exit 1") // so that another build would show
	})
}
