//go:build unix

package search_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/project"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
)

const catConfig = `version = 1
input = "data"
sides.cat.run = "cat {input}/visits.csv"
tables.rows.path = "-"
`

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var used syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// BenchmarkTrial measures a trial of a fuzz with cat as both sides, one at a time.
// own-ms is parity's share: the trial less two bare runs of cat. cpu-ms is the CPU
// time of this process, which depends less on what else the machine does.
func BenchmarkTrial(b *testing.B) {
	dir := b.TempDir()
	visits := filepath.Join(dir, "data", "visits.csv")
	text, err := formats.Write(b.Context(), visits, club(60)[1:])
	require.NoError(b, err)
	require.NoError(b, os.Mkdir(filepath.Dir(visits), 0o777))
	require.NoError(b, os.WriteFile(visits, text, 0o666))
	require.NoError(b, os.WriteFile(filepath.Join(dir, project.FileName), []byte(catConfig), 0o666))
	p, err := project.Open(filepath.Join(dir, project.FileName))
	require.NoError(b, err)
	defer p.Close(nil) //nolint:errcheck // temporary
	cat, err := p.Side(b.Context(), report.Candidate, "", "")
	require.NoError(b, err)
	input, err := p.Input()
	require.NoError(b, err)
	z := search.Fuzz{
		Job:      search.Job{Reference: cat, Candidate: cat, Check: engine.Options{Pipeline: p.Pipeline, Input: input}},
		Settings: search.Settings{Seed: 1, Cases: b.N},
		Probe:    func(madeUp engine.Options) error { return p.BeginSearch(b.Context(), madeUp) },
	}

	b.ResetTimer()
	before := cpuTime(b)
	tally, err := z.Search(b.Context(), func(f *search.Finding) error { return f.WhyNoCase })
	b.StopTimer()
	b.ReportMetric((cpuTime(b)-before).Seconds()*1000/float64(b.N), "cpu-ms")

	require.NoError(b, err)
	require.Equal(b, report.Equal, tally.Verdict)
	start := time.Now()
	for range 2 * b.N {
		require.NoError(b, exec.Command("cat", visits).Run())
	}
	b.ReportMetric((b.Elapsed()-time.Since(start)).Seconds()*1000/float64(b.N), "own-ms")
}
