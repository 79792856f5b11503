package synth

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"testing/fstest"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/memfs"
)

// DefaultDays is the length of a repository that holds a whole training window
// and its look-back.
const DefaultDays = 280

const (
	maxDays    = boatrace.MaxWindowDays + boatrace.LookBackDays
	windowDays = 4
)

// Scale is the size of a repository's days.
type Scale string

// The scales.
const (
	// Small has three stadiums, two races a day at each one that is open, and
	// only the columns that are read.
	Small Scale = "small"
	// Real has about 13 stadiums a day with twelve races each, and every column
	// of the real files: 0.9 MB a day.
	Real Scale = "real"
)

// shape holds the sizes of a scale. The numbers are for one stadium.
type shape struct {
	races         int  // on a day
	entrants      int  // racers in a session
	motors        int  // of which each session uses some
	unreadColumns bool // whether the files have the columns that nothing reads
}

var shapes = map[Scale]shape{
	Small: {races: 2, entrants: 8, motors: 10},
	Real:  {races: 12, entrants: 45, motors: 60, unreadColumns: true},
}

// Options chooses a repository. The zero value is a clean, small one.
type Options struct {
	Seed int64
	// Days is the number of days, by default [DefaultDays]. More days add older
	// files and change no other. The look-back of [Repository.Window] is
	// complete from 94 days on.
	Days int
	// Scale is [Small] by default.
	Scale Scale
	// Oddities is what is unusual about the repository, in any order.
	// [OdditiesOf] gives a seed's own.
	Oddities []Oddity
}

// Repository is a synthetic repository. It makes its files when asked for
// them, and is safe for concurrent use.
type Repository struct {
	dice     dice
	shape    shape
	oddities map[Oddity]bool
	// hasBoundaries says that one of the oddities is from [AllBoundaries].
	hasBoundaries bool
	days          boatrace.Window
	// focus is the last four days, at which the oddities of the calendar aim.
	// Unlike Window, it has four days even if the repository has fewer.
	focus boatrace.Window
	// The stadiums that the oddities use. lead is open on every day of the focus.
	// The oddities of the look-back go to the other two.
	lead, quiet, third boatrace.Stadium
	calendars          []calendar // in code order
}

// New returns the repository that the options describe.
func New(options Options) (*Repository, error) {
	days := cmp.Or(options.Days, DefaultDays)
	if days < 1 || days > maxDays {
		return nil, fmt.Errorf("cannot make %d days: ask for 1 to %d", days, maxDays)
	}
	scale := cmp.Or(options.Scale, Small)
	shape, ok := shapes[scale]
	if !ok {
		return nil, fmt.Errorf("unknown scale %q: use %s or %s", scale, Small, Real)
	}
	oddities, err := setOf(options.Oddities)
	if err != nil {
		return nil, err
	}
	if oddities[FullField] {
		shape.entrants, shape.motors = 72, 80
	}
	if oddities[rareMotors] {
		// A motor then skips most sessions, so its history reaches back to the tenth.
		shape.motors = 3 * shape.entrants
	}
	r := &Repository{dice: newDice(options.Seed), shape: shape, oddities: oddities}
	r.hasBoundaries = slices.ContainsFunc(AllBoundaries(), func(o Oddity) bool { return oddities[o] })
	last := r.lastDay()
	r.days = boatrace.Window{First: last - boatrace.Day(days) + 1, Last: last}
	r.focus = boatrace.Window{First: last - windowDays + 1, Last: last}
	r.planCalendars(scale)
	return r, nil
}

// Days returns the days that the repository covers. At the small scale, some
// have no race and so no file.
func (r *Repository) Days() boatrace.Window { return r.days }

// Window returns the days that are most worth checking: the last four, at which
// the oddities aim. In a clean repository each of them has races, and in any
// repository the last one has.
func (r *Repository) Window() boatrace.Window {
	return boatrace.Window{First: max(r.focus.First, r.days.First), Last: r.days.Last}
}

// Files returns a fresh copy of the files, all under "data/", which the caller
// may change.
func (r *Repository) Files() fstest.MapFS {
	sheets := r.staticSheets()
	for day := range r.days.Days() {
		sheets = append(sheets, r.dailySheets(day)...)
	}
	files := fstest.MapFS{}
	for _, s := range sheets {
		if data, present := r.render(s); present {
			files[s.name] = &fstest.MapFile{Data: data}
		}
	}
	return files
}

// FS returns the files for reading. It is much faster than the map of
// [Repository.Files] at saying that a file is absent.
func (r *Repository) FS() fs.FS { return memfs.Index(r.Files()) }
