// Package check reads every input of a window, and reports all their problems
// and which days have rows. It is the work of "boatindex check".
package check

import (
	"context"
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"sync"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/jobs/tables"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/repo/racedays"
	"github.com/boatparity/boatparity/internal/shared/statics"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
	"github.com/boatparity/boatparity/optimized"
)

// reportVersion is the version of a report's JSON.
const reportVersion = 1

// Report is what reading all of a window's inputs found.
type Report struct {
	Version  int                `json:"version"`
	Window   boatrace.Window    `json:"window"`
	Formulas boatrace.Formulas  `json:"formulas"`
	Clean    bool               `json:"clean"`
	Errors   int                `json:"errors"`
	Warnings int                `json:"warnings"`
	Allowed  int                `json:"allowed,omitempty"` // warnings that are not counted in Warnings
	Coverage []FamilyCoverage   `json:"coverage"`
	Problems []boatrace.Problem `json:"problems"`

	allowances problems.Allowances
}

// FamilyCoverage is a family's coverage in each needed month, including the
// look-back.
type FamilyCoverage struct {
	Family boatrace.Family `json:"family"`
	Months []MonthCoverage `json:"months"`
}

// MonthCoverage counts a family's files and rows on the needed days of one
// month.
type MonthCoverage struct {
	Month        boatrace.Month `json:"month"`
	LookBack     bool           `json:"look_back"` // the month ends before the window
	DaysNeeded   int            `json:"days_needed"`
	DaysWithRows int            `json:"days_with_rows"`
	DaysRefused  int            `json:"days_refused"`
	Rows         int            `json:"rows"`
}

// survey holds what a check has found so far.
type survey struct {
	job      coverage.Job
	repo     boatrace.Repository
	features *optimized.FeatureContext
	coverage []FamilyCoverage
	hasRaces bool
}

// Options are the choices of a check, besides its window.
type Options struct {
	// Tables adds the files of the monthly tables, which cover every date.
	Tables  bool
	Allowed problems.Allowances
}

// Run reads every file that the window's training rows can depend on, and the
// weights of its months, and reports all their problems. An error means that it
// could not check.
func Run(ctx context.Context, files fs.FS, formulas boatrace.Formulas, window boatrace.Window, options Options) (*Report, error) {
	var found problems.Collector
	repo := boatrace.Repository{Files: files, Report: found.Report}
	fc, err := optimized.NewFeatureContext(repo, formulas, window)
	if err != nil {
		return nil, err
	}
	staticTables, err := fc.Tables()
	if unlessRefusal(err) != nil {
		return nil, err
	}
	s := &survey{job: coverage.Training(window, formulas.Components()), repo: repo, features: fc}
	for _, n := range s.job.Needs() {
		if err := s.readFamily(ctx, n); err != nil {
			return nil, err
		}
		if err := s.warnOfAbsentMonths(s.coverage[len(s.coverage)-1]); err != nil {
			return nil, err
		}
	}
	s.readWeights()
	if staticTables != nil {
		s.warnOfAbsentRows(staticTables)
	}
	if options.Tables {
		if err := tables.Inspect(ctx, repo); err != nil {
			return nil, err
		}
	}
	if !s.hasRaces {
		found.Report(boatrace.Problem{Kind: problems.NoRaces, File: boatrace.RaceCards.Dir(), Message: "no race in " + window.String()})
	}

	report := &Report{Version: reportVersion, Window: window, Formulas: formulas, Coverage: s.coverage, allowances: options.Allowed}
	report.Problems = append([]boatrace.Problem{}, found.All()...) // never nil, so that JSON gets [] and not null
	for _, group := range problems.ByKind(report.Problems, options.Allowed) {
		switch {
		case group.Kind.IsError():
			report.Errors += group.Count
		case group.Allowed:
			report.Allowed += group.Count
		default:
			report.Warnings += group.Count
		}
	}
	report.Clean = report.Errors+report.Warnings == 0
	return report, nil
}

