package harness

import (
	"context"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck/edges"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/report"
)

const maxChangedFiles = 50

// diagnose adds to the report all that does not bear on the verdict.
func (c *check) diagnose(ctx context.Context, inputs fingerprint.Files) {
	p := c.decisive
	if p.runs[0].err != nil && p.runs[1].err != nil {
		return
	}
	repo := c.options.Repo
	repo.Files = &watchedFiles{ctx: ctx, files: repo.Files}
	c.doc.Inputs = &report.Inputs{SHA256: inputs.Sum(), Files: len(inputs)}
	for i, side := range c.sides {
		if recorded, ok := side.(*dirSide); ok {
			recorded.holdAgainst(inputs, p, c.docSide(i))
		}
		if p.first != nil && p.runs[i].Method != ByLookUp {
			c.docSide(i).Rerun = p.rerun(ctx, side, i)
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
		window, stage = boatrace.Window{First: p.first.days[0], Last: p.first.days[0]}, p.job.Stages[p.first.stage]
	}
	doc.Build = "recorded from " + manifest.Side + ", " + manifest.Build
	changed, known := manifest.Changed(inputs, p.job.Formulas, window, stage)
	if known {
		listed := min(len(changed), maxChangedFiles)
		doc.Recording = &report.Recording{DataChanged: listed > 0, Files: changed[:listed], OmittedFiles: len(changed) - listed}
	}
}
