package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/project"
	"github.com/boatparity/boatparity/internal/engine/recording"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
)

const defaultTimeout = 30 * time.Minute

// subject is the pipeline that a command works on. A parity.toml describes one
// (config.go), and so does --repo (boats.go).
type subject struct {
	pipeline *engine.Pipeline
	// project is nil for the boat pipeline.
	project *project.Project
	hints   search.Hints
	// side returns the side that text names, or the role's default for "".
	side func(role report.Role, text string) (engine.Side, error)
	// complete fills in the input, and whatever else the flags left open.
	complete func(options *engine.Options, sides []engine.Side) error
	check    func(ctx context.Context, reference, candidate engine.Side, options engine.Options) (*engine.Result, error)
	// refuseOutput returns an error if writing path would change an input.
	refuseOutput func(path string) error
	// approve, unless it is nil, returns an error if a result must not be used, as under --strict.
	approve func() error
	close   func() error
}

// requireInputIsRead returns an error if a side would ignore a made-up input.
func (s subject) requireInputIsRead(ctx context.Context, options engine.Options) error {
	if s.project == nil {
		return nil
	}
	return s.project.RequireInputIsRead(ctx, options.Input, options.Window)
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

// options returns what the flags choose. Days that they leave open are taken
// from a side that is a recording, or else from the subject.
func (f *subjectFlags) options(s subject, sides ...engine.Side) (engine.Options, error) {
	options := engine.Options{Pipeline: s.pipeline, Window: f.window, Tables: f.tables}
	err := s.complete(&options, sides)
	return options, err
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

// sideFlag is a flag that names a side.
type sideFlag struct {
	name, text string
	role       report.Role
}

func (f *sideFlag) register(cmd *cobra.Command, name string, role report.Role, usage string) {
	f.name, f.role = name, role
	cli.NameFlag(cmd, &f.text, name, "SIDE", usage)
}

func (f *sideFlag) open(s subject) (engine.Side, error) {
	side, err := s.side(f.role, f.text)
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", f.name, err)
	}
	return side, nil
}

// comparisonFlags say what is computed, and by which two sides.
type comparisonFlags struct {
	subjectFlags
	reference, candidate sideFlag
}

func (f *comparisonFlags) register(cmd *cobra.Command) {
	f.subjectFlags.register(cmd)
	f.registerSides(cmd)
}

func (f *comparisonFlags) registerSides(cmd *cobra.Command) {
	f.reference.register(cmd, "reference", report.Reference, "the side that is trusted (default: that of parity.toml)")
	f.candidate.register(cmd, "candidate", report.Candidate, "the side under test (default: that of parity.toml)")
}

// resolve opens both sides, and refuses an output file that is one of their inputs.
func (f *comparisonFlags) resolve(s subject, outputs ...string) (reference, candidate engine.Side, options engine.Options, err error) {
	reference, err = f.reference.open(s)
	if err != nil {
		return nil, nil, options, err
	}
	candidate, err = f.candidate.open(s)
	if err != nil {
		return nil, nil, options, err
	}
	for _, out := range outputs {
		if out == "" {
			continue
		}
		if err := s.refuseOutput(out); err != nil {
			return nil, nil, options, err
		}
		if err := refuseInputs(out, slices.Concat(reference.Describe().Files, candidate.Describe().Files)...); err != nil {
			return nil, nil, options, err
		}
	}
	options, err = f.options(s, reference, candidate)
	return reference, candidate, options, err
}
