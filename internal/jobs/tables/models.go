package tables

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// trainingShare is the fraction of the races on which a [Holdout]'s model is
// fitted.
const trainingShare = 0.8

// Holdout is a test of a model that was fitted on the earliest races.
type Holdout struct {
	// Model is "daily" or "realtime".
	Model string
	// Trained and Tested count the earliest races and the rest.
	Trained, Tested int
	// Loss is the model's mean log loss on the tested races. BaseLoss is the same
	// for a baseline that always predicts each class's frequency in the trained
	// races.
	Loss, BaseLoss float64
}

// models builds [Kimarite]: two models of a race's class.
type models struct {
	Options
	samples []sample
}

func newModels(o Options) builder { return &models{Options: o} }

func (t *models) add(d *day) {
	for i := range d.results {
		if r := &d.results[i]; r.hasClass() && d.cards[r.race] != nil && t.Dates.contain(r.date) {
			t.samples = append(t.samples, d.sampleOf(r))
		}
	}
}

func (t *models) finish(ctx context.Context, _ boatrace.Repository, out *Output) error {
	if len(t.samples) == 0 {
		return noResultWith("a winner, a technique and a race card", t.Dates)
	}
	daily, realtime := dailyFeatures(), realtimeFeatures()
	f := &fitter{matrix: make([]float64, len(t.samples)*len(realtime))}
	for _, kind := range []struct {
		name, path string
		features   []feature
	}{{"daily", dailyModelPath, daily}, {"realtime", realtimeModelPath, realtime}} {
		m, err := f.fit(ctx, kind.features, t.samples)
		if err != nil {
			return err
		}
		out.Files = append(out.Files, File{kind.path, m.sheet(), len(t.samples)})
		if t.Report {
			holdout, err := f.test(ctx, kind.features, t.samples)
			if err != nil {
				return fmt.Errorf("%s, on the earliest races: %w", optionReport, err)
			}
			holdout.Model = kind.name
			out.Holdouts = append(out.Holdouts, holdout)
		}
	}
	return nil
}

// test fits a model, medians and scales included, on the earliest samples, and
// scores it on the rest.
func (f *fitter) test(ctx context.Context, features []feature, samples []sample) (Holdout, error) {
	samples = slices.Clone(samples)
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.date, b.date) })
	cut := int(trainingShare * float64(len(samples)))
	trained, tested := samples[:cut], samples[cut:]
	m, err := f.fit(ctx, features, trained)
	if err != nil {
		return Holdout{}, err
	}
	holdout, counts := Holdout{Trained: len(trained), Tested: len(tested)}, countClasses(trained)
	for i := range tested {
		s := &tested[i]
		holdout.Loss -= logChance(m.chances(s)[s.class]) / float64(len(tested))
		holdout.BaseLoss -= logChance(float64(counts[s.class])/float64(len(trained))) / float64(len(tested))
	}
	return holdout, nil
}
