package boatcheck

import (
	"bytes"
	"context"
	"encoding/csv"
	"runtime"
	"slices"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/legacy"
)

// Legacy is the per-day loaders of package legacy, run on all cores.
type Legacy struct {
	// Predictors defaults to the built-in ones. Only the active ones count.
	Predictors predictor.Set
}

// Describe implements [engine.Side].
func (Legacy) Describe() engine.Description { return describeBuiltin(LegacyName, engine.ByDay) }

// legacyDay is a day's output, and its training rows if weights are wanted.
type legacyDay struct {
	output   engine.Output
	training []boatrace.TrainingRow
}

// Run implements [engine.Side]. For the weights it computes every day of the
// window, even where the job wants the tables of only some.
func (l Legacy) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	job.Input.Files = engine.Cancellable(ctx, job.Input.Files)
	predictors, err := publishing(l.Predictors, job)
	if err != nil {
		return err
	}
	days := job.Days
	if wants(job, boatrace.StageWeights) {
		days = job.Window.Days()
	}
	var training []boatrace.TrainingRow
	var unreported time.Duration // spent on days that have no output
	err = parallel.Ordered(ctx, len(days), runtime.GOMAXPROCS(0),
		func(i int) (legacyDay, error) { return computeLegacyDay(job, days[i], predictors) },
		func(i int, day legacyDay) error {
			training = append(training, day.training...)
			if len(day.output.Tables) > 0 {
				return emit(day.output)
			}
			unreported += day.output.Usage.Wall
			if job.Progress != nil && len(days) == len(job.Days) {
				job.Progress(i + 1)
			}
			return nil
		})
	if err != nil || !wants(job, boatrace.StageWeights) {
		return err
	}
	start := time.Now().Add(-unreported)
	return emit(weightsOutput(legacyWeights(predictors, training), start))
}

func computeLegacyDay(job engine.Job, day calendar.Day, predictors predictor.Set) (legacyDay, error) {
	start, repo := time.Now(), Repository(job.Input)
	if !slices.Contains(job.Days, day) {
		job.Tables = job.TablesIn(engine.Partition{Whole: true})
		if job.Sharded {
			repo = Repository(job.Input.Uncounted())
		}
	}
	stages := rowStages(job)
	if wants(job, boatrace.StageIndex) {
		stages = append(stages, boatrace.StageFeatures)
	}
	if wants(job, boatrace.StageWeights) {
		stages = append(stages, boatrace.StageTraining)
	}
	slices.Sort(stages)
	rows, err := legacy.Stages(repo, boatrace.Formulas(job.Variant), boatrace.Day(day), slices.Compact(stages)...)
	if err != nil {
		return legacyDay{}, err
	}
	output, err := dayOutput(job, rows, start, func() ([]byte, error) { return legacyIndex(repo, predictors, rows) })
	if !wants(job, boatrace.StageWeights) {
		rows.Training = nil
	}
	return legacyDay{output, rows.Training}, err
}

// Reference returns a predictor as package legacy takes it.
func Reference(p predictor.Predictor) legacy.Predictor {
	return legacy.Predictor{ID: p.ID, Components: p.Components}
}

func legacyIndex(repo boatrace.Repository, predictors predictor.Set, rows boatrace.Stages) ([]byte, error) {
	var byMode [2][]stagetext.Published
	for _, p := range predictors {
		files, err := Reference(p).Index(repo, rows.Day, rows.Features)
		if err != nil {
			return nil, err
		}
		for mode, records := range files {
			byMode[mode] = append(byMode[mode], stagetext.Published{Predictor: p.ID, Records: records})
		}
	}
	return stagetext.Stack(slices.Concat(byMode[:]...)), nil
}

// legacyWeights returns the reference's weights stage. The weights are not the
// only right ones to the last digit, so the file takes over each row of the
// other side's that [legacy.Weights.Confirms].
func legacyWeights(predictors predictor.Set, training []boatrace.TrainingRow) engine.File {
	var fitted []*legacy.Weights
	for _, p := range predictors {
		fitted = append(fitted, Reference(p).Weights(training))
	}
	accept := func(other []byte) []byte {
		// If the other text is not CSV, nothing is taken over.
		theirs, _ := csv.NewReader(bytes.NewReader(other)).ReadAll()
		var files []stagetext.Published
		for i, p := range predictors {
			records := fitted[i].Records()
			for _, offered := range stagetext.Unstack(theirs, p.ID, records[0]) {
				at := slices.IndexFunc(records, func(own []string) bool { return own[0] == offered[0] })
				if at > 0 && !slices.Equal(offered, records[at]) && fitted[i].Confirms(offered) {
					records[at] = offered
				}
			}
			files = append(files, stagetext.Published{Predictor: p.ID, Records: records})
		}
		return stagetext.Stack(files)
	}
	file := engine.Text(weightsTable, accept(nil))[0]
	file.Accept = accept
	return file
}
