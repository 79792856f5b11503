package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// update is one predictor's existing index, about to get new realtime rows.
type update struct {
	predictor predictor.Predictor
	sheet     *sheet // nil if there is no file
	kept      map[boatrace.RaceCode]keptMotors
}

// Update adds or replaces the realtime rows of some races in each predictor's
// existing index. A race that is not on the day's race cards gets a warning,
// and its rows stay. It holds a lock, so that concurrent runs do not overwrite
// each other's rows.
func (j *Job) Update(ctx context.Context, codes []boatrace.RaceCode) ([]Outcome, error) {
	if err := j.checkPredictors(); err != nil {
		return nil, err
	}
	unlock, err := j.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	updates := make([]update, len(j.Predictors))
	for i, p := range j.Predictors {
		updates[i], err = j.readUpdate(p, codes)
		if err != nil {
			return nil, err
		}
	}
	races, err := j.racesToUpdate(updates, codes)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(updates))
	for i, u := range updates {
		outcomes[i], err = j.apply(u, races)
		if err != nil {
			return nil, err
		}
	}
	var batch atomicfile.Batch
	defer batch.Discard()
	if err := j.stage(&batch, outcomes); err != nil {
		return nil, err
	}
	return outcomes, j.commit(ctx, &batch)
}

func (j *Job) readUpdate(p predictor.Predictor, codes []boatrace.RaceCode) (update, error) {
	u := update{predictor: p, kept: make(map[boatrace.RaceCode]keptMotors)}
	columns := header(p.Components)
	s, err := readSheet(j.Repo.Files, Path(p.ID, j.Day), columns)
	if errors.Is(err, fs.ErrNotExist) {
		j.warn(problems.NoIndex, Path(p.ID, j.Day), "the day has no index to update: has the morning run (--mode daily) failed?")
		return u, nil
	}
	if err != nil {
		return u, err
	}
	u.sheet = s
	j.warnOfOddRows(s)
	j.addLackingColumns(s, columns)
	for _, code := range codes {
		u.kept[code] = j.motorsOfDailyRow(s, code)
	}
	return u, nil
}

func (j *Job) addLackingColumns(s *sheet, columns []string) {
	if len(s.rows) == 0 {
		s.columns = columns
	}
	for _, column := range columns {
		if !slices.Contains(s.columns, column) {
			s.columns = append(s.columns, column)
			j.Repo.Report(boatrace.Problem{
				Kind: boatrace.AbsentColumn, File: s.name, Column: column,
				Message: "the index lacks this column, so it is added at the end",
			})
		}
	}
}

func (j *Job) warnOfOddRows(s *sheet) {
	for _, r := range s.rows {
		if len(r.cells) < len(s.columns) {
			j.Repo.Report(boatrace.Problem{
				Kind: boatrace.ShortRow, File: s.name, Line: r.line,
				Message: fmt.Sprintf("the row has %d of %d cells, so the file may have been cut short", len(r.cells), len(s.columns)),
			})
		}
		if r.mode != Daily && r.mode != Realtime {
			j.Repo.Report(boatrace.Problem{
				Kind: problems.UnknownState, File: s.name, Line: r.line, Column: stateColumn,
				Message: fmt.Sprintf("%.40q is neither daily nor realtime, so the row is kept but not used", r.mode),
			})
		}
	}
}

func (j *Job) motorsOfDailyRow(s *sheet, code boatrace.RaceCode) keptMotors {
	daily := s.find(code, Daily)
	if daily == nil {
		return nil
	}
	kept := make(keptMotors)
	for boat := 1; boat <= boatrace.NumBoats; boat++ {
		column := boatColumn(boat, label(boatrace.MotorRating))
		cell := daily.cell(slices.Index(s.columns, column))
		if points, ok := rules.Number(cell); ok && !math.IsInf(points, 0) {
			kept[boatrace.Boat(boat)] = points
		} else if !rules.IsMissing(cell) {
			j.Repo.Report(boatrace.Problem{
				Kind: boatrace.NotANumber, File: s.name, Line: daily.line, Column: column,
				Message: fmt.Sprintf("%.40q is not a number, so the points are computed again", cell),
			})
		}
	}
	return kept
}

// needed returns the components that must be computed for the races. It leaves
// out the motor rating if the daily rows have it, which saves reading 90 days of
// files.
func (u update) needed(codes []boatrace.RaceCode) []boatrace.Component {
	components := slices.Clone(u.predictor.Components)
	if slices.ContainsFunc(codes, func(code boatrace.RaceCode) bool { return len(u.kept[code]) < boatrace.NumBoats }) {
		return components
	}
	return slices.DeleteFunc(components, isMotor)
}

func (j *Job) racesToUpdate(updates []update, codes []boatrace.RaceCode) ([]race, error) {
	updates = slices.DeleteFunc(slices.Clone(updates), func(u update) bool { return u.sheet == nil })
	if len(updates) == 0 {
		return nil, nil
	}
	var components []boatrace.Component
	for _, u := range updates {
		components = append(components, u.needed(codes)...)
	}
	fc, err := j.featureContext(boatrace.Window{First: j.Day, Last: j.Day}, Realtime, components)
	if err != nil {
		return nil, err
	}
	races, err := j.races(fc)
	if err != nil {
		return nil, err
	}
	for _, code := range codes {
		if !slices.ContainsFunc(races, func(r race) bool { return r.code() == code }) {
			j.warn(problems.UnknownRace, boatrace.RaceCards.Path(j.Day), "race %s is not on these race cards, so it is not updated", code)
		}
	}
	return slices.DeleteFunc(races, func(r race) bool { return !slices.Contains(codes, r.code()) }), nil
}

func (j *Job) apply(u update, races []race) (Outcome, error) {
	path := j.Locate(Path(u.predictor.ID, j.Day))
	if u.sheet == nil {
		return Outcome{Path: path, Absent: true}, nil
	}
	if len(races) == 0 {
		return Outcome{Path: path, Untouched: true}, nil
	}
	w, err := j.readWeights(u.predictor, j.Day.Month())
	if err != nil {
		return Outcome{}, err
	}
	components, scorer := u.predictor.Components, j.scorer(u.predictor, w, Realtime, races)
	// Motor points come from the daily row, so they cannot lose their inputs.
	watched := slices.DeleteFunc(slices.Clone(components), isMotor)
	rows, err := j.withoutLosses(u.sheet, components, watched, races, func(r race) row { return scorer.row(r, u.kept[r.code()]) })
	if len(rows) == 0 {
		return Outcome{Path: path, Untouched: true}, err
	}
	u.sheet.dropReplaced(rows)
	u.sheet.add(header(components), rows)
	return Outcome{Path: path, Races: len(rows), Weights: w.name, content: u.sheet.bytes()}, nil
}
