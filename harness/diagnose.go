package harness

import (
	"context"
	"crypto/sha256"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/edges"
	"github.com/boatparity/boatparity/internal/fingerprint"
	"github.com/boatparity/boatparity/internal/report"
)

const maxChangedFiles = 50

// diagnose adds to the report all that does not bear on the verdict.
func (c *check) diagnose(ctx context.Context) {
	p := c.decisive
	if p.runs[0].err != nil && p.runs[1].err != nil {
		return
	}
	repo := c.options.Repo
	repo.Files = &watchedFiles{ctx: ctx, files: repo.Files}
	inputs := fingerprint.Take(repo.Files, p.job.Window)
	c.doc.Inputs = &report.Inputs{SHA256: inputs.Sum(), Files: len(inputs)}
	for i, side := range c.sides {
		if recorded, ok := side.(*dirSide); ok {
			recorded.holdAgainst(inputs, p, c.docSide(i))
		}
		if p.first != nil && p.runs[i].Method != ByLookUp {
			c.docSide(i).Rerun = rerun(ctx, side, p, p.first.hashes[i])
		}
	}

	// The last formula set has every condition of those before it.
	job := c.passes[len(c.passes)-1].job
	var err error
	if c.doc.Edges, err = edges.Survey(ctx, repo, job.Formulas, job.Days, job.Stages[len(job.Stages)-1]); err != nil {
		c.note("The edge conditions could not be surveyed: %v", err)
	}
}

// holdAgainst tells the report what the recording was made from, and whether
// that has changed.
func (s *dirSide) holdAgainst(inputs fingerprint.Files, p *pass, doc *report.Side) {
	manifest := s.Manifests[p.job.Formulas]
	if manifest == nil {
		return
	}
	window, stage := p.job.Window, p.job.Stages[len(p.job.Stages)-1]
	if p.first != nil {
		window, stage = boatrace.Window{First: p.first.day, Last: p.first.day}, p.job.Stages[p.first.stage]
	}
	doc.Build = "recorded from " + manifest.Side + ", " + manifest.Build
	changed, known := manifest.Changed(inputs, p.job.Formulas, window, stage)
	if known {
		listed := min(len(changed), maxChangedFiles)
		doc.Recording = &report.Recording{DataChanged: listed > 0, Files: changed[:listed], OmittedFiles: len(changed) - listed}
	}
}

// rerun computes the first differing table again: as it was computed, and then
// in a window of that day alone.
func rerun(ctx context.Context, side Side, p *pass, original digest) *report.Rerun {
	day := p.first.day
	same := p.job
	same.Stages = []boatrace.Stage{p.job.Stages[p.first.stage]}
	same.Days = same.Days[:slices.Index(same.Days, day)+1]
	alone := same
	alone.Window, alone.Days = boatrace.Window{First: day, Last: day}, []boatrace.Day{day}
	if side.Describe().Method == ByDay {
		same = alone
	}

	result := &report.Rerun{}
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
	result.DisagreesWithItself = again != original
	if same.Window == alone.Window || result.Error != "" {
		return result
	}
	// A third answer is the window's doing only if it can be had twice.
	if single := lastTable(alone); single != original && single != again && result.Error == "" {
		result.DependsOnWindow = lastTable(alone) == single
		result.DisagreesWithItself = result.DisagreesWithItself || !result.DependsOnWindow
	}
	return result
}
