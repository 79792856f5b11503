package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/predictor"
)

// BuildOptions says how a whole day is built.
type BuildOptions struct {
	Mode Mode
	// Force lets a realtime build replace a file that has daily rows.
	Force bool
	// Out, if not empty, is written in place of the one predictor's usual file.
	Out string
}

// Build replaces each predictor's index with a row for every race of the day.
func (j *Job) Build(ctx context.Context, options BuildOptions) ([]Outcome, error) {
	if err := j.checkPredictors(); err != nil {
		return nil, err
	}
	components := slices.DeleteFunc(j.Predictors.Components(), func(c boatrace.Component) bool { return !options.Mode.knows(c) })
	races, err := j.races(options.Mode, components)
	if err != nil {
		return nil, err
	}
	unlock, err := j.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	outcomes := make([]Outcome, len(j.Predictors))
	for i, p := range j.Predictors {
		if outcomes[i], err = j.build(p, races, options); err != nil {
			return nil, err
		}
	}
	return outcomes, j.publish(ctx, outcomes)
}

func (j *Job) build(p predictor.Predictor, races []race, options BuildOptions) (Outcome, error) {
	name := Path(p.ID, j.Day)
	path := cmp.Or(options.Out, j.Locate(name))
	// An old file that cannot be read matters only if it may have daily rows to keep.
	old, err := j.oldSheet(name, options.Out, header(p.Components))
	if options.Mode == Realtime && !options.Force {
		if slices.ContainsFunc(old.rows, func(r row) bool { return r.mode == Daily }) {
			err = errors.New("it has daily rows")
		}
		if err != nil {
			return Outcome{}, fmt.Errorf("refusing to replace %s: %w; use --update-races to add to it, or --force", path, err)
		}
	}
	if options.Out != "" { // it may hold another day's index
		old = &sheet{}
	}
	j.warnOfLostRaces(old, races)
	scorer, weightsName, err := j.scorer(p, options.Mode, races)
	if err != nil {
		return Outcome{}, err
	}
	s := sheet{columns: header(p.Components)}
	for _, r := range races {
		cells := scorer.cells(r, nil)
		if options.Mode == Realtime {
			if err := j.warnOfLostValues(old, p.Components, r, cells); err != nil {
				return Outcome{}, err
			}
		}
		s.rows = append(s.rows, row{race: r.code(), mode: options.Mode, cells: cells})
	}
	return Outcome{Path: path, Races: len(races), Weights: weightsName, content: s.bytes()}, nil
}

// oldSheet returns the index that is about to be replaced. The sheet is empty,
// not nil, if there is none or it cannot be read.
func (j *Job) oldSheet(name, out string, columns []string) (*sheet, error) {
	files := j.Repo.Files
	if out != "" {
		if !isRegular(out) {
			return &sheet{}, nil
		}
		files, name = os.DirFS(filepath.Dir(out)), filepath.Base(out)
	}
	old, err := readSheet(files, name, columns)
	problem, refused := errors.AsType[*boatrace.Problem](err)
	isOtherFile := out != "" && refused && problem.Kind == boatrace.NoKeyColumn // the user chose to replace it
	if isOtherFile || errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return cmp.Or(old, &sheet{}), err
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
