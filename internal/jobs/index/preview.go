package index

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
	"github.com/boatparity/boatparity/optimized"
)

// Preview returns each predictor's file as Build would write it, and writes
// nothing. It computes the index stage of a parity check, so a predictor
// without weights gets [weightsfile.StandIn], and only problems in the
// features' inputs are reported.
func (j Job) Preview(mode Mode) (files [][]byte, err error) {
	if err := j.checkPredictors(); err != nil {
		return nil, err
	}
	fc, err := optimized.NewFeatureContext(j.Repo, j.Formulas, boatrace.Window{First: j.Day, Last: j.Day}, optimized.WithComponents(j.knownIn(mode)...))
	if err != nil {
		return nil, err
	}
	races, err := j.races(fc)
	if err != nil {
		return nil, err
	}
	j.Repo.Report = func(boatrace.Problem) {}
	// The stage must not depend on the index that is published.
	j.Force, j.Locate = true, func(name string) string { return name }
	for _, p := range j.Predictors {
		w, err := j.readWeights(p, j.Day.Month())
		if err != nil {
			return nil, err
		}
		if w.name == "" {
			w.File = weightsfile.StandIn(p.Components)
		}
		outcome, err := j.build(p, w, races, BuildOptions{Mode: mode})
		if err != nil {
			return nil, err
		}
		files = append(files, outcome.content)
	}
	return files, nil
}
