package coverage

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/repo/racedays"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// WarnAbsentMonths warns of each family that has no rows in a whole month that
// the job needs, and names the values affected. It is cheap, because it only
// lists the months' folders.
func (j Job) WarnAbsentMonths(repo boatrace.Repository) error {
	for _, n := range j.Needs() {
		var absent []boatrace.Month
		for month := range n.Days.Months() {
			found, err := HasRows(repo.Files, n.Family, month)
			if err != nil {
				return err
			}
			if !found {
				absent = append(absent, month)
			}
		}
		if len(absent) > 0 {
			repo.Report(j.Absence(n.Family, absent))
		}
	}
	return nil
}

// WarnAbsent is [Job.WarnAbsentMonths], and also warns if the job uses the
// course rates and that table is absent. Weights and indexes need the table;
// exports do not.
func (j Job) WarnAbsent(repo boatrace.Repository) error {
	if slices.Contains(j.Components, boatrace.CourseRate) {
		switch _, err := fs.Stat(repo.Files, boatrace.CourseRatesPath); {
		case errors.Is(err, fs.ErrNotExist):
			repo.Report(boatrace.Problem{
				Kind: problems.AbsentTable, File: boatrace.CourseRatesPath,
				Message: "the table is absent; this affects course: it is missing for every race",
			})
		case err != nil:
			return err
		}
	}
	return j.WarnAbsentMonths(repo)
}

// Absence returns the warning that a family has no rows in these months, which
// are in order.
func (j Job) Absence(family boatrace.Family, months []boatrace.Month) boatrace.Problem {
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

// shortestRow is the length of a race code, and so the fewest bytes that a row
// adds to a file. A byte-order mark, CRLF line ends and a blank line or two add
// less.
const shortestRow = 12

// HasRows reports whether any of the month's files has rows. It usually needs
// only their sizes: if two differ by shortestRow or more, the larger must have
// a row. Otherwise it reads the largest.
func HasRows(files fs.FS, family boatrace.Family, month boatrace.Month) (bool, error) {
	dir := monthDir(family, month)
	entries, err := fs.ReadDir(files, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	var (
		fullest     boatrace.Day
		least, most int64 = math.MaxInt64, 0
	)
	for _, entry := range entries {
		day, ok := racedays.DayOf(family, dir+"/"+entry.Name())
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
		least = min(least, size)
		if most-least >= shortestRow {
			return true, nil
		}
	}
	if most == 0 {
		return false, nil
	}
	return fileHasRows(files, family, fullest)
}

func fileHasRows(files fs.FS, family boatrace.Family, day boatrace.Day) (bool, error) {
	table, err := csvform.ReadTable(files, family.Path(day), schema.For(family, boatrace.Classic))
	problem, refused := errors.AsType[*boatrace.Problem](err)
	switch {
	case refused && problem.Kind != boatrace.Unreadable:
		return true, nil // not empty; the job reports the problem when it reads it
	case err != nil:
		return false, err
	}
	return len(table.Rows) > 0, nil
}
