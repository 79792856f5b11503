package boatrace

import "io/fs"

// Repository is a BoatraceCSV checkout as an implementation reads it.
type Repository struct {
	// Files holds the checkout, so that every input is under "data/".
	Files fs.FS
	// Report, if not nil, is called with every problem in a file each time
	// the file is read. It may be called from several goroutines at once.
	Report func(Problem)
}

// Family is a kind of daily file, named by its folder under "data/".
type Family string

// The families.
const (
	RaceCards          Family = "programs/race_cards"
	Titles             Family = "programs/title"
	MotorStats         Family = "programs/motor_stats"
	RecentNational     Family = "programs/recent_national"
	RecentLocal        Family = "programs/recent_local"
	WeatherPreviews    Family = "previews/sui"
	ExhibitionTimes    Family = "previews/tkz"
	StartCourses       Family = "previews/stt"
	OriginalExhibition Family = "previews/original_exhibition"
	Results            Family = "results/realtime"
)

// Families returns every family.
func Families() []Family {
	return []Family{
		RaceCards, Titles, MotorStats, RecentNational, RecentLocal,
		WeatherPreviews, ExhibitionTimes, StartCourses, OriginalExhibition, Results,
	}
}

// Dir returns the folder of the family's files in a checkout.
func (f Family) Dir() string { return "data/" + string(f) }

// Path returns the name of the day's file in a checkout.
func (f Family) Path(day Day) string { return f.Dir() + day.Time().Format("/2006/01/02.csv") }

// Reach returns the days of the family's files that the window's features and
// training rows can depend on.
func (f Family) Reach(w Window) Window {
	switch f {
	case RaceCards:
		w.First -= LookBackDays
	case Titles:
		w.First -= LookBackDays
		w.Last--
	case MotorStats:
		w.First -= SnapshotDays
	default:
	}
	return w
}
