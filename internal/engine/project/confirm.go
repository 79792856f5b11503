package project

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Two builds for each trial would make a search slow, so turns end once the builds look
// separate. That is a guess, because a build can write where nobody looks. What a side
// answers after the other's build is therefore kept, until it has given the same
// answer after its own.

// keepIfUnconfirmed keeps b for [Project.Confirm], and reports whether it did.
func (p *Project) keepIfUnconfirmed(b *batch) bool {
	p.gate.Lock()
	defer p.gate.Unlock()
	if !p.looksSeparate || p.differs || b.builtLast() || engine.IsInconclusive(b.err) {
		return false
	}
	p.unconfirmed = append(p.unconfirmed, b)
	return true
}

// Confirm repeats each run that followed the other side's build, at the cost of one
// build for all of them. It returns an error if the sides only seemed to agree. A search
// calls it before it says that they are equal, while nothing runs.
func (p *Project) Confirm(ctx context.Context) error {
	batches := p.unconfirmed
	if len(batches) == 0 || p.leftovers.misuse != nil {
		return p.leftovers.misuse
	}
	p.reserve(ctx, p.sides[0].description.Name, p.sides[1].description.Name)
	defer p.release()
	p.looksSeparate = false
	defer p.discardUnconfirmed()
	var changed []*batch
	err := parallel.Ordered(ctx, len(batches), p.Jobs,
		func(i int) (bool, error) { return batches[i].differ(ctx, &replay{batch: batches[i]}, batches[i].side) },
		func(i int, differs bool) error {
			if differs {
				changed = append(changed, batches[i])
			}
			return nil
		})
	if err != nil {
		return err
	}
	for _, b := range changed { // an answer can also change by chance, so compare the sides in turn
		differs, err := b.differ(ctx, p.sides[0], p.sides[1])
		if err != nil {
			return err
		}
		if differs {
			return fmt.Errorf("could not check: the build of %s changes what %s answers, which hid a difference: let each build write to a place of its own",
				b.other().description.Name, b.description.Name)
		}
	}
	p.looksSeparate = true
	return nil
}

// NoteDifference says that the sides differ, so that no answer needs confirming.
func (p *Project) NoteDifference() {
	p.differs = true
	p.discardUnconfirmed()
}

func (p *Project) discardUnconfirmed() {
	for _, b := range p.unconfirmed {
		b.discard()
	}
	p.unconfirmed = nil
}

// replay is a side whose first run has been done already.
type replay struct {
	*batch
	used bool
}

func (r *replay) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	if r.used {
		return r.side.Run(ctx, job, emit)
	}
	r.used = true
	return r.give(ctx, emit)
}

// differ reports whether two sides differ on the batch's job. The tables' options
// apply, so that a time stamp in an ignored column is no difference.
func (b *batch) differ(ctx context.Context, first, second engine.Side) (bool, error) {
	pipeline := *b.project.Pipeline
	pipeline.Tables = slices.Clone(b.job.Tables)
	for i, table := range pipeline.Tables {
		pipeline.Tables[i].Options = table.Options.Quiet()
	}
	options := engine.Options{Pipeline: &pipeline, Input: b.job.Input.Detached(), Window: b.job.Window, Days: b.job.Days, Quick: true}
	result, err := engine.Check(ctx, first, second, options)
	if err != nil { // there is no table to compare, as when a made-up input gives empty files
		return false, ctx.Err()
	}
	if engine.IsInconclusive(result.ReferenceErr) || engine.IsInconclusive(result.CandidateErr) {
		return false, errors.New(result.Summary)
	}
	return result.Verdict == report.Different, nil
}
