package index

import (
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// weights is a weights file and its name. If none applies, the file has no
// stadium and the name is empty.
type weights struct {
	*weightsfile.File
	name string
}

// weightsByMonth reads the weights for each month of the window, with an
// element for each predictor.
func (j *Job) weightsByMonth(window boatrace.Window) (map[boatrace.Month][]weights, error) {
	byMonth := make(map[boatrace.Month][]weights)
	for month := range window.Months() {
		if before, ok := byMonth[month-1]; ok && j.WeightsPath != "" { // WeightsPath may be a pipe: read it only once
			byMonth[month] = before
			continue
		}
		for _, p := range j.Predictors {
			w, err := j.readWeights(p, month)
			if err != nil {
				return nil, err
			}
			byMonth[month] = append(byMonth[month], w)
		}
	}
	return byMonth, nil
}

// readWeights reads [Job.WeightsPath] if that is set, and otherwise the
// predictor's newest weights that are not after the month.
func (j *Job) readWeights(p predictor.Predictor, month boatrace.Month) (weights, error) {
	files, name := fs.FS(osFiles{}), j.WeightsPath
	if name == "" {
		months, err := weightsfile.Months(j.Repo.Files, p.ID)
		if err != nil {
			return weights{}, err
		}
		months = slices.DeleteFunc(months, func(m boatrace.Month) bool { return m > month })
		if len(months) == 0 {
			j.warn(problems.NoWeights, weightsfile.Dir(p.ID), "no weights for %s or an earlier month, so the boats' cells are empty", month)
			return weights{File: &weightsfile.File{}}, nil
		}
		newest := slices.Max(months)
		files, name = j.Repo.Files, weightsfile.Path(p.ID, newest)
		if newest < month {
			j.warn(problems.StaleWeights, name, "these weights are used because %s has none: has the monthly job failed?", month)
		}
	}
	file, err := weightsfile.Read(files, name, p.Components...)
	if err != nil {
		return weights{}, fmt.Errorf("weights of %s: %w", p.ID, err)
	}
	for _, warning := range file.Warnings {
		j.Repo.Report(warning)
	}
	return weights{file, name}, nil
}

// scorer returns a scorer for the races, and warns of each of their stadiums
// that the weights lack.
func (j *Job) scorer(p predictor.Predictor, w weights, mode Mode, races []race) *scorer {
	for _, r := range races {
		if stadium := r.code().Stadium(); w.name != "" && w.Stadium(stadium) == nil {
			j.warn(problems.NoWeights, w.name, "no weights for stadium %s, so its boats' cells are empty", stadium.String()+stadium.Name())
		}
	}
	return &scorer{components: p.Components, weights: w.File, mode: mode}
}

// osFiles opens a path as the user typed it, so that messages name it that way.
type osFiles struct{}

func (osFiles) Open(path string) (fs.File, error) { return os.Open(path) }
