package harness

import (
	"context"
	"crypto/sha256"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// maxRerunDays bounds how many differing days are run again.
const maxRerunDays = 3

// rerun finds out what one side's first differing table depends on.
//
// A side that keeps state between days, and computes them in parallel, can be
// right by luck the second time. So while all that is known is that it
// disagrees with itself, the next differing days are tried too.
func (p *pass) rerun(ctx context.Context, side Side, role int) *report.Rerun {
	result := &report.Rerun{}
	for i, day := range p.first.days {
		p.rerunDay(ctx, side, day, p.first.hashes[i][role], result)
		if !result.DisagreesWithItself || result.DependsOnWindow || result.Error != "" {
			break
		}
	}
	return result
}

// rerunDay computes a table as it was computed, and then in a window of that
// day alone.
func (p *pass) rerunDay(ctx context.Context, side Side, day boatrace.Day, original digest, result *report.Rerun) {
	same := p.job
	same.Stages = []boatrace.Stage{p.job.Stages[p.first.stage]}
	same.Days = same.Days[:slices.Index(same.Days, day)+1]
	alone := same
	alone.Window, alone.Days = boatrace.Window{First: day, Last: day}, []boatrace.Day{day}
	if side.Describe().Method == ByDay {
		same = alone
	}
	lastTable := func(job Job) (hash digest) {
		err := runSide(ctx, side, job, func(output Output) error {
			hash = sha256.Sum256(output.Tables[job.Stages[0]])
			return nil
		})
		if err != nil && result.Error == "" {
			result.Error = err.Error()
		}
		return hash
	}

	again := lastTable(same)
	if again != original {
		result.DisagreesWithItself = true
	}
	if same.Window == alone.Window || result.Error != "" {
		return
	}
	// A third answer is the window's doing only if it can be had twice.
	switch single := lastTable(alone); {
	case single == original, single == again, result.Error != "":
	case single == lastTable(alone):
		result.DependsOnWindow, result.WindowDay = true, &day
	default:
		result.DisagreesWithItself = true
	}
}
