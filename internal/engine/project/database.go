package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/formats/parts"
	"github.com/boatparity/boatparity/internal/engine/partition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// onServers calls use with a run that has what it needs on a server: a new schema
// in the side's database, and its turn at tables outside that. The schema is
// dropped however use ends.
func (s *side) onServers(ctx context.Context, r run, use func(run) error) (err error) {
	if s.shared != "" {
		at := formats.Location{URL: s.shared}
		since, release, err := at.TakeTurn(ctx)
		if err != nil {
			return engine.Inconclusive(err)
		}
		defer release()
		r.since = since
	}
	if s.Database == "" {
		return use(r)
	}
	var drop func() error
	r.schema, drop, err = (formats.Location{URL: s.Database}).NewSchema(ctx)
	if err != nil {
		return engine.Inconclusive(err)
	}
	defer func() { err = cmp.Or(engine.Inconclusive(drop()), err) }()
	err = use(r)
	if crash, ok := errors.AsType[*process.Error](err); ok { // so that one failure always reads the same
		crash.Stderr = strings.ReplaceAll(crash.Stderr, r.schema, string(ownSchema))
	}
	return err
}

// readDatabases copies the tables that a run wrote to databases and workbooks. It
// cannot wait for the comparison, because the run's schema will be gone.
func (b *batch) readDatabases(ctx context.Context, r run, o *outcome, names []string) error {
	o.copied = map[report.TableName][]tableOutput{}
	for _, wanted := range b.job.Tables {
		t := b.specs[wanted.Name]
		if !t.inDatabase {
			continue
		}
		outputs := t.outputsOf(o, names)
		if t.onServer() {
			outputs = []tableOutput{{name: string(wanted.Name)}}
		}
		for _, output := range outputs {
			b.readDatabase(ctx, r, o, wanted, output)
		}
	}
	return engine.Inconclusive(cmp.Or(context.Cause(ctx), b.tables.store.Err()))
}

// readDatabase copies what a table's path names in one database.
func (b *batch) readDatabase(ctx context.Context, r run, o *outcome, wanted engine.Table, output tableOutput) {
	t, hints := b.specs[wanted.Name], wanted.Options.Hints()
	var at formats.Location
	switch {
	case t.url != "":
		at = formats.Location{URL: t.url, Run: driver.Run{Since: r.since}}
	case t.onServer():
		at = formats.Location{URL: b.Database, Run: driver.Run{Schema: r.schema}}
	default:
		at.File = output.files[0]
	}
	names, err := []string{r.fill(t.part, "", "")}, error(nil)
	if t.isWhole() {
		names, _, err = at.List(ctx, hints.As)
	}
	if err != nil {
		output.rows = table.Unreadable(at.String(), err)
		o.copied[wanted.Name] = append(o.copied[wanted.Name], output)
	}
	for _, at.Part = range names {
		if t.isWhole() && (len(names) > 1 || !t.againstOne) {
			output.table = at.Part
		}
		joiner := partition.NewJoiner(&b.tables.store)
		err := joiner.Append(ctx, output.within(at), hints)
		output.rows = joiner.Source(at.String())
		missing, isMissing := errors.AsType[*driver.MissingError](err)
		switch {
		case isMissing: // as a file is that the run did not write
			for _, name := range missing.Names {
				o.unlisted = append(o.unlisted, at.File.Name+"#"+name)
			}
			continue
		case err != nil:
			output.rows = table.Unreadable(at.String(), err)
		case b.InPlace && b.wasInInput(ctx, at, output.rows, wanted):
			o.unlisted = append(o.unlisted, at.String()+" (its rows are those of the input)")
			continue
		}
		o.copied[wanted.Name] = append(o.copied[wanted.Name], output)
	}
}

// within returns a table of a database. With join, it is that of each file.
func (o tableOutput) within(at formats.Location) table.Source {
	if !o.joined {
		return at.Source()
	}
	var list []parts.Part
	for _, at.File = range o.files {
		list = append(list, parts.Part{Path: at.File.Name, Source: at.Source()})
	}
	return parts.Join(o.name, list)
}

// wasInInput reports whether a run in place left a table with the rows that it
// found there. Like a file that the run did not touch, that is no output of the
// run, although the run wrote to the same database.
func (b *batch) wasInInput(ctx context.Context, at formats.Location, rows table.Source, wanted engine.Table) bool {
	if at.URL != "" {
		return false
	}
	at.File.Path = filepath.Join(b.job.Input.Dir, at.File.Name)
	if b.job.Input.Dir == "" {
		content, _ := fs.ReadFile(b.source, at.File.Name) // without the file, nothing is equal
		at.File = blob.Bytes(at.File.Name, content)
	}
	before := at.Source()
	if hasRows, _ := engine.HasRows(ctx, wanted, []engine.File{{Source: rows}}); !hasRows {
		return false
	}
	entry, err := compare.Tables(ctx, "", before, rows, &compare.Options{As: wanted.Options.As})
	return err == nil && entry.Verdict == report.Equal
}

// checkDatabase looks for mistakes in a side's database.
func (c *commands) checkDatabase() error {
	if c.Database == "" {
		return nil
	}
	if _, err := formats.OfURL(c.Database); err != nil {
		return err
	}
	if formats.Parse(c.Database).Part != "" {
		return errors.New("it is a server's address alone: name each table in paths, as \"#orders\"")
	}
	if !slices.ContainsFunc(c.runs, func(command template) bool { return command.has(ownSchema) }) {
		return fmt.Errorf("the side must write to %s, which names the schema of its run", ownSchema)
	}
	return nil
}
