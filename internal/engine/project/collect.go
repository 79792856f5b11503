package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/partition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// unlistedKept is how many files outside any table are named in a report.
const unlistedKept = 10

// rowsInMemory is how many bytes of split and joined rows are kept from the disk.
const rowsInMemory = 4 << 20

// collector sorts what a side's runs wrote into tables and partitions.
type collector struct {
	specs   map[report.TableName]*tableSpec
	job     engine.Job
	scratch string
	// printed says that one of the job's tables is on standard output.
	printed bool

	// splitters holds the tables that have a day column, whose rows are in store.
	// written holds copies of the other tables' files. The inner key of both is
	// [tableSpec.pairingName].
	store     spill.Store
	splitters map[report.TableName]map[string]*partition.Splitter
	written   map[place]map[string][]table.Source
	// unreadable holds the error of each table that could not be split.
	unreadable map[report.TableName]error
	// withRows lists the splitters that have more than a header for a day, and
	// headers holds their headers. See [collector.finish].
	withRows map[place][]string
	headers  map[report.TableName]map[string]engine.File

	strayFile bool
	unlisted  []string
}

type place struct {
	table     report.TableName
	partition engine.Partition
}

func newCollector(specs map[report.TableName]*tableSpec, job engine.Job, scratch string) *collector {
	return &collector{
		specs: specs, job: job, scratch: scratch,
		printed: slices.ContainsFunc(job.Tables, func(t engine.Table) bool { return specs[t.Name].printed }),
		store:   spill.Store{Limit: rowsInMemory}, splitters: map[report.TableName]map[string]*partition.Splitter{},
		written: map[place]map[string][]table.Source{}, unreadable: map[report.TableName]error{},
	}
}

// add takes the output of a run that succeeded.
func (c *collector) add(ctx context.Context, r run, o *outcome) error {
	names, err := o.list()
	if err != nil {
		return fmt.Errorf("its output cannot be read: %w", err)
	}
	for _, wanted := range c.job.Tables {
		t := c.specs[wanted.Name]
		outputs := o.copied[wanted.Name]
		if !t.inDatabase {
			outputs = t.outputsOf(o, names)
		}
		for _, output := range outputs {
			if wanted.Daily && !t.hasDailyFiles() {
				err = c.cut(ctx, wanted, output, r.day())
			} else {
				err = engine.Inconclusive(c.hold(wanted, output, r.day()))
			}
			if err != nil {
				return err
			}
		}
	}
	for _, t := range c.specs {
		names = slices.DeleteFunc(names, t.covers)
	}
	for _, name := range o.deleted {
		names = append(names, name+" (deleted)")
	}
	c.unlisted = slices.Compact(slices.Sorted(slices.Values(slices.Concat(names, o.unlisted, c.unlisted))))
	c.unlisted = c.unlisted[:min(len(c.unlisted), unlistedKept)]
	_ = os.RemoveAll(o.dir) // only to save space
	return nil
}

// cut splits a file's rows by day. It takes the job's options, not the project's,
// because only those include the command line's.
func (c *collector) cut(ctx context.Context, wanted engine.Table, output tableOutput, runDay *calendar.Day) error {
	t := c.specs[wanted.Name]
	name := t.pairingName(output)
	if c.splitters[wanted.Name] == nil {
		c.splitters[wanted.Name] = map[string]*partition.Splitter{}
	}
	splitter := c.splitters[wanted.Name][name]
	if splitter == nil {
		splitter = &partition.Splitter{
			Store: &c.store, Options: wanted.Options, DayColumns: []string{t.Day, cmp.Or(wanted.Options.Rename[t.Day], t.Day)},
			Window: *c.job.Window, Wanted: c.job.Days, OtherFormat: t.mixedFormats, OtherUnordered: t.someUnordered,
			AnyOrder: wanted.Options.IgnoreRowOrder && !wanted.CutInOrder,
		}
		c.splitters[wanted.Name][name] = splitter
	}
	err := splitter.Add(ctx, output.source(), runDay)
	if err == nil || errors.Is(err, partition.ErrNoDay) { // that is the side's failure
		return err
	}
	c.unreadable[wanted.Name] = cmp.Or(c.unreadable[wanted.Name], err)
	return engine.Inconclusive(cmp.Or(context.Cause(ctx), c.store.Err()))
}

