package optimized

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/statics"
)

// FeatureContext computes the stages of the days in a window, and opens each
// file at most once to do so. It is safe for concurrent use, and what its
// methods return belongs to the caller unless they say otherwise.
//
// Asking for a day outside the window is an error.
type FeatureContext struct {
	repo       boatrace.Repository
	formulas   boatrace.Formulas
	window     boatrace.Window
	workers    int
	components []boatrace.Component

	tables  func() (*staticTables, error)
	layouts layoutCache
	days    []dayCache // from the start of the look-back

	readers     pool[reader]
	cardParsers pool[cardParser]
	histories   pool[stadiumHistory]
	raters      pool[rater]
	races       pool[raceTable]
	chains      pool[placingChains]
	training    pool[[]boatrace.TrainingRow]

	cardDays, titleDays, sessionRuns, periodDays atomic.Int64
}

// dayCache is what is kept of one day.
type dayCache struct {
	// open is the stadiumSet of the stadiums that raced, or 0 until the cards
	// are read. It stays when the cards are released.
	open atomic.Uint32

	cards    lazy[*cardFile]
	titles   lazy[*titleFile]
	snapshot lazy[*periodStarts]
	sessions [boatrace.NumStadiums]lazy[sessionRuns] // those that end on this day

	periodStarts lazy[*periodStarts]
	features     lazy[*dayFeatures]
	placings     lazy[[]boatrace.Placing]
}

// Option changes how a [FeatureContext] works.
type Option func(*FeatureContext)

// WithWorkers sets how many goroutines share the work. The default, also for
// n < 1, is one for each core.
func WithWorkers(n int) Option { return func(fc *FeatureContext) { fc.workers = n } }

// WithComponents computes only the given components, and leaves the others
// NaN. Without a motor component, features need no file of an earlier day.
func WithComponents(components ...boatrace.Component) Option {
	return func(fc *FeatureContext) { fc.components = slices.Compact(slices.Sorted(slices.Values(components))) }
}

// NewFeatureContext returns a context for the window. It reads nothing yet.
func NewFeatureContext(repo boatrace.Repository, formulas boatrace.Formulas, window boatrace.Window, options ...Option) (*FeatureContext, error) {
	if _, err := boatrace.ParseFormulas(string(formulas)); err != nil {
		return nil, err
	}
	if err := window.Validate(); err != nil {
		return nil, err
	}
	fc := &FeatureContext{repo: repo, formulas: formulas, window: window}
	WithComponents(formulas.Components()...)(fc)
	for _, option := range options {
		option(fc)
	}
	for _, component := range fc.components {
		if !formulas.Has(component) {
			return nil, fmt.Errorf("the %s formulas have no component %s", formulas, component)
		}
	}
	if fc.workers < 1 {
		fc.workers = runtime.GOMAXPROCS(0)
	}
	fc.tables = sync.OnceValues(fc.loadTables)
	fc.days = make([]dayCache, boatrace.LookBackDays+window.Len())
	return fc, nil
}

func (fc *FeatureContext) cache(day boatrace.Day) *dayCache {
	return &fc.days[day-fc.window.First+boatrace.LookBackDays]
}

func (fc *FeatureContext) checkDay(day boatrace.Day) error {
	if !fc.window.Contains(day) {
		return fmt.Errorf("day %s is outside this context's window %s", day, fc.window)
	}
	return nil
}

type staticTables struct {
	*boatrace.Tables
	scoreTables []*scoreTable
}

func (fc *FeatureContext) loadTables() (*staticTables, error) {
	tables, err := statics.Load(fc.repo, fc.formulas, splitRows)
	if err != nil {
		return nil, err
	}
	return &staticTables{tables, fc.newScoreTables(tables)}, nil
}

// Tables returns the static tables, which the caller must not change.
func (fc *FeatureContext) Tables() (*boatrace.Tables, error) {
	tables, err := fc.tables()
	if err != nil {
		return nil, err
	}
	return tables.Tables, nil
}

// Counts says how much a [FeatureContext] has loaded.
type Counts struct {
	RaceCards    int // days looked up
	Titles       int // days looked up
	Runs         int // (stadium, session end) pairs whose runs were taken from those files
	PeriodStarts int // days
}

// Counts returns the counts so far.
func (fc *FeatureContext) Counts() Counts {
	return Counts{
		RaceCards:    int(fc.cardDays.Load()),
		Titles:       int(fc.titleDays.Load()),
		Runs:         int(fc.sessionRuns.Load()),
		PeriodStarts: int(fc.periodDays.Load()),
	}
}

// Stages returns the wanted ones of [boatrace.RowStages] for a day. It computes
// nothing itself, and only calls what the weights and index jobs call.
func (fc *FeatureContext) Stages(day boatrace.Day, wanted ...boatrace.Stage) (boatrace.Stages, error) {
	stages := boatrace.Stages{Day: day}
	for _, stage := range wanted {
		var err error
		switch stage {
		case boatrace.StageSessions:
			stages.Sessions, err = fc.Sessions(day)
		case boatrace.StageHistory:
			stages.History, err = fc.MotorHistory(day)
		case boatrace.StageFeatures:
			stages.Features, err = fc.Features(day)
		case boatrace.StageTraining:
			stages.Training, err = fc.TrainingRows(day)
		default:
			err = stage.ValidateRows()
		}
		if err != nil {
			return boatrace.Stages{}, err
		}
	}
	return stages, nil
}
