package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Options says what to check or to record.
type Options struct {
	Pipeline *Pipeline
	Input    Input
	// Window is nil for a pipeline without days.
	Window *calendar.Window
	// Days, if not nil, are the only days of the window that are wanted. The
	// sides still get the whole window.
	Days []calendar.Day
	// Sample, if not 0, keeps that many of the days: the first, the last, and
	// the rest spread between. A sample of one is the last day.
	Sample int
	// Shard, if not zero, keeps one part of the days that Days and Sample chose.
	Shard Shard
	// Variants defaults to all of the pipeline's.
	Variants []report.Variant
	// Tables defaults to all that the sides have in common.
	Tables []report.TableName
	// Quick skips the fingerprints and the diagnosis. It is for inputs that
	// cannot change during the check.
	Quick bool
	// Explain asks a quick check for the causes of its differences. Any other has them.
	Explain bool
	// StopEarly ends the check after the first partition that differs.
	StopEarly bool
	// IsOutput tells the files that runs leave in a work tree from its code, on
	// which shards must agree. It may be nil.
	IsOutput func(path string) bool
	// Progress, if not nil, is called with the days done and the total, both
	// summed over all variants. It is never called concurrently.
	Progress func(done, total int)
}

// Jobs returns a job for each variant, on the tables that all sides have. It
// disregards Shard.
func (o *Options) Jobs(sides ...Description) ([]Job, error) {
	days, err := o.days()
	if err != nil {
		return nil, err
	}
	tables, err := o.commonTables(sides, days)
	if err != nil {
		return nil, err
	}
	for i, table := range tables {
		tables[i].CutInOrder = slices.ContainsFunc(sides, func(side Description) bool { return slices.Contains(side.CutInOrder, table.Name) })
	}
	variants := o.Variants
	if len(variants) == 0 {
		variants = o.Pipeline.AllVariants()
	}
	var jobs []Job
	for _, variant := range variants {
		if !slices.Contains(o.Pipeline.AllVariants(), variant) {
			return nil, fmt.Errorf("unknown %s %q: use one of %q", o.Pipeline.Terms.Variant, variant, o.Pipeline.Variants)
		}
		jobs = append(jobs, Job{Input: o.Input, Variant: variant, Window: o.Window, Days: days, Tables: tables, masked: o.Pipeline.Masks()})
	}
	return jobs, nil
}

func (o *Options) days() ([]calendar.Day, error) {
	switch {
	case o.Sample < 0:
		return nil, fmt.Errorf("a sample of %d days is not possible", o.Sample)
	case o.Window == nil && (o.Sample > 0 || o.Shard.Count > 1):
		return nil, errors.New("the pipeline has no days, so it cannot be sampled or split into shards")
	case o.Window == nil:
		return nil, nil
	}
	if err := o.Window.Validate(); err != nil {
		return nil, err
	}
	days := o.Days
	if days == nil {
		days = o.Window.Days()
	}
	if o.Sample == 0 || o.Sample >= len(days) {
		return days, nil
	}
	var sample []calendar.Day
	for i := range o.Sample - 1 {
		sample = append(sample, days[i*(len(days)-1)/(o.Sample-1)])
	}
	return append(sample, days[len(days)-1]), nil
}

func (o *Options) commonTables(sides []Description, days []calendar.Day) ([]Table, error) {
	noun := o.Pipeline.Terms.Table
	for _, name := range o.Tables {
		if _, known := o.Pipeline.Table(name); !known {
			return nil, fmt.Errorf("unknown %s %q: use one of %q", noun, name, o.Pipeline.TableNames())
		}
		for _, side := range sides {
			if !slices.Contains(side.Tables, name) && !slices.Contains(side.OnRequest, name) {
				return nil, fmt.Errorf("%s has no %s %q", side.Name, noun, name)
			}
		}
	}
	tables := slices.DeleteFunc(slices.Clone(o.Pipeline.Tables), func(t Table) bool {
		if len(o.Tables) > 0 {
			return !slices.Contains(o.Tables, t.Name)
		}
		return o.spoilsSample(t, days, sides...) || slices.ContainsFunc(sides, func(side Description) bool { return !side.gives(t.Name, o.Window) })
	})
	complete := !o.Pipeline.NeedsEveryTable || len(o.Tables) > 0 || len(tables) == len(o.Pipeline.Tables)
	if len(tables) > 0 && complete {
		return tables, nil
	}
	return nil, o.whyLacking(sides)
}

// whyLacking returns the error for sides that lack a table which they must have.
func (o *Options) whyLacking(sides []Description) error {
	noun := o.Pipeline.Terms.Table
	for _, side := range sides {
		for _, name := range side.Tables {
			if windows := side.Windows[name]; windows != nil && !side.gives(name, o.Window) {
				return fmt.Errorf("%s has the %s %s only for the window %s, since it is compared whole", side.Name, noun, name, windows[0])
			}
		}
		for _, name := range o.Pipeline.TableNames() {
			if o.Pipeline.NeedsEveryTable && !side.gives(name, o.Window) {
				return fmt.Errorf("could not check: %s lacks the %s %s: record it, or choose the others with --table", side.Name, noun, name)
			}
		}
	}
	return fmt.Errorf("the sides have no %s in common", noun)
}

// spoilsSample reports whether t would cancel the time that sampling saves: it
// needs every day of the window, and a side computes each day separately.
func (o *Options) spoilsSample(t Table, days []calendar.Day, sides ...Description) bool {
	return t.NeedsEveryDay && len(days) < o.Window.Len() && slices.ContainsFunc(sides, func(side Description) bool { return side.Method == ByDay })
}

// Fingerprint hashes the input files that the window can depend on.
func (o *Options) Fingerprint(ctx context.Context) (fingerprint.Files, error) {
	files := Cancellable(ctx, o.Input.Files)
	names, err := o.Pipeline.Inputs.List(o.Input.Files, o.Window)
	if err != nil {
		return nil, fmt.Errorf("cannot list the input: %w", err)
	}
	return fingerprint.Take(files, names), ctx.Err()
}