// hold copies a file into its partition, unless the job does not want its day.
func (c *collector) hold(wanted engine.Table, output tableOutput, runDay *calendar.Day) error {
	t := c.specs[wanted.Name]
	at, name := place{wanted.Name, engine.Partition{Whole: true}}, t.pairingName(output)
	if t.hasDailyFiles() {
		day, window := output.day, *c.job.Window
		if t.Join {
			name = path.Join(day.String(), output.tableName())
		}
		switch {
		case !window.Contains(day): // compare it on the window's nearest day
			day, name = min(max(day, window.First), window.Last), cmp.Or(name, output.name)
		case wanted.Daily && (t.Join || !t.path.wild):
			name = output.tableName()
		}
		if wanted.Daily {
			at.partition, c.strayFile = engine.Partition{Day: day}, c.strayFile || runDay != nil && day != *runDay
			if _, wanted := slices.BinarySearch(c.job.Days, day); !wanted {
				return nil
			}
		}
	}
	if err := output.keepIn(c.scratch); err != nil {
		return err
	}
	if c.written[at] == nil {
		c.written[at] = map[string][]table.Source{}
	}
	c.written[at][name] = append(c.written[at][name], output.source())
	return nil
}

// finish is called after the last run. It reports whether a run for one day wrote
// rows or files of another.
func (c *collector) finish() (strayed bool) {
	c.withRows, c.headers = map[place][]string{}, map[report.TableName]map[string]engine.File{}
	for tableName, splitters := range c.splitters {
		c.headers[tableName] = map[string]engine.File{}
		for name, splitter := range splitters {
			strayed = strayed || splitter.Strayed
			days := splitter.Days()
			if header := splitter.Header(name); name == "" {
				days = c.job.Days // a table of one file is there on every day
			} else if !header.Source.Absent() {
				c.headers[tableName][name] = engine.File{Name: name, Source: header.Source, Cut: true, Spacing: header.Spacing}
			}
			for _, day := range days {
				at := place{tableName, engine.Partition{Day: day}}
				c.withRows[at] = append(c.withRows[at], name)
			}
		}
	}
	return strayed || c.strayFile
}

// files returns a partition of a table. What several runs wrote under one name
// is joined, in the order of the runs.
func (c *collector) files(ctx context.Context, wanted engine.Table, part engine.Partition) (files []engine.File) {
	at := place{wanted.Name, part}
	if err := c.unreadable[wanted.Name]; err != nil {
		return []engine.File{{Source: table.Unreadable(string(wanted.Name), err)}}
	}
	for _, name := range slices.Sorted(slices.Values(c.withRows[at])) {
		piece := c.splitters[wanted.Name][name].Day(fmt.Sprintf("%s of %s", cmp.Or(name, string(wanted.Name)), part), part.Day)
		if !piece.Source.Absent() {
			files = append(files, engine.File{Name: name, Source: piece.Source, Cut: piece.Cut, Order: piece.Order, OrderWithGaps: piece.OrderWithGaps, Spacing: piece.Spacing})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.written[at])) {
		files = append(files, engine.File{Name: name, Source: c.join(ctx, wanted, c.written[at][name])})
	}
	return files
}

func (c *collector) join(ctx context.Context, wanted engine.Table, sources []table.Source) table.Source {
	if len(sources) == 1 {
		return sources[0]
	}
	joiner := partition.NewJoiner(&c.store)
	for _, source := range sources {
		if err := joiner.Append(ctx, source, wanted.Options.Hints()); err != nil {
			return table.Unreadable(source.Name, err)
		}
	}
	return joiner.Source(string(wanted.Name))
}
