package index

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/optimized"
)

// Job writes a day's index for some predictors, from one pass over the files.
// No file is replaced until all of them are ready.
type Job struct {
	Repo       boatrace.Repository // its Report must be set
	Formulas   boatrace.Formulas
	Day        boatrace.Day
	Predictors predictor.Set
	// WeightsPath, if not empty, names a weights file to use instead of the
	// published ones. It is a path of the operating system.
	WeightsPath string
	// Force lets the job drop published rows, and values whose inputs are gone.
	Force bool
	// Locate returns the operating system's path of a name in the repository.
	Locate func(name string) string
	// Veto is called before anything is written. If it returns an error, no file
	// is replaced. Once it has returned an error, every later call must too.
	Veto func() error
}

// Outcome is what a job did to one predictor's index.
type Outcome struct {
	Path string
	// Absent says that there was no file to update, so nothing was done.
	Absent bool
	// Untouched says that no row was to be replaced, so the file was left alone.
	Untouched bool
	// Races counts the rows that were added or replaced.
	Races int
	// Weights names the weights file that applied, if any did.
	Weights string

	content []byte // nil if the file is to be left alone
}

func (j *Job) checkPredictors() error {
	for _, p := range j.Predictors {
		if err := cmp.Or(p.Check(j.Formulas), checkLabels(p)); err != nil {
			return err
		}
	}
	return nil
}

// featureContext returns a context that computes the components for the window,
// and warns of absent inputs.
func (j *Job) featureContext(window boatrace.Window, mode Mode, components []boatrace.Component) (*optimized.FeatureContext, error) {
	fc, err := optimized.NewFeatureContext(j.Repo, j.Formulas, window, optimized.WithComponents(components...))
	if err != nil {
		return nil, err
	}
	return fc, coverage.Job{Window: window, Components: components, Morning: mode == Daily}.WarnAbsent(j.Repo)
}

// races returns the day's distinct races, in code order.
func (j *Job) races(fc *optimized.FeatureContext) ([]race, error) {
	features, err := fc.Features(j.Day)
	races := slices.Collect(slices.Chunk(race(features), boatrace.NumBoats))
	slices.SortStableFunc(races, func(a, b race) int { return cmp.Compare(a.code(), b.code()) })
	return slices.CompactFunc(races, func(a, b race) bool { return a.code() == b.code() }), err
}

func (j *Job) warn(kind boatrace.ProblemKind, file, format string, args ...any) {
	j.Repo.Report(boatrace.Problem{Kind: kind, File: file, Message: fmt.Sprintf(format, args...)})
}

// lock stops other runs from writing any index of the checkout. One lock covers
// all predictors, because a single lock cannot deadlock, and the parent folder
// exists even when a predictor's does not.
func (j *Job) lock(ctx context.Context) (unlock func(), err error) {
	return atomicfile.Lock(ctx, j.Locate(root))
}

// stage moves the outcomes' content into the batch. If Veto returns an error,
// it discards the content without failing, so that the job goes on to report
// all its warnings.
func (j *Job) stage(batch *atomicfile.Batch, outcomes []Outcome) error {
	for i, outcome := range outcomes {
		outcomes[i].content = nil
		if outcome.content == nil || j.Veto() != nil {
			continue
		}
		if err := batch.Stage(outcome.Path, outcome.content); err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) commit(ctx context.Context, batch *atomicfile.Batch) error {
	if err := cmp.Or(ctx.Err(), j.Veto()); err != nil {
		return err
	}
	return batch.Commit()
}
