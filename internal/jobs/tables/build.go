package tables

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// File is one finished file of a table.
type File struct {
	// Path is its name in a checkout.
	Path string
	Data []byte
	// Races counts the races that went into it.
	Races int
}

// Output is what a build produced.
type Output struct {
	// Files holds the built files. [Calibration] has none if no prediction has a
	// result.
	Files []File
	// Holdouts has a test of each model, if [Options].Report asked for them.
	Holdouts []Holdout
	// Days and Results count the result files that have rows, and those rows.
	Days, Results int
}

// File returns the file with the given name in a checkout, if it was built.
func (o *Output) File(path string) (File, bool) {
	i := slices.IndexFunc(o.Files, func(f File) bool { return f.Path == path })
	if i < 0 {
		return File{}, false
	}
	return o.Files[i], true
}

// builder makes one table.
type builder interface {
	// add takes what the table needs from a day. Days come in date order.
	add(*day)
	// finish appends the table's files to the output, which already holds the
	// files of the tables earlier in the catalogue.
	finish(context.Context, boatrace.Repository, *Output) error
}

// Build computes the chosen tables from one pass over the daily files, and
// tells repo.Report of every warning. If one table fails, there is no output.
func Build(ctx context.Context, repo boatrace.Repository, chosen Set, options Options) (*Output, error) {
	if err := options.Check(chosen); err != nil {
		return nil, err
	}
	tables := chosen.tables()
	builders := make([]builder, len(tables))
	for i, t := range tables {
		builders[i] = t.newBuilder(options)
	}

	out := new(Output)
	err := newHistory(repo, chosen).walk(ctx, func(d *day) {
		if len(d.results) > 0 {
			out.Days++
			out.Results += len(d.results)
		}
		for _, b := range builders {
			b.add(d)
		}
	})
	if err != nil {
		return nil, err
	}
	for i, b := range builders {
		if err := b.finish(ctx, repo, out); err != nil {
			return nil, fmt.Errorf("%s: %w", tables[i].name, err)
		}
	}
	return out, nil
}

// Inspect reads every file that [Build] can read, and passes every problem to
// repo.Report. Unlike Build, it continues after a file is refused. An error
// means that the inspection itself failed.
func Inspect(ctx context.Context, repo boatrace.Repository) error {
	// The pair table may be absent, since a build of all six makes its own.
	if _, err := fs.Stat(repo.Files, pairsPath); !errors.Is(err, fs.ErrNotExist) {
		_, err := readPairTable(repo)
		if problem, refused := errors.AsType[*boatrace.Problem](err); refused {
			warn(repo, *problem)
		}
	}
	h := newHistory(repo, All())
	h.keepGoing = true
	return h.walk(ctx, func(*day) {})
}

// noResultWith is the error of a table that has no race to count.
func noResultWith(what string, dates Dates) error {
	return fmt.Errorf("no result under %s%s has %s", boatrace.Results.Dir(), dates.describe(), what)
}

func warn(repo boatrace.Repository, problem boatrace.Problem) {
	if repo.Report != nil {
		repo.Report(problem)
	}
}
