package shrink

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/boatparity/boatparity/boatrace"
)

// smallBytes is the size of data whose answers take no time to compute.
const smallBytes = 256 << 10

// state is a repository and a window. It never changes: a cut returns a new one.
type state struct {
	files  []*file
	window boatrace.Window
	// lastDayDiffers says that comparing the window's last day is enough, which
	// saves a slow reference all the others.
	lastDayDiffers bool
}

// load reads the static tables, and the daily files of the wanted days.
func load(repo fs.FS, wanted func(boatrace.Day) bool) ([]*file, error) {
	var listed, files []*file
	for _, name := range slices.Sorted(maps.Keys(staticKeys)) {
		listed = append(listed, &file{name: name})
	}
	for _, family := range boatrace.Families() {
		names, err := fs.Glob(repo, family.Dir()+"/*/*/*.csv")
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			date := strings.TrimSuffix(strings.TrimPrefix(name, family.Dir()+"/"), ".csv")
			if day, err := boatrace.ParseDay(strings.ReplaceAll(date, "/", "-")); err == nil && wanted(day) {
				listed = append(listed, &file{name: name, family: family, day: day})
			}
		}
	}
	for _, f := range listed {
		data, err := fs.ReadFile(repo, f.name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		f.data = data
		f.split()
		files = append(files, f)
	}
	return files, nil
}

// sample is the [harness.Options] Sample that shows the difference. Two days
// are both compared, since a race between them may spoil either.
func (s *state) sample() int {
	if s.lastDayDiffers && s.window.Len() > 2 {
		return 1
	}
	return 0
}

func (s *state) mapFS() fstest.MapFS {
	files := fstest.MapFS{}
	for _, f := range s.files {
		files[f.name] = &fstest.MapFile{Data: f.data}
	}
	return files
}

func (s *state) bytes() (total int) {
	for _, f := range s.files {
		total += len(f.data)
	}
	return total
}

func (s *state) isSmall() bool { return s.bytes() < smallBytes }

func (s *state) String() string {
	return fmt.Sprintf("%d files, %d bytes, window %s", len(s.files), s.bytes(), s.window)
}

// edit returns the state with each file replaced, or dropped for nil.
func (s state) edit(change func(*file) *file) *state {
	var files []*file
	for _, f := range s.files {
		if changed := change(f); changed != nil {
			files = append(files, changed)
		}
	}
	s.files = files
	return &s
}

// drop returns the state without some of its daily files. The static tables
// stay, if only as headers, so that both formula sets can answer.
func (s *state) drop(unwanted func(*file) bool) *state {
	return s.edit(func(f *file) *file {
		if f.isDaily() && unwanted(f) {
			return nil
		}
		return f
	})
}

func (s state) within(window boatrace.Window) *state {
	s.window = window
	return &s
}
