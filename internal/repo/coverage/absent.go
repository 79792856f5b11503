package coverage

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/optimized"
)

// AbsentTable is the warning that the optional table of course rates is absent
// though a predictor needs it.
const AbsentTable boatrace.ProblemKind = "absent-table"

// WarnAbsentMonths tells repo.Report of each family that has no rows in a whole
// month that the job needs, and of the values that suffer. It is cheap: it lists
// the months' folders.
func (j Job) WarnAbsentMonths(repo boatrace.Repository) error {
	return j.warnOfMonths(repo, func(family boatrace.Family, month boatrace.Month) (bool, error) {
		return hasRows(repo.Files, family, month)
	})
}

// WarnAbsent is [Job.WarnAbsentMonths] for a job whose components are those of
// predictors. For them the course rates are not optional.
func (j Job) WarnAbsent(repo boatrace.Repository) error {
	if slices.Contains(j.Components, boatrace.CourseRate) {
		switch _, err := fs.Stat(repo.Files, boatrace.CourseRatesPath); {
		case errors.Is(err, fs.ErrNotExist):
			repo.Report(boatrace.Problem{
				Kind: AbsentTable, File: boatrace.CourseRatesPath,
				Message: "the table is absent; this affects course: it is missing for every race",
			})
		case err != nil:
			return err
		}
	}
	return j.WarnAbsentMonths(repo)
}

func (j Job) warnOfMonths(repo boatrace.Repository, present func(boatrace.Family, boatrace.Month) (bool, error)) error {
	for _, n := range j.needs() {
		var absent []boatrace.Month
		for month := range n.days.Months() {
			found, err := present(n.family, month)
			if err != nil {
				return err
			}
			if !found {
				absent = append(absent, month)
			}
		}
		if len(absent) > 0 {
			repo.Report(j.absence(n.family, absent))
		}
	}
	return nil
}

// absence describes the lack of a family in some months, oldest first.
func (j Job) absence(family boatrace.Family, months []boatrace.Month) boatrace.Problem {
	names := make([]string, len(months))
	for i, month := range months {
		names[i] = month.String()
	}
	parts := []string{"no data for " + strings.Join(names, ", ")}
	switch {
	case family == boatrace.Results:
		parts = append(parts, "this affects all weights: those races give no training rows")
	case family == boatrace.RaceCards && months[len(months)-1] >= j.Window.First.Month():
		parts = append(parts, "this affects every value: those days have no races")
	}
	if fed := j.fedBy(family); len(fed) > 0 {
		parts = append(parts, fmt.Sprintf("this affects %s: %s", predictor.Names(fed), useOf(family).harm))
	}
	return boatrace.Problem{Kind: boatrace.AbsentMonth, File: family.Dir(), Message: strings.Join(parts, "; ")}
}

// shortestRow is the bytes of a race code. A byte-order mark, line ends and a
// blank line or two come to less.
const shortestRow = 12

// hasRows reports whether any of the month's files has rows, nearly always from
// their sizes alone: files that hold only a header differ by less than a row.
func hasRows(files fs.FS, family boatrace.Family, month boatrace.Month) (bool, error) {
	entries, err := fs.ReadDir(files, monthDir(family, month))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	var (
		fullest     boatrace.Day
		least, most int64 = math.MaxInt64, 0
	)
	for _, entry := range entries {
		day, ok := dayOf(month, entry.Name())
		if !ok {
			continue
		}
		info, err := entry.Info()
		if err != nil {
			return false, err
		}
		size := info.Size()
		if size < shortestRow {
			continue
		}
		if size > most {
			fullest, most = day, size
		}
		if least = min(least, size); most-least >= shortestRow {
			return true, nil
		}
	}
	if most == 0 {
		return false, nil
	}
	return fileHasRows(files, family, fullest)
}

func fileHasRows(files fs.FS, family boatrace.Family, day boatrace.Day) (bool, error) {
	// Any formulas count the same rows, and nobody hears of the warnings.
	fc, err := optimized.NewFeatureContext(boatrace.Repository{Files: files}, boatrace.Classic, boatrace.Window{First: day, Last: day})
	if err != nil {
		return false, err
	}
	rows, err := fc.Inspect(family, day)
	if problem, ok := errors.AsType[*boatrace.Problem](err); ok && problem.Kind != boatrace.Unreadable {
		return true, nil // there is something, and it is refused if the job reads it
	}
	return rows > 0, err
}

// dayOf returns the day of a file in the month's folder.
func dayOf(month boatrace.Month, fileName string) (boatrace.Day, bool) {
	number, isCSV := strings.CutSuffix(fileName, ".csv")
	day, err := boatrace.ParseDay(month.String() + "-" + number)
	return day, isCSV && err == nil
}
