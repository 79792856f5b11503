package project

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

const (
	// maxPrintedBytes stops a program that prints a table without end.
	maxPrintedBytes = 4 << 30
	// maxPrintedInMemory is the size from which a printed table is worth a file.
	maxPrintedInMemory = 64 << 10
	stdoutName         = "standard output"
)

// outcome is the result of running a command once.
type outcome struct {
	// dir holds only what this run wrote: the folder "files", and "stdout" if a
	// large table is printed. It is "" if the run needed neither.
	dir string
	// printed is the run's stdout, or nil if that is empty or no table.
	printed *blob.Source
	// deleted names what a run in place removed from its copy of the input.
	deleted []string
	// uncovered holds the files that it wrote or deleted, and that no table covers.
	uncovered fingerprint.Files
	// copied holds what it wrote to databases and workbooks. unlisted names tables
	// there that explain why one is missing.
	copied   map[report.TableName][]tableOutput
	unlisted []string
	usage    process.Usage
	err      error
}

func (o *outcome) files() string { return filepath.Join(o.dir, "files") }

// makeDir makes the run's folders in scratch, unless it has them.
func (o *outcome) makeDir(scratch string) (err error) {
	if o.dir != "" {
		return nil
	}
	if err := os.Mkdir(scratch, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	o.dir, err = os.MkdirTemp(scratch, "run-")
	if err != nil {
		return err
	}
	return os.Mkdir(o.files(), 0o777)
}

// list names the files that the run wrote.
func (o *outcome) list() ([]string, error) {
	if o.dir == "" {
		return nil, nil
	}
	return filetree.Files(os.DirFS(o.files()))
}

// execute runs one command in new, empty folders.
func (b *batch) execute(ctx context.Context, r run) *outcome {
	o := &outcome{}
	o.err = b.onServers(ctx, r, func(r run) error { return b.executeIn(ctx, r, o) })
	return o
}

func (b *batch) executeIn(ctx context.Context, r run, o *outcome) (err error) {
	if b.InPlace || r.has(outputFolder) {
		err = o.makeDir(b.scratch)
	}
	switch {
	case err != nil:
	case b.InPlace:
		err = b.executeInPlace(ctx, r, o)
	default:
		b.start(ctx, r.words(b.input, o.files()), o)
	}
	names, _ := o.list() // collecting the tables reports an error
	o.uncovered = b.hashUncovered(o, slices.Clone(names))
	if err := cmp.Or(engine.Inconclusive(err), o.err); err != nil {
		return err
	}
	return b.readDatabases(ctx, r, o, names)
}

// hashUncovered hashes those of a run's files that no table covers.
func (s *side) hashUncovered(o *outcome, names []string) fingerprint.Files {
	for _, t := range s.specs {
		names = slices.DeleteFunc(names, t.covers)
	}
	hashes := fingerprint.Files{}
	if len(names) > 0 {
		hashes = fingerprint.Take(os.DirFS(o.files()), names)
	}
	for _, name := range o.deleted {
		hashes[name] = "deleted"
	}
	return hashes
}

// executeInPlace runs a command on a private copy of the input, and collects
// the files that the command wrote there. A file that it did not touch is not
// output, even at a table's path. The command's own failure goes in o; the
// returned error is from managing the copy.
func (b *batch) executeInPlace(ctx context.Context, r run, o *outcome) error {
	m, err := b.borrow(ctx, b.source, b.entries, b.scratch)
	if err != nil {
		return err
	}
	for _, t := range b.specs {
		if t.path == nil {
			continue
		}
		// Create the table's folder, because a case or a shrunk input has no empty
		// folders.
		if err := os.MkdirAll(filepath.Join(m.Dir, t.path.folder()), 0o777); err != nil {
			return err
		}
		for _, e := range b.entries {
			if b.Clear && !e.IsDir() && r.shouldWrite(t.path, e.Name) {
				if err := m.Remove(e.Name); err != nil {
					return err
				}
			}
		}
	}
	unused := filepath.Join(o.dir, "output")
	if err := os.Mkdir(unused, 0o777); err != nil {
		return err
	}
	b.start(ctx, r.words(m.Dir, unused), o)
	changed, err := b.project.workspace.Return(m, o.files())
	if err != nil {
		return err
	}
	o.deleted = slices.DeleteFunc(changed, func(name string) bool {
		_, err := os.Lstat(filepath.Join(o.files(), name))
		return err == nil
	})
	return nil
}

// shouldWrite reports whether name is a table's file that this run is expected
// to write, given its days. For a run of one day, a monthly file does not
// count, because the run may only be reading it.
func (r run) shouldWrite(path *pattern, name string) bool {
	day, fits := path.match(name)
	switch {
	case !fits || !path.monthly:
		return fits
	case path.daily:
		return r.days.Contains(day)
	}
	return r.days != nil && r.day() == nil && r.days.Months()[0].First <= day && day <= r.days.Last
}

// start runs the command, waits for it, and stores its error and usage in o.
func (b *batch) start(ctx context.Context, words []string, o *outcome) {
	var read func(io.Reader) error
	if b.tables.printed {
		read = func(stdout io.Reader) error { return b.save(stdout, o) }
	}
	o.usage, o.err = b.command(words, b.timeout()).Run(ctx, read)
}

func (s *side) timeout() time.Duration {
	if s.Timeout.Duration > 0 && !s.project.ForceTimeout {
		return s.Timeout.Duration
	}
	return s.project.Timeout
}

// save reads a command's stdout into o.printed.
func (b *batch) save(stdout io.Reader, o *outcome) error {
	head, err := io.ReadAll(io.LimitReader(stdout, int64(b.printedInMemory)+1))
	switch {
	case err != nil || len(head) == 0:
		return engine.Inconclusive(err)
	case len(head) <= b.printedInMemory:
		o.printed = new(blob.Bytes(stdoutName, head))
		return nil
	}
	if err := o.makeDir(b.scratch); err != nil {
		return engine.Inconclusive(err)
	}
	o.printed = &blob.Source{Name: stdoutName, Path: filepath.Join(o.dir, "stdout")}
	file, err := os.Create(o.printed.Path)
	if err != nil {
		return engine.Inconclusive(err)
	}
	written, err := io.Copy(file, io.LimitReader(io.MultiReader(bytes.NewReader(head), stdout), maxPrintedBytes+1))
	err = errors.Join(err, file.Close())
	if err == nil && written > maxPrintedBytes {
		return fmt.Errorf("it printed more than the limit of %d GiB: write so large a table to a file", maxPrintedBytes>>30)
	}
	// If the command failed, its own error takes the place of this one.
	return engine.Inconclusive(err)
}
