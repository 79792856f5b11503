//go:build unix

package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/project"
	"github.com/boatparity/boatparity/internal/engine/report"
)

const catConfig = `version = 1
input = "data"
dated = ["{yyyy}-{mm}-{dd}.csv"]
sides.cat.run = "cat {input}/{day}.csv"
tables.rows = { path = "-", day = "date" }
`

// BenchmarkCheck measures parity's own share of a check: both sides are cat, on
// 1,000 rows a day. The time per day and the live heap should not grow with the days.
func BenchmarkCheck(b *testing.B) {
	for _, days := range []int{365, 3650} {
		b.Run(fmt.Sprint(days, "days"), func(b *testing.B) {
			dir, window := b.TempDir(), calendar.Window{First: 20000, Last: calendar.Day(20000 + days - 1)}
			require.NoError(b, os.Mkdir(filepath.Join(dir, "data"), 0o777))
			for _, day := range window.Days() {
				text := "date,shop,cents\n" + strings.Repeat(day.String()+",harbour,123456\n", 1000)
				require.NoError(b, os.WriteFile(filepath.Join(dir, "data", day.String()+".csv"), []byte(text), 0o666))
			}
			require.NoError(b, os.WriteFile(filepath.Join(dir, project.FileName), []byte(catConfig), 0o666))
			p, err := project.Open(filepath.Join(dir, project.FileName))
			require.NoError(b, err)
			defer p.Close(nil) //nolint:errcheck // temporary
			p.Jobs = runtime.GOMAXPROCS(0)
			side, err := p.Side(b.Context(), report.Candidate, "", "")
			require.NoError(b, err)
			input, err := p.Input()
			require.NoError(b, err)

			var peak uint64
			options := engine.Options{Pipeline: p.Pipeline, Input: input, Window: &window, Progress: func(done, _ int) {
				if done%64 == 0 {
					var memory runtime.MemStats
					runtime.ReadMemStats(&memory)
					peak = max(peak, memory.HeapInuse)
				}
			}}
			for b.Loop() {
				result, err := engine.Check(b.Context(), side, side, options)
				require.NoError(b, err)
				require.Equal(b, 1000*days, result.Compared.Rows)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*days)/1000, "ms/day")
			b.ReportMetric(float64(peak)/1e6, "heap-MB")
		})
	}
}
