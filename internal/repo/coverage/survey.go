package coverage

import (
	"context"
	"errors"
	"io/fs"
	"runtime"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/optimized"
)

// NoRaces is the problem of a window or a day that should have races and has none.
const NoRaces boatrace.ProblemKind = "no-races"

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
	Coverage []FamilyCoverage   `json:"coverage"`
	Problems []boatrace.Problem `json:"problems"`
}

// FamilyCoverage is a family's months, look-back included.
type FamilyCoverage struct {
	Family boatrace.Family `json:"family"`
	Months []MonthCoverage `json:"months"`
}

// MonthCoverage counts what a family has on the days of a month that are needed.
type MonthCoverage struct {
	Month        boatrace.Month `json:"month"`
	LookBack     bool           `json:"look_back"` // the month ends before the window
	DaysNeeded   int            `json:"days_needed"`
	DaysWithRows int            `json:"days_with_rows"`
	DaysRefused  int            `json:"days_refused"`
	Rows         int            `json:"rows"`
}

// survey is a report in the making.
type survey struct {
	job      Job
	repo     boatrace.Repository
	features *optimized.FeatureContext
	coverage []FamilyCoverage
	hasRaces bool
}

// Check reads every file that the window's training rows can depend on, and the
// weights of its months, and reports all their problems. An error means that it
// could not check.
func Check(ctx context.Context, files fs.FS, formulas boatrace.Formulas, window boatrace.Window) (*Report, error) {
	var found problems.Collector
	repo := boatrace.Repository{Files: files, Report: found.Report}
	fc, err := optimized.NewFeatureContext(repo, formulas, window)
	if err != nil {
		return nil, err
	}
	if _, err := fc.Tables(); unlessRefusal(err) != nil {
		return nil, err
	}
	s := &survey{job: Training(window, formulas.Components()), repo: repo, features: fc}
	for _, n := range s.job.needs() {
		if err := s.readFamily(ctx, n); err != nil {
			return nil, err
		}
	}
	s.readWeights()
	if err := s.job.warnOfMonths(s.repo, s.present); err != nil {
		return nil, err
	}
	if !s.hasRaces {
		found.Report(boatrace.Problem{Kind: NoRaces, File: boatrace.RaceCards.Dir(), Message: "no race in " + window.String()})
	}

	report := &Report{Version: reportVersion, Window: window, Formulas: formulas, Coverage: s.coverage}
	report.Problems = append([]boatrace.Problem{}, found.All()...) // a list in JSON, also when empty
	report.Clean = len(report.Problems) == 0
	for _, p := range report.Problems {
		if p.Kind.IsError() {
			report.Errors += 1 + p.More
		} else {
			report.Warnings += 1 + p.More
		}
	}
	return report, nil
}

// readWeights reads what was published in the window's months, which the monthly
// job reviews against and exports.
func (s *survey) readWeights() {
	report := func(err error) {
		// The only other error is that a month has no file.
		if problem, refused := errors.AsType[*boatrace.Problem](err); refused {
			s.repo.Report(*problem)
		}
	}
	ids, err := weights.Predictors(s.repo.Files)
	report(err)
	for _, id := range ids {
		for month := range s.job.Window.Months() {
			file, err := weights.Read(s.repo.Files, weights.Path(id, month))
			if err != nil {
				report(err)
				continue
			}
			for _, warning := range file.Skipped {
				s.repo.Report(warning)
			}
		}
	}
}

// unlessRefusal drops the error of a refused file, which has been reported.
func unlessRefusal(err error) error {
	if _, refused := errors.AsType[*boatrace.Problem](err); refused {
		return nil
	}
	return err
}

func (s *survey) readFamily(ctx context.Context, n need) error {
	type file struct {
		rows    int
		refused bool
	}
	family := FamilyCoverage{Family: n.family}
	for month := range n.days.Months() {
		family.Months = append(family.Months, MonthCoverage{Month: month, LookBack: month < s.job.Window.First.Month()})
	}
	s.coverage = append(s.coverage, family)
	return parallel.Ordered(ctx, n.days.Len(), runtime.GOMAXPROCS(0),
		func(i int) (file, error) {
			rows, err := s.features.Inspect(n.family, n.days.First+boatrace.Day(i))
			return file{rows: rows, refused: err != nil}, unlessRefusal(err)
		},
		func(i int, f file) error {
			day := n.days.First + boatrace.Day(i)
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
			s.hasRaces = s.hasRaces || (n.family == boatrace.RaceCards && s.job.Window.Contains(day))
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

// present reports whether a month has data, if only on days that are not needed.
func (s *survey) present(family boatrace.Family, month boatrace.Month) (bool, error) {
	i := slices.IndexFunc(s.coverage, func(f FamilyCoverage) bool { return f.Family == family })
	counts := s.coverage[i].month(month)
	found := counts.DaysWithRows+counts.DaysRefused > 0
	if found || counts.DaysNeeded == month.Window().Len() {
		return found, nil
	}
	return hasRows(s.repo.Files, family, month)
}
