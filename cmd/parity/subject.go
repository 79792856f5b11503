package main

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/recording"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
)

const defaultTimeout = 30 * time.Minute

// subject is the pipeline that a command works on, and the part of it that the
// flags chose.
type subject struct {
	backend
	pipeline *engine.Pipeline
	window   *calendar.Window
	tables   []report.TableName
	jobs     int
}

// backend is what differs between a parity.toml ([configured]) and the boat
// pipeline ([boats]).
type backend interface {
	// side returns the side that text names, or the role's default for "".
	side(role report.Role, text string) (engine.Side, error)
	// complete fills in the input, and whatever else the flags left open.
	complete(options *engine.Options, sides []engine.Side) error
	check(reference, candidate engine.Side, options engine.Options) (*engine.Result, error)
	// approve returns an error if a result must not be used, as under --strict.
	approve() error
	// refuseOutput returns an error if writing path would change an input.
	refuseOutput(path string) error
	// leaveOut keeps a recording's folder from counting as input.
	leaveOut(dir string)
	// guide tells a search what is known about the input.
	guide(job *search.Job)
	// requireInputIsRead returns an error if a side would ignore a made-up input.
	requireInputIsRead(options engine.Options) error
	close() error
}

func (s subject) isBoats() bool {
	_, ok := s.backend.(*boats)
	return ok
}

// options returns what the flags choose. Days that they leave open are taken
// from a side that is a recording, or else from the input.
func (s subject) options(sides ...engine.Side) (engine.Options, error) {
	options := engine.Options{Pipeline: s.pipeline, Window: s.window, Tables: s.tables}
	err := s.complete(&options, sides)
	return options, err
}

// subjectFlags say which pipeline a command works on, and on what part of it.
type subjectFlags struct {
	config  string
	jobs    int
	boats   boatFlags
	window  *calendar.Window
	tables  []report.TableName
	timeout time.Duration
}

// register adds the flags of a command that reads the pipeline's input.
func (f *subjectFlags) register(cmd *cobra.Command) {
	f.registerWindow(cmd, "the days, or a single day (default: a recording's days, or all dated days)")
	f.boats.register(cmd)
	f.registerForCases(cmd)
}

func (f *subjectFlags) registerWindow(cmd *cobra.Command, usage string) {
	cli.Var(cmd, &f.window, "window", "A..B", usage, func(text string) (*calendar.Window, error) {
		window, err := calendar.ParseWindow(text)
		return &window, err
	})
}

// registerForCases adds only the flags of a command whose input is in cases.
func (f *subjectFlags) registerForCases(cmd *cobra.Command) {
	cli.NameFlag(cmd, &f.config, "config", "FILE", "the pipeline's description (default: parity.toml)")
	parseNames := cli.CommaSeparated(func(name string) (report.TableName, error) { return report.TableName(name), nil })
	cli.ListVar(cmd, &f.tables, "stage", "STAGES", "only these stages; the same as --table", parseNames)
	cli.ListVar(cmd, &f.tables, "table", "NAMES", "only these tables, with commas between", parseNames)
	cmd.Flags().IntVar(&f.jobs, "jobs", 0, "work on `N` days at once (default: the number of cores)")
	cmd.Flags().DurationVar(&f.timeout, "timeout", defaultTimeout, "how long each run of a side's command may take")
}

// runE returns a command's RunE, which opens the subject for work.
func (f *subjectFlags) runE(work func(cmd *cobra.Command, s subject, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		if f.timeout <= 0 {
			return cli.Usagef("--timeout must be more than 0")
		}
		switch {
		case !cmd.Flags().Changed("jobs"):
			f.jobs = runtime.GOMAXPROCS(0)
		case f.jobs < 1:
			return cli.Usagef("--jobs must be at least 1")
		}
		s, err := f.open(cmd)
		if err != nil {
			return err
		}
		defer func() { err = cmp.Or(s.close(), err) }()
		s.window, s.tables, s.jobs = f.window, f.tables, f.jobs
		for _, name := range f.tables {
			if _, known := s.pipeline.Table(name); !known {
				return cli.Usagef("unknown %s %q: use one of %q", s.pipeline.Terms.Table, name, s.pipeline.TableNames())
			}
		}
		return render.WithCommandOutput(work(cmd, s, args))
	}
}

func (f *subjectFlags) open(cmd *cobra.Command) (subject, error) {
	if path := f.configPath(cmd); path != "" {
		return f.openConfig(cmd, path)
	}
	if cmd.Flags().Changed("jobs") {
		runtime.GOMAXPROCS(f.jobs) // the built-in sides have a worker for each
	}
	return f.boats.open(cmd, f.timeout)
}

// takeRecordedDays gives options without a window the days of the first side
// that is a recording.
func takeRecordedDays(options *engine.Options, sides []engine.Side) {
	variant := slices.Concat(options.Variants, options.Pipeline.AllVariants())[0]
	for _, side := range recordings(sides) {
		if days := side.Days(variant); options.Window == nil && len(days) > 0 {
			options.Window, options.Days = &calendar.Window{First: days[0], Last: days[len(days)-1]}, days
		}
	}
}

func recordings(sides []engine.Side) (found []*recording.Side) {
	for _, side := range sides {
		if recorded, ok := side.(*recording.Side); ok {
			found = append(found, recorded)
		}
	}
	return found
}
