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
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/optimized"
)

// BuildOptions says how a whole day is built.
type BuildOptions struct {
	Mode Mode
	// Out, if not empty, is the path to write instead of the usual one. It is for
	// a job with one predictor.
	Out string
	// MoreDays is how many days after [Job.Day] are built too. It must be 0 with Out.
	MoreDays int
}

// Build gives each predictor's index a new row of the mode for every race of the
// day. Unless [Job.Force] is set, the rows that it does not compute stay.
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
		outcomes[i], err = j.build(p, byPredictor[i], races, options)
		if err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

func (j *Job) build(p predictor.Predictor, w weights, races []race, options BuildOptions) (Outcome, error) {
	name, columns := Path(p.ID, j.Day), header(p.Components)
	outcome := Outcome{Path: cmp.Or(options.Out, j.Locate(name)), Weights: w.name}
	s, err := j.sheetToBuildOn(name, columns, options)
	if err != nil {
		return outcome, fmt.Errorf("refusing to replace %s: %w; --force replaces it", outcome.Path, err)
	}
	j.warnOfAbsentRaces(s, races)
	scorer := j.scorer(p, w, options.Mode, races)
	rows, err := j.withoutLosses(s, p.Components, p.Components, races, func(r race) row { return scorer.row(r, nil) })
	if err != nil {
		return outcome, err
	}
	outcome.Races, outcome.Untouched = len(rows), len(rows) == 0 && len(s.rows) > 0
	if !outcome.Untouched {
		s.dropReplaced(rows)
		j.addLackingColumns(s, columns)
		s.add(columns, rows)
		outcome.content = s.bytes()
	}
	return outcome, nil
}

// sheetToBuildOn returns the day's published index, or an empty sheet if the
// build starts afresh. An error says why the file must not be replaced. One that
// cannot be read is among those, since it may hold rows that are nowhere else.
func (j *Job) sheetToBuildOn(name string, columns []string, options BuildOptions) (*sheet, error) {
	if j.Force {
		return &sheet{}, nil
	}
	if options.Out != "" && !filetree.Within(options.Out, j.Locate(name)) {
		return &sheet{}, j.checkOtherFile(columns, options)
	}
	s, err := readSheet(j.Repo.Files, name, columns)
	if errors.Is(err, fs.ErrNotExist) {
		return &sheet{}, nil
	}
	if err != nil {
		return nil, err
	}
	return s, s.checkMode(options.Mode)
}

// checkOtherFile looks at an output that is not the day's published index. It is
// replaced whole, so it must not be the index of another day or predictor.
func (j *Job) checkOtherFile(columns []string, options BuildOptions) error {
	info, err := os.Stat(options.Out)
	if err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // There is nothing to lose, and the write reports any other error.
	}
	isPublished, _ := filepath.Match("[0-3][0-9].csv", filepath.Base(options.Out))
	if isPublished && filetree.Within(options.Out, j.Locate(root)) {
		return errors.New("it is published for another day or predictor")
	}
	s, err := readSheet(osFiles{}, options.Out, columns)
	if err == nil {
		return s.checkMode(options.Mode)
	}
	problem, refused := errors.AsType[*boatrace.Problem](err)
	if options.Mode == Daily || refused && problem.Kind == boatrace.NoKeyColumn {
		return nil // The user named it to be replaced.
	}
	return err
}

// checkMode refuses a realtime build over the morning's rows, as the Python
// program does: that is usually an update whose --update-races was forgotten.
func (s *sheet) checkMode(mode Mode) error {
	if mode == Realtime && slices.ContainsFunc(s.rows, func(r row) bool { return r.mode == Daily }) {
		return errors.New("it has daily rows, to which --update-races adds")
	}
	return nil
}
