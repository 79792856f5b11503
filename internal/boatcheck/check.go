package boatcheck

import (
	"context"
	"fmt"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck/edges"
	"github.com/boatparity/boatparity/internal/engine"
)

// Check runs [engine.Check], and adds to the report which edge conditions the data
// met, and a note if the index was scored with stand-in weights.
func Check(ctx context.Context, reference, candidate engine.Side, options engine.Options) (*engine.Result, error) {
	result, err := engine.Check(ctx, reference, candidate, options)
	if err != nil || options.Quick || result.Jobs == nil || result.ReferenceErr != nil && result.CandidateErr != nil {
		return result, err
	}
	// The last formula set has every condition of those before it.
	job := result.Jobs[len(result.Jobs)-1]
	if wants(job, boatrace.StageIndex) && !hasWeights(job.Input.Files, Window(job.Window).First.Month()) {
		result.Notes = append(result.Notes, "Where no weights are published yet, the index was computed from stand-in weights.")
	}
	if len(job.Days) == 0 { // a shard of a short window
		return result, nil
	}
	job.Input.Files = engine.Cancellable(ctx, job.Input.Files)
	stages := Stages(job)
	result.Edges, err = edges.Survey(ctx, Repository(job.Input), boatrace.Formulas(job.Variant), Days(job), stages[len(stages)-1])
	if ctx.Err() != nil {
		return nil, fmt.Errorf("the check was stopped: %w", ctx.Err())
	} else if err != nil {
		result.Notes = append(result.Notes, "The edge conditions could not be surveyed: "+err.Error())
	}
	return result, nil
}
