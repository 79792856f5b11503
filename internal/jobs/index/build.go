package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/optimized"
)

// BuildOptions says how a whole day is built.
type BuildOptions struct {
	Mode Mode
	// Force lets a realtime build replace a file that has daily rows.
	Force bool
	// Out, if not empty, is the path to write instead of the usual one. It is for
	// a job with one predictor.
	Out string
	// MoreDays is how many days after [Job.Day] are built too. It must be 0 with Out.
	MoreDays int
}

// Build replaces each predictor's index with a row for every race of the day.
// Several days are staged on disk one by one, so that memory does not grow with
// them, and swapped in together.
func (j *Job) Build(ctx context.Context, options BuildOptions) ([]Outcome, error) {
	if err := j.checkPredictors(); err != nil {
		return nil, err
	}
	window := boatrace.Window{First: j.Day, Last: j.Day + boatrace.Day(options.MoreDays)}
	fc, err := j.featureContext(window, options.Mode, j.knownIn(options.Mode))
	if err != nil {
		return nil, err
	}
	unlock, err := j.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	byMonth, err := j.weightsByMonth(window)
	if err != nil {
		return nil, err
	}

	var all []Outcome
	var batch atomicfile.Batch
	defer batch.Discard()
	err = optimized.Walk(ctx, fc,
		func(day boatrace.Day) ([]Outcome, error) {
			dayJob := *j
			dayJob.Day = day
			return dayJob.buildDay(fc, byMonth[day.Month()], options)
		},
		func(_ boatrace.Day, outcomes []Outcome) error {
			err := j.stage(&batch, outcomes)
			all = append(all, outcomes...)
			return err
		})
	if err != nil {
		return nil, err
	}
	return all, j.commit(ctx, &batch)
}

// knownIn returns the predictors' components that can be known in the mode.
func (j *Job) knownIn(mode Mode) []boatrace.Component {
	return slices.DeleteFunc(j.Predictors.Components(), func(c boatrace.Component) bool { return !mode.knows(c) })
}

func (j *Job) buildDay(fc *optimized.FeatureContext, byPredictor []weights, options BuildOptions) ([]Outcome, error) {
	races, err := j.races(fc)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(j.Predictors))
	for i, p := range j.Predictors {
		if outcomes[i], err = j.build(p, byPredictor[i], races, options); err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

func (j *Job) build(p predictor.Predictor, w weights, races []race, options BuildOptions) (Outcome, error) {
	name := Path(p.ID, j.Day)
	path := cmp.Or(options.Out, j.Locate(name))
	// An error in reading the old file is ignored, except in a realtime build,
	// which must not overwrite daily rows.
	old, err := j.oldSheet(name, options.Out, header(p.Components))
	if options.Mode == Realtime && !options.Force {
		if slices.ContainsFunc(old.rows, func(r row) bool { return r.mode == Daily }) {
			err = errors.New("it has daily rows")
		}
		if err != nil {
			return Outcome{}, fmt.Errorf("refusing to replace %s: %w; use --update-races to add to it, or --force", path, err)
		}
	}
	if options.Out != "" { // Out may hold another day's index: do not compare with it
		old = &sheet{}
	}
	content, err := j.content(p, w, options.Mode, races, old)
	return Outcome{Path: path, Races: len(races), Weights: w.name, content: content}, err
}

// content returns a predictor's new file, and warns of races and values that
// the old file has and the new one lacks.
func (j *Job) content(p predictor.Predictor, w weights, mode Mode, races []race, old *sheet) ([]byte, error) {
	j.warnOfLostRaces(old, races)
	scorer := j.scorer(p, w, mode, races)
	s := sheet{columns: header(p.Components)}
	for _, r := range races {
		cells := scorer.cells(r, nil)
		if mode == Realtime {
			if err := j.warnOfLostValues(old, p.Components, r, cells); err != nil {
				return nil, err
			}
		}
		s.rows = append(s.rows, row{race: r.code(), mode: mode, cells: cells})
	}
	return s.bytes(), nil
}

// oldSheet returns the index that is about to be replaced. The sheet is empty,
// not nil, if there is none or it cannot be read.
func (j *Job) oldSheet(name, out string, columns []string) (*sheet, error) {
	files := j.Repo.Files
	if out != "" {
		if !isRegular(out) {
			return &sheet{}, nil
		}
		files, name = osFiles{}, out
	}
	old, err := readSheet(files, name, columns)
	problem, refused := errors.AsType[*boatrace.Problem](err)
	isOtherFile := out != "" && refused && problem.Kind == boatrace.NoKeyColumn // not an index, but the user named it to be replaced
	if isOtherFile || errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return cmp.Or(old, &sheet{}), err
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
