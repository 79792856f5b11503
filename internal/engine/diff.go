package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Diff compares two tables, or two collections of them: folders, databases or workbooks.
type Diff struct {
	// Reference and Candidate are paths or addresses, with any #part. One of them
	// may be "-" for Stdin.
	Reference, Candidate string
	Stdin                io.Reader
	// Given holds the reference's and the candidate's table, where the caller has
	// one in place of a path.
	Given [2]table.Source
	// Join makes a folder one table in parts, as it always is against one table.
	Join    bool
	Options *compare.Options
	// FolderOrder names folders that the report shows first, in this order.
	FolderOrder []report.TableName
}

// Plan lists the files, and returns the function that compares them. A file that
// is created in between, such as an output, is not compared.
func (d Diff) Plan() (run func(context.Context) (*Result, error), err error) {
	var sides pair[*operand]
	for i, text := range []string{d.Reference, d.Candidate} {
		sides[i], err = newOperand(text, d.Given[i], d.Stdin)
		if err != nil {
			return nil, err
		}
	}
	if sides[0].isStdin && sides[1].isStdin {
		return nil, errors.New("only one side can be standard input")
	}
	if sides[0].isFolder && sides[1].isFolder && len(sides[0].paths)+len(sides[1].paths) == 0 {
		return nil, fmt.Errorf("neither %s nor %s holds a file", sides[0], sides[1])
	}
	return func(ctx context.Context) (*Result, error) {
		result, err := d.run(ctx, sides)
		if err := errors.Join(err, sides[0].close(), sides[1].close()); err != nil {
			return nil, err
		}
		return result, nil
	}, nil
}

func (d Diff) run(ctx context.Context, sides pair[*operand]) (*Result, error) {
	listing, listingCtx := errgroup.WithContext(ctx) // one program may write to two pipes by turns
	for _, side := range sides {
		listing.Go(func() error { return side.listTables(listingCtx, d.Options.As) })
	}
	if err := listing.Wait(); err != nil {
		return nil, err
	}
	var notes []string
	switch a, b := sides[0], sides[1]; {
	case d.Join || !a.holdsSeveral() || !b.holdsSeveral():
		a.addAsOneTable(b.tableName())
		b.addAsOneTable(b.tableName())
	default:
		a.addTables(b)
		b.addTables(a)
		addFiles(ctx, sides)
		if a.isFolder && b.isFolder {
			notes = noteLoneFolders(sides, d.Options.MaskPath)
		}
	}
	all := maps.Clone(sides[0].files)
	maps.Copy(all, sides[1].files)
	if len(all) == 0 {
		return nil, fmt.Errorf("neither %s nor %s holds a table", sides[0], sides[1])
	}
	pipeline := &Pipeline{}
	for _, folder := range slices.SortedFunc(maps.Keys(all), d.compareFolders) {
		pipeline.Tables = append(pipeline.Tables, Table{Name: folder, Options: d.Options, Unrelated: true})
	}
	sides[0].groups, sides[1].groups = pipeline.TableNames(), pipeline.TableNames()
	result, err := Check(ctx, sides[0], sides[1], Options{Pipeline: pipeline, Quick: true, Explain: true})
	if err == nil {
		result.Notes = append(result.Notes, notes...)
	}
	return result, err
}

// compareFolders sorts folders by FolderOrder, and then by name.
func (d Diff) compareFolders(a, b report.TableName) int {
	rank := func(folder report.TableName) uint {
		return uint(slices.Index(d.FolderOrder, report.TableName(path.Base(string(folder))))) // -1 sorts last
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
}
