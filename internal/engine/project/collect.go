package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/daysplit"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

// unlistedKept is how many files outside any table are named in a report.
const unlistedKept = 10

// collector sorts what a side's runs wrote into tables and partitions.
type collector struct {
	project *Project
	job     engine.Job
	scratch string
	// printed says that one of the job's tables is on standard output.
	printed bool

	// spools holds the tables that have a day column, split by day. written holds
	// copies of the other tables' files. The inner key of both is
	// [table.pairingName].
	spools    map[report.TableName]map[string]*daysplit.Spool
	written   map[place]map[string][]tablediff.Source
	strayFile bool
	unlisted  []string
}

type place struct {
	table     report.TableName
	partition engine.Partition
}

func newCollector(p *Project, job engine.Job, scratch string) *collector {
	return &collector{
		project: p, job: job, scratch: scratch,
		printed: slices.ContainsFunc(job.Tables, func(t engine.Table) bool { return p.tables[t.Name].path == nil }),
		spools:  map[report.TableName]map[string]*daysplit.Spool{}, written: map[place]map[string][]tablediff.Source{},
	}
}

// add takes the output of a run that succeeded.
func (c *collector) add(ctx context.Context, r run, o *outcome) error {
	names, err := filetree.Files(os.DirFS(o.files()))
	if err != nil {
		return fmt.Errorf("its output cannot be read: %w", err)
	}
	for _, wanted := range c.job.Tables {
		t := c.project.tables[wanted.Name]
		for _, file := range t.filesOf(o, names) {
			if wanted.Daily && !t.hasDailyFiles() {
				err = c.cut(ctx, wanted.Name, file.source(), r.day())
			} else {
				err = engine.Inconclusive(c.hold(wanted, file, r.day()))
			}
			if err != nil {
				return fmt.Errorf("%s: %w", file.name, err)
			}
		}
	}
	for _, t := range c.project.tables {
		names = slices.DeleteFunc(names, t.covers)
	}
	for _, name := range o.deleted {
		names = append(names, name+" (deleted)")
	}
	c.unlisted = slices.Compact(slices.Sorted(slices.Values(append(names, c.unlisted...))))
	c.unlisted = c.unlisted[:min(len(c.unlisted), unlistedKept)]
	_ = os.RemoveAll(o.dir) // only to save space
	return nil
}

func (t *table) covers(name string) bool {
	if t.path == nil {
		return false
	}
	_, fits := t.path.match(name)
	return fits
}

// outputFile is a file that a run wrote: where it is, and its name for the user.
type outputFile struct{ path, name string }

func (f outputFile) source() tablediff.Source {
	source := tablediff.File(f.path)
	source.Name = f.name
	return source
}

// copyTo copies the file into dir. A copy is needed because the file may be a
// link to one that a later run, or the other side, overwrites.
func (f outputFile) copyTo(dir string) (outputFile, error) {
	from, err := os.Open(f.path)
	if err != nil {
		return f, err
	}
	defer from.Close() //nolint:errcheck // only read
	to, err := os.CreateTemp(dir, "table-")
	if err != nil {
		return f, err
	}
	_, err = io.Copy(to, from)
	return outputFile{to.Name(), f.name}, errors.Join(err, to.Close())
}

// filesOf returns the table's files among those of a run.
func (t *table) filesOf(o *outcome, names []string) (files []outputFile) {
	if info, err := os.Stat(o.stdout()); t.path == nil && err == nil && info.Size() > 0 {
		files = append(files, outputFile{o.stdout(), "standard output"})
	}
	for _, name := range names {
		if t.covers(name) {
			files = append(files, outputFile{filepath.Join(o.files(), name), name})
		}
	}
	return files
}

// pairingName returns the name that pairs a file with the other side's.
func (t *table) pairingName(source tablediff.Source) string {
	if t.path == nil || !t.path.varies() || t.Join {
		return ""
	}
	return source.Name
}

// layout returns how a table is written. It reads the job's options, not the
// project's, because only those include the command line's.
func (c *collector) layout(table report.TableName) daysplit.Layout {
	day := c.project.tables[table].Day
	options := c.job.Tables[slices.IndexFunc(c.job.Tables, func(t engine.Table) bool { return t.Name == table })].Options
	return daysplit.Layout{
		DayColumns: []string{day, cmp.Or(options.Rename[day], day)},
		NoHeader:   options.NoHeader, Separator: options.Separator, Comment: options.Comment,
	}
}

