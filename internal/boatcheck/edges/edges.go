// Package edges says which edge conditions of the formulas some days' data
// meets. Agreement between two sides proves nothing about a condition that the
// data never reached.
package edges

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/optimized"
)

// Survey counts, for each condition of the stages up to last, the days that
// meet it. The days are in order.
func Survey(ctx context.Context, repo boatrace.Repository, formulas boatrace.Formulas, days []boatrace.Day, last boatrace.Stage) (found []report.Edge, err error) {
	// The survey uses code that is under test, and must not cost the verdict.
	defer func() {
		if cause := recover(); cause != nil {
			message, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
			found, err = nil, fmt.Errorf("panic: %s", message)
		}
	}()
	fc, err := optimized.NewFeatureContext(repo, formulas, boatrace.Window{First: days[0], Last: days[len(days)-1]})
	if err != nil {
		return nil, err
	}
	stages, conditions := applicable(formulas, last)
	for _, c := range conditions {
		found = append(found, report.Edge{ID: c.id, Description: c.description})
	}
	err = optimized.Walk(ctx, fc,
		func(day boatrace.Day) ([]bool, error) {
			if !slices.Contains(days, day) {
				return nil, nil
			}
			f := facts{formulas: formulas}
			if err := f.gather(fc, repo.Files, day, stages); err != nil {
				return nil, err
			}
			met := make([]bool, len(conditions))
			for i, c := range conditions {
				met[i] = c.met(&f)
			}
			return met, nil
		},
		func(day boatrace.Day, met []bool) error {
			for i := range met {
				if met[i] {
					if found[i].Days++; found[i].Days == 1 {
						found[i].FirstDay = new(calendar.Day(day))
					}
				}
			}
			return nil
		})
	if err != nil {
		return nil, err
	}
	return found, nil
}

func applicable(formulas boatrace.Formulas, last boatrace.Stage) (stages []boatrace.Stage, conditions []condition) {
	for _, part := range catalogue {
		stages = append(stages, part.stage)
		conditions = append(conditions, part.always...)
		if formulas.Weighted() {
			conditions = append(conditions, part.weighted...)
		}
		if part.stage == last {
			break
		}
	}
	return stages, conditions
}

// facts is what the conditions know of a day.
type facts struct {
	boatrace.Stages
	formulas boatrace.Formulas
	files    map[boatrace.Family]fileState
	cards    []boatrace.RaceCard
	untitled bool
	starts   []boatrace.PeriodStart
	tables   *boatrace.Tables
	placings []boatrace.Placing
}

// gather reads no more than the stages do.
func (f *facts) gather(fc *optimized.FeatureContext, files fs.FS, day boatrace.Day, stages []boatrace.Stage) error {
	var errs [5]error
	f.Stages, errs[0] = fc.Stages(day, stages...)
	f.cards, errs[1] = fc.RaceCards(day)
	families := []boatrace.Family{boatrace.RaceCards}
	if slices.Contains(stages, boatrace.StageHistory) {
		f.starts, errs[2] = fc.PeriodStarts(day)
		f.untitled = hasUntitledSession(files, f.Sessions)
		families = append(families, boatrace.MotorStats)
	}
	if slices.Contains(stages, boatrace.StageFeatures) {
		f.tables, errs[3] = fc.Tables()
		families = boatrace.Families()
	}
	if slices.Contains(stages, boatrace.StageTraining) {
		f.placings, errs[4] = fc.Placings(day)
	}
	f.files = map[boatrace.Family]fileState{}
	for _, family := range families {
		f.files[family] = stateOf(files, family.Path(day))
	}
	return errors.Join(errs[:]...)
}

// hasUntitledSession looks only at the sessions that ended last, since every
// session is among those once.
func hasUntitledSession(files fs.FS, sessions []boatrace.Session) bool {
	if len(sessions) == 0 {
		return false
	}
	newest := slices.MaxFunc(sessions, func(a, b boatrace.Session) int { return int(a.End - b.End) })
	return stateOf(files, boatrace.Titles.Path(newest.End)) != hasRows
}

type fileState int

const (
	hasRows fileState = iota
	absent
	noBytes
	headerOnly
)

func stateOf(files fs.FS, name string) fileState {
	file, err := files.Open(name)
	if err != nil {
		return absent
	}
	defer file.Close() //nolint:errcheck // only read
	records := bufio.NewScanner(file)
	records.Split(rawcsv.ScanRecords)
	for _, state := range []fileState{noBytes, headerOnly} {
		if !records.Scan() && records.Err() == nil {
			return state
		}
	}
	return hasRows
}
