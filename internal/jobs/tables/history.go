package tables

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"sync"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/repo/racedays"
)

// history reads the daily files of all dates, in the columns that the chosen
// tables need.
type history struct {
	repo    boatrace.Repository
	chosen  Set
	columns columnSet
	readers sync.Pool
	// keepGoing makes a refused file a reported problem only, not an error.
	keepGoing bool
}

func newHistory(repo boatrace.Repository, chosen Set) *history {
	h := &history{repo: repo, chosen: chosen, columns: chosen.columns()}
	h.readers.New = func() any { return newReader(repo, h.columns) }
	return h
}

// walk reads the days on all cores, and calls add for each in date order. It
// stops at the first file that is refused.
func (h *history) walk(ctx context.Context, add func(*day)) error {
	files, err := h.list()
	if err != nil {
		return err
	}
	dates := slices.Sorted(maps.Keys(files))
	months := monthsWithRows{}
	err = parallel.Ordered(ctx, len(dates), runtime.GOMAXPROCS(0),
		func(i int) (*day, error) { return h.readDay(dates[i], files[dates[i]]) },
		func(i int, d *day) error {
			months.add(dates[i].Month(), d)
			add(d)
			return nil
		})
	if err == nil {
		h.warnOfAbsentMonths(months)
	}
	return err
}

// list returns the families to read on each date. Only dates with results are
// read, because a race is looked up in the files of its result's date. The
// exception is [Suji], which needs the trial starts of every date.
func (h *history) list() (map[boatrace.Day][]boatrace.Family, error) {
	files := map[boatrace.Day][]boatrace.Family{}
	if slices.Contains(h.chosen, Suji) {
		dates, err := datesOf(h.repo.Files, boatrace.StartCourses)
		if err != nil {
			return nil, err
		}
		for _, date := range dates {
			files[date] = []boatrace.Family{boatrace.StartCourses}
		}
	}
	dates, err := datesOf(h.repo.Files, boatrace.Results)
	all := slices.Collect(maps.Keys(h.columns))
	for _, date := range dates {
		files[date] = all
	}
	return files, err
}

// readDay reads the given families' files of a date. It reads them all, so that
// every problem is reported, and returns the first error.
func (h *history) readDay(date boatrace.Day, families []boatrace.Family) (*day, error) {
	r := h.readers.Get().(*reader)
	defer h.readers.Put(r)
	d := new(day)
	var refusal error
	for _, file := range dailyFiles {
		if !slices.Contains(families, file.family) {
			continue
		}
		r.open(file.family, date)
		file.read(d, r)
		if err := r.close(); refusal == nil && !h.keepGoing {
			refusal = err
		}
	}
	return d, refusal
}

// datesOf returns the dates for which a family has a file YYYY/MM/DD.csv. It
// avoids [fs.Glob], which treats an unreadable folder as empty.
func datesOf(files fs.FS, family boatrace.Family) ([]boatrace.Day, error) {
	names := []string{family.Dir()}
	for _, pattern := range []string{"[0-9][0-9][0-9][0-9]", "[0-9][0-9]", "[0-9][0-9].csv"} {
		var below []string
		for _, folder := range names {
			entries, err := fs.ReadDir(files, folder)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			for _, entry := range entries {
				if matches, _ := path.Match(pattern, entry.Name()); matches { // the patterns are valid
					below = append(below, folder+"/"+entry.Name())
				}
			}
		}
		names = below
	}
	var dates []boatrace.Day
	for _, name := range names {
		if date, ok := racedays.DayOf(family, name); ok {
			dates = append(dates, date)
		}
	}
	return dates, nil
}
