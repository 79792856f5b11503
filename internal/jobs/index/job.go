package index

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
	"github.com/boatparity/boatparity/optimized"
)

// Job writes a day's index for some predictors, from one pass over the files.
// No file is replaced until all of them are ready.
type Job struct {
	Repo       boatrace.Repository // its Report must be set
	Formulas   boatrace.Formulas
	Day        boatrace.Day
	Predictors predictor.Set
	// Locate returns the operating system's path of a name in the repository.
	Locate func(name string) string
	// Veto is called after reading and before writing. If it returns an error, no
	// file is written.
	Veto func() error
}

// Outcome is what a job did to one predictor's index.
type Outcome struct {
	Path string
	// Absent says that there was no file to update, so nothing was done.
	Absent bool
	// Races counts the rows that were computed.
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

// races computes the components for the day's distinct races, in code order.
func (j *Job) races(mode Mode, components []boatrace.Component) ([]race, error) {
	window := boatrace.Window{First: j.Day, Last: j.Day}
	fc, err := optimized.NewFeatureContext(j.Repo, j.Formulas, window, optimized.WithComponents(components...))
	if err != nil {
		return nil, err
	}
	features, err := fc.Features(j.Day)
	if err != nil {
		return nil, err
	}
	needs := coverage.Job{Window: window, Components: components, Morning: mode == Daily}
	if err := needs.WarnAbsent(j.Repo); err != nil {
		return nil, err
	}
	races := slices.Collect(slices.Chunk(race(features), boatrace.NumBoats))
	slices.SortStableFunc(races, func(a, b race) int { return cmp.Compare(a.code(), b.code()) })
	return slices.CompactFunc(races, func(a, b race) bool { return a.code() == b.code() }), nil
}

// scorer reads the predictor's newest weights that are not after the day's
// month, and warns of the races to which none apply. It also returns their name.
func (j *Job) scorer(p predictor.Predictor, mode Mode, races []race) (*scorer, string, error) {
	s := &scorer{components: p.Components, weights: &weightsfile.File{}, mode: mode}
	months, err := weightsfile.Months(j.Repo.Files, p.ID)
	if err != nil {
		return nil, "", err
	}
	months = slices.DeleteFunc(months, func(m boatrace.Month) bool { return m > j.Day.Month() })
	if len(months) == 0 {
		j.warn(problems.NoWeights, weightsfile.Dir(p.ID), "no weights for %s or an earlier month, so the boats' cells are empty", j.Day.Month())
		return s, "", nil
	}
	newest := slices.Max(months)
	name := weightsfile.Path(p.ID, newest)
	if newest < j.Day.Month() {
		j.warn(problems.StaleWeights, name, "these weights are used because %s has none: has the monthly job failed?", j.Day.Month())
	}
	if s.weights, err = weightsfile.Read(j.Repo.Files, name, p.Components...); err != nil {
		return nil, "", err
	}
	for _, warning := range s.weights.Warnings {
		j.Repo.Report(warning)
	}
	for _, r := range races {
		if stadium := r.code().Stadium(); s.weights.Stadium(stadium) == nil {
			j.warn(problems.NoWeights, name, "no weights for stadium %s, so its boats' cells are empty", stadium.String()+stadium.Name())
		}
	}
	return s, name, nil
}

func (j *Job) warn(kind boatrace.ProblemKind, file, format string, args ...any) {
	j.Repo.Report(boatrace.Problem{Kind: kind, File: file, Message: fmt.Sprintf(format, args...)})
}

// lock keeps other runs from writing any index of the checkout. There is one
// lock for all predictors, because that cannot deadlock and its folder always
// exists.
func (j *Job) lock(ctx context.Context) (unlock func(), err error) {
	return atomicfile.Lock(ctx, j.Locate(root))
}

func (j *Job) publish(ctx context.Context, outcomes []Outcome) error {
	if err := cmp.Or(ctx.Err(), j.Veto()); err != nil {
		return err
	}
	var batch atomicfile.Batch
	defer batch.Discard()
	for _, outcome := range outcomes {
		if outcome.content == nil {
			continue
		}
		if err := batch.Stage(outcome.Path, outcome.content); err != nil {
			return err
		}
	}
	return batch.Commit()
}
