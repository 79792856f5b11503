package coverage

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/predictor"
)

// AbsentTable is the warning that the optional table of course rates is absent
// though a predictor needs it.
const AbsentTable boatrace.ProblemKind = "absent-table"

// WarnAbsentMonths tells repo.Report of each family that has no file in a whole
// month that the job needs, and of the values that suffer. It opens no file,
// only the months' folders.
func (j Job) WarnAbsentMonths(repo boatrace.Repository) error {
	return j.warnOfMonths(repo, func(family boatrace.Family, month boatrace.Month) (bool, error) {
		return hasFile(repo.Files, family, month)
	})
}

// WarnAbsent is [Job.WarnAbsentMonths] for a job whose components are those of
// predictors. For them the course rates are not optional.
func (j Job) WarnAbsent(repo boatrace.Repository) error {
	if slices.Contains(j.Components, boatrace.CourseRate) {
		// Any other error is met when the table is read.
		if _, err := fs.Stat(repo.Files, boatrace.CourseRatesPath); errors.Is(err, fs.ErrNotExist) {
			repo.Report(boatrace.Problem{
				Kind: AbsentTable, File: boatrace.CourseRatesPath,
				Message: "the table is absent; this affects course: it is missing for every race",
			})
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

// hasFile reports whether the month's folder has a daily file that is not empty.
func hasFile(files fs.FS, family boatrace.Family, month boatrace.Month) (bool, error) {
	entries, err := fs.ReadDir(files, monthDir(family, month))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	for _, entry := range entries {
		if daily, _ := path.Match("[0-3][0-9].csv", entry.Name()); !daily {
			continue
		}
		info, err := entry.Info()
		if err != nil || info.Size() > 0 {
			return err == nil, err
		}
	}
	return false, nil
}
