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
	"github.com/boatparity/boatparity/internal/repo/problems"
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
	if options.Mode == Realtime && !options.Force {
		if err := j.guardDailyRows(name, options.Out); err != nil {
			return Outcome{}, fmt.Errorf("refusing to replace %s: %w; use --update-races to add to it, or --force", path, err)
		}
	}
	if len(races) == 0 && options.Out == "" {
		j.warnOfLostRows(name)
	}
	scorer, weightsName, err := j.scorer(p, options.Mode, races)
	if err != nil {
		return Outcome{}, err
	}
	s := sheet{columns: header(p.Components)}
	for _, r := range races {
		s.rows = append(s.rows, row{race: r.code(), mode: options.Mode, cells: scorer.cells(r, nil)})
	}
	return Outcome{Path: path, Races: len(races), Weights: weightsName, content: s.bytes()}, nil
}

// guardDailyRows returns an error if the file to be replaced has the morning's
// rows, or cannot be read to find out.
func (j *Job) guardDailyRows(name, out string) error {
	rows, err := j.oldRows(name, out)
	if slices.ContainsFunc(rows, func(r row) bool { return r.mode == Daily }) {
		return errors.New("it has daily rows")
	}
	return err
}

// warnOfLostRows tells a day without races from one whose race cards are gone,
// by the index that it had. A file that cannot be read has nothing to lose.
func (j *Job) warnOfLostRows(name string) {
	if rows, _ := j.oldRows(name, ""); len(rows) > 0 {
		j.warn(problems.NoRaces, boatrace.RaceCards.Path(j.Day), "the day has no race now, so its index loses %s", problems.Count(len(rows), "row"))
	}
}

// oldRows returns the rows of the index that is about to be replaced.
func (j *Job) oldRows(name, out string) ([]row, error) {
	files := j.Repo.Files
	if out != "" {
		if !isRegular(out) {
			return nil, nil
		}
		files, name = os.DirFS(filepath.Dir(out)), filepath.Base(out)
	}
	old, err := readSheet(files, name, header(nil))
	problem, refused := errors.AsType[*boatrace.Problem](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case out != "" && refused && problem.Kind == boatrace.NoKeyColumn: // some other file that the user chose to replace
		return nil, nil
	case err != nil:
		return nil, err
	}
	return old.rows, nil
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
