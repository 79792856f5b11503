package main

import (
	"bufio"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/jobs/tables"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// accident is a monthly job that adds, changes and removes outputs, and changes
// every table.
type accident struct {
	repo          string
	args          []string
	before, after map[string]string
}

func newAccident(t *testing.T) *accident {
	t.Helper()
	a := &accident{repo: synthesize(t, t.TempDir(), 130)}
	testkit.WriteTableCase(t, "plain", a.repo)
	// One folder then holds all that the job writes.
	a.args = []string{"monthly", "--repo-root", a.repo, "--tables", "--force", "--export", filepath.Join(a.outputs(), "export"), "--month"}
	succeed(t, append(a.args, "2026-04")...)
	a.before = testkit.Tree(t, a.outputs())
	for _, family := range []boatrace.Family{boatrace.Results, boatrace.WeatherPreviews} {
		require.NoError(t, os.RemoveAll(filepath.Join(a.repo, family.Dir(), "2026", "02")))
	}
	require.NoError(t, os.RemoveAll(filepath.Join(a.repo, boatrace.Results.Dir(), "2026", "09")))
	a.args = append(a.args, "2026-04..2026-05")
	r := succeed(t, a.args...)
	for _, status := range []string{"new", "changed", "unchanged", "removed"} {
		require.NotEmpty(t, linesWithStatus(r.stdout, status), status)
	}
	for _, table := range tables.All().Paths() {
		require.Contains(t, linesWithStatus(r.stdout, "changed"), filepath.Join(a.repo, table))
	}
	a.after = testkit.Tree(t, a.outputs())
	a.rewind(t)
	return a
}

func (a *accident) outputs() string { return filepath.Join(a.repo, "data", "estimate") }

func (a *accident) rewind(t *testing.T) {
	t.Helper()
	require.NoError(t, os.RemoveAll(a.outputs()))
	for name, content := range a.before {
		testkit.WriteFile(t, filepath.Join(a.outputs(), name), content)
	}
}

// start runs the job as a process, until it logs the given text.
func (a *accident) start(t *testing.T, until string) (job *exec.Cmd, wait func() (log string, err error)) {
	t.Helper()
	job = exec.CommandContext(t.Context(), "boatindex", a.args...)
	stderr, err := job.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, job.Start())
	log := bufio.NewReader(stderr)
	for line := ""; !strings.Contains(line, until); {
		line, err = log.ReadString('\n')
		require.NoError(t, err)
	}
	return job, func() (string, error) {
		rest, _ := io.ReadAll(log)
		return string(rest), job.Wait()
	}
}

// recover checks that each output is old or new, and that the next run leaves
// the new ones and nothing else. It says how far the job had come.
func (a *accident) recover(t *testing.T) (reached string) {
	t.Helper()
	found := testkit.Tree(t, a.outputs())
	for _, name := range slices.Concat(slices.Collect(maps.Keys(a.before)), slices.Collect(maps.Keys(a.after))) {
		is := func(state map[string]string) bool {
			content, present := found[name]
			wanted, expected := state[name]
			return present == expected && content == wanted
		}
		require.True(t, is(a.before) || is(a.after), "%s is torn or lost", name)
	}
	succeed(t, a.args...)
	require.True(t, maps.Equal(a.after, testkit.Tree(t, a.outputs())), "the next run did not finish the work, or left a stray file")
	switch {
	case maps.Equal(found, a.before):
		return "before writing"
	case maps.Equal(found, a.after):
		return "after writing"
	default:
		return "while writing"
	}
}

func TestKillsAtRandomMoments(t *testing.T) {
	kills := 6
	if testkit.Slow() {
		kills = 200
	}
	// Most of a run only reads, so two kills in three aim at the rest.
	origins := []string{"", "review: done", "review: done"}
	a, spans := newAccident(t), map[string]time.Duration{}
	for _, origin := range origins[:2] {
		_, wait := a.start(t, origin)
		start := time.Now()
		_, err := wait()
		require.NoError(t, err)
		spans[origin] = time.Since(start)
		a.rewind(t)
	}

	random, reached := rand.New(rand.NewPCG(6, 6)), map[string]int{}
	for killed := 0; killed < kills; {
		origin := origins[killed%len(origins)]
		job, wait := a.start(t, origin)
		delay := time.Duration(random.Float64() * float64(spans[origin]))
		time.Sleep(delay)
		_ = job.Process.Kill() // it may have finished
		if _, err := wait(); err != nil {
			killed++
			reached[a.recover(t)]++
		} else { // too late, so it does not count
			spans[origin] = (spans[origin] + delay) / 2
		}
		a.rewind(t)
	}
	t.Logf("%d kills: %v", kills, reached)
}

func TestAccidents(t *testing.T) {
	a := newAccident(t)
	t.Run("two runs at once", func(t *testing.T) {
		a.rewind(t)
		_, first := a.start(t, "")
		_, second := a.start(t, "")
		for _, wait := range []func() (string, error){first, second} {
			log, err := wait()
			require.NoError(t, err, log)
		}
		assert.Equal(t, "after writing", a.recover(t))
	})
	if runtime.GOOS == "windows" {
		t.Skip("the rest need SIGTERM and ulimit")
	}
	t.Run("SIGTERM while another run holds the lock", func(t *testing.T) {
		a.rewind(t)
		unlock, err := atomicfile.Lock(t.Context(), filepath.Join(a.repo, filepath.Dir(weightsfile.Root)))
		require.NoError(t, err)
		job, wait := a.start(t, "review: done")
		require.NoError(t, job.Process.Signal(syscall.SIGTERM))
		log, err := wait()
		unlock()
		require.EqualError(t, err, "exit status 1")
		assert.Contains(t, log, `step "publish" failed: terminated`)
		assert.Equal(t, "before writing", a.recover(t))
	})
	t.Run("no room for a file", func(t *testing.T) {
		a.rewind(t)
		log, err := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -f 1; exec boatindex "$@"`, "sh"}, a.args...)...).CombinedOutput()
		require.EqualError(t, err, "exit status 1")
		assert.Contains(t, string(log), `step "publish" failed`)
		assert.Equal(t, "before writing", a.recover(t))
	})
}
