package export

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// weightRow is one component of one stadium's fit.
type weightRow struct {
	month     boatrace.Month
	predictor string
	fit       *weightsfile.Fit
	component boatrace.Component
	weightsfile.Term
}

func weightColumns() []column[weightRow] {
	return []column[weightRow]{
		dateColumn(targetMonth, func(r *weightRow) boatrace.Day { return r.month.First() }),
		textColumn("predictor", func(r *weightRow) string { return r.predictor }),
		intColumn("stadium", func(r *weightRow) int { return int(r.fit.Stadium) }),
		textColumn("component", func(r *weightRow) string { return r.component.String() }),
		floatColumn("weight", func(r *weightRow) float64 { return r.Weight }),
		floatColumn("mu", func(r *weightRow) float64 { return r.Mu }),
		floatColumn("sigma", func(r *weightRow) float64 { return r.Sigma }),
		intColumn("n_samples", func(r *weightRow) int { return r.fit.Samples }),
		floatColumn("mu_y", func(r *weightRow) float64 { return r.fit.MuY }),
		floatColumn("sigma_y", func(r *weightRow) float64 { return r.fit.SigmaY }),
		floatColumn("mse", func(r *weightRow) float64 { return r.fit.MSE }),
		floatColumn("r2", func(r *weightRow) float64 { return r.fit.R2 }),
		boolColumn("fallback", func(r *weightRow) bool { return r.fit.Fallback }),
	}
}

// ReadWeights returns the month's weights of every predictor that has a folder
// in the checkout, even one that this binary does not know. A predictor's entry
// in fresh, which may be nil, is used instead of its file. repo.Report must be
// set.
func ReadWeights(repo boatrace.Repository, month boatrace.Month, fresh map[string]*weightsfile.File) (Partition, error) {
	ids, err := weightsfile.Predictors(repo.Files)
	if err != nil {
		return Partition{}, err
	}
	all := map[string]*weightsfile.File{}
	maps.Copy(all, fresh)
	for _, id := range ids {
		if all[id] != nil {
			continue
		}
		file, err := weightsfile.ReadWhole(repo.Files, weightsfile.Path(id, month))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return Partition{}, err
		}
		for _, warning := range file.Warnings {
			repo.Report(warning)
		}
		all[id] = file
	}
	return encode(Key{Weights, month}, weightColumns(), weightRows(month, all))
}

func weightRows(month boatrace.Month, byPredictor map[string]*weightsfile.File) []weightRow {
	var rows []weightRow
	for _, id := range slices.Sorted(maps.Keys(byPredictor)) {
		file := byPredictor[id]
		for i := range file.Fits {
			for j, term := range file.Fits[i].Terms {
				rows = append(rows, weightRow{month, id, &file.Fits[i], file.Components[j], term})
			}
		}
	}
	return rows
}