// cut splits a file's rows by day, into the table's spool.
func (c *collector) cut(ctx context.Context, table report.TableName, source tablediff.Source, runDay *calendar.Day) error {
	t := c.project.tables[table]
	name := t.pairingName(source)
	if c.spools[table] == nil {
		c.spools[table] = map[string]*daysplit.Spool{}
	}
	spool := c.spools[table][name]
	if spool == nil {
		spool = &daysplit.Spool{Layout: c.layout(table), Dir: c.scratch, Window: *c.job.Window, Wanted: c.job.Days}
		c.spools[table][name] = spool
	}
	text, err := source.OpenText(ctx)
	if err != nil {
		return engine.Inconclusive(err)
	}
	if err := errors.Join(spool.Add(text, runDay), text.Close()); err != nil || name == "" {
		return err
	}
	return spool.Flush() // each file name has its own spool: free the buffer
}

// hold copies a file into its partition, unless the job does not want its day.
func (c *collector) hold(table engine.Table, file outputFile, runDay *calendar.Day) error {
	t, source := c.project.tables[table.Name], file.source()
	at, name := place{table.Name, engine.Partition{Whole: true}}, t.pairingName(source)
	if t.hasDailyFiles() {
		day, _ := t.path.match(source.Name)
		window := *c.job.Window
		switch {
		case !window.Contains(day): // compare it on the window's nearest day
			day, name = min(max(day, window.First), window.Last), source.Name
		case table.Daily && !t.path.wild:
			name = ""
		case !table.Daily && t.Join:
			name = day.String()
		}
		if table.Daily {
			at.partition, c.strayFile = engine.Partition{Day: day}, c.strayFile || runDay != nil && day != *runDay
			if _, wanted := slices.BinarySearch(c.job.Days, day); !wanted {
				return nil
			}
		}
	}
	kept, err := file.copyTo(c.scratch)
	if err != nil {
		return err
	}
	if c.written[at] == nil {
		c.written[at] = map[string][]tablediff.Source{}
	}
	c.written[at][name] = append(c.written[at][name], kept.source())
	return nil
}

// strayed reports whether a run for one day wrote rows or files of another.
func (c *collector) strayed() bool {
	for _, spools := range c.spools {
		for _, spool := range spools {
			if spool.Strayed {
				return true
			}
		}
	}
	return c.strayFile
}

// files returns a partition of a table. What several runs wrote under one name
// is joined, in the order of the runs.
func (c *collector) files(ctx context.Context, table report.TableName, partition engine.Partition) (files []engine.File, err error) {
	for _, name := range slices.Sorted(maps.Keys(c.spools[table])) {
		file, err := c.spools[table][name].File(fmt.Sprintf("%s of %s.csv", table, partition), partition.Day)
		if err != nil {
			return nil, err
		}
		if file.Name = name; !file.Source.Absent() {
			files = append(files, file)
		}
	}
	written := c.written[place{table, partition}]
	for _, name := range slices.Sorted(maps.Keys(written)) {
		file := engine.File{Name: name, Source: written[name][0]}
		if len(written[name]) > 1 {
			if file.Source, err = c.join(ctx, table, written[name]); err != nil {
				return nil, err
			}
		}
		files = append(files, file)
	}
	return files, nil
}

func (c *collector) join(ctx context.Context, table report.TableName, sources []tablediff.Source) (_ tablediff.Source, err error) {
	out, err := os.CreateTemp(c.scratch, "joined-")
	if err != nil {
		return tablediff.Source{}, err
	}
	defer func() { err = errors.Join(err, out.Close()) }()
	joiner := daysplit.Joiner{Layout: c.layout(table)}
	for _, source := range sources {
		var text io.ReadCloser
		if text, err = source.OpenText(ctx); err == nil {
			err = errors.Join(joiner.Append(out, text), text.Close())
		}
		if err != nil {
			return tablediff.Source{}, fmt.Errorf("%s: %w", source.Name, err)
		}
	}
	joined := tablediff.File(out.Name())
	joined.Name = string(table) + ".csv"
	return joined, nil
}