// readWeights reports the problems in the published weights of the window's
// months. The monthly job reads those files for its review and its export.
func (s *survey) readWeights() {
	report := func(err error) {
		// Any other error only means that a month has no file, which is no problem.
		if problem, refused := errors.AsType[*boatrace.Problem](err); refused {
			s.repo.Report(*problem)
		}
	}
	ids, err := weightsfile.Predictors(s.repo.Files)
	report(err)
	for _, id := range ids {
		for month := range s.job.Window.Months() {
			file, err := weightsfile.ReadWhole(s.repo.Files, weightsfile.Path(id, month))
			if err != nil {
				report(err)
				continue
			}
			for _, warning := range file.Warnings {
				s.repo.Report(warning)
			}
		}
	}
}

// unlessRefusal returns err, or nil if it only says that a file was refused.
// That has already been reported as a problem.
func unlessRefusal(err error) error {
	if _, refused := errors.AsType[*boatrace.Problem](err); refused {
		return nil
	}
	return err
}

func (s *survey) readFamily(ctx context.Context, n coverage.Need) error {
	type file struct {
		rows    int
		refused bool
	}
	family := FamilyCoverage{Family: n.Family}
	for month := range n.Days.Months() {
		family.Months = append(family.Months, MonthCoverage{Month: month, LookBack: month < s.job.Window.First.Month()})
	}
	s.coverage = append(s.coverage, family)
	return parallel.Ordered(ctx, n.Days.Len(), runtime.GOMAXPROCS(0),
		func(i int) (file, error) {
			rows, err := s.features.Inspect(n.Family, n.Days.First+boatrace.Day(i))
			return file{rows: rows, refused: err != nil}, unlessRefusal(err)
		},
		func(i int, f file) error {
			day := n.Days.First + boatrace.Day(i)
			month := family.month(day.Month())
			month.DaysNeeded++
			switch {
			case f.refused:
				month.DaysRefused++
			case f.rows > 0:
				month.DaysWithRows++
				month.Rows += f.rows
			default:
				return nil
			}
			s.hasRaces = s.hasRaces || (n.Family == boatrace.RaceCards && s.job.Window.Contains(day))
			return nil
		})
}

// month returns the coverage of a month, or nil if the month is not needed.
func (f FamilyCoverage) month(month boatrace.Month) *MonthCoverage {
	i := int(month - f.Months[0].Month)
	if i < 0 || i >= len(f.Months) {
		return nil
	}
	return &f.Months[i]
}

// warnOfAbsentMonths warns of the months in which a family has no rows at all.
// It also looks at the month's days that the window does not need.
func (s *survey) warnOfAbsentMonths(family FamilyCoverage) (err error) {
	var absent []boatrace.Month
	for _, month := range family.Months {
		found := month.DaysWithRows+month.DaysRefused > 0
		if !found && month.DaysNeeded < month.Month.Window().Len() {
			found, err = coverage.HasRows(s.repo.Files, family.Family, month.Month)
			if err != nil {
				return err
			}
		}
		if !found {
			absent = append(absent, month.Month)
		}
	}
	if len(absent) > 0 {
		s.repo.Report(s.job.Absence(family.Family, absent))
	}
	return nil
}

// warnOfAbsentRows warns of each static table that lacks a stadium with a race.
// It reads a day's race cards again only if some table is incomplete.
func (s *survey) warnOfAbsentRows(staticTables *boatrace.Tables) {
	for day := range s.job.Window.Days() {
		races := sync.OnceValue(func() []boatrace.RaceCode {
			codes, _ := racedays.Codes(s.repo.Files, boatrace.RaceCards, day) // readFamily has reported any error
			return codes
		})
		for stadium := range boatrace.Stadiums() {
			for _, warning := range statics.AbsentRows(staticTables, s.job.Components, stadium, day.Season()) {
				if slices.ContainsFunc(races(), func(race boatrace.RaceCode) bool { return race.Stadium() == stadium }) {
					s.repo.Report(warning)
				}
			}
		}
	}
}
