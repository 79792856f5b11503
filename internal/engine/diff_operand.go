package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// operand is what stands on one side of a [Diff]. It implements [Side].
type operand struct {
	formats.Location
	// given, unless it is absent, is the table. The location then only names it.
	given                     table.Source
	isStdin, isPipe, isFolder bool
	// paths and folders list everything in a folder, sorted.
	paths, folders []string
	// isCollection marks a whole database or workbook, whose tables are listed.
	isCollection bool
	tables       []string
	// releases free a collection's snapshot, and its bytes if it came through a pipe.
	releases []func() error

	// files holds what is compared, by folder. groups names the folders of both sides.
	files  map[report.TableName][]File
	groups []report.TableName
}

func newOperand(text string, given table.Source, stdin io.Reader) (*operand, error) {
	o := &operand{given: given, files: map[report.TableName][]File{}}
	if !given.Absent() {
		o.File.Name = given.Name
		return o, nil
	}
	o.Location = formats.Parse(text)
	if text == "-" || o.File.Path == "-" {
		o.File, o.isStdin, o.isPipe = blob.Stream("standard input", stdin), true, true
	}
	if o.File.Path == "" && text != "" {
		return o, nil
	}
	info, err := os.Stat(o.File.Path)
	if err != nil {
		return nil, o.Missing(err)
	}
	o.isFolder, o.isPipe = info.IsDir(), !info.IsDir() && !info.Mode().IsRegular()
	if !o.isFolder {
		return o, nil
	}
	if o.Part != "" {
		return nil, fmt.Errorf("%s is a folder, so nothing may follow a #", o.File.Name)
	}
	o.paths, o.folders, err = filetree.List(filetree.Dir(o.File.Path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o, err)
	}
	return o, nil
}

// listTables finds out whether the operand is a whole database or workbook.
func (o *operand) listTables(ctx context.Context, as string) (err error) {
	if o.isFolder || !o.given.Absent() || !o.MayHoldSeveral(as) {
		return nil
	}
	if o.isPipe { // it is read again for each table
		piped, err := o.File.OpenStored(ctx)
		if err != nil {
			return err
		}
		o.File, o.releases = piped.Source(), append(o.releases, piped.Close)
	}
	o.tables, o.isCollection, err = o.List(ctx, as)
	if err != nil || len(o.tables) < 2 {
		return err
	}
	fixed, release, err := o.Snapshot(ctx, as)
	if err != nil {
		return err
	}
	o.Location, o.releases = fixed, append(o.releases, release)
	o.tables, _, err = o.List(ctx, as)
	return err
}

func (o *operand) close() (err error) {
	for _, release := range slices.Backward(o.releases) {
		err = errors.Join(err, release())
	}
	return err
}

func (o *operand) holdsSeveral() bool { return o.isFolder || o.isCollection }

// tableName is what the report calls the operand as one table.
func (o *operand) tableName() report.TableName {
	whole := o.Location
	whole.Part = ""
	name := filepath.Base(whole.String())
	if o.Part != "" {
		name += "#" + strings.Join(strings.Fields(o.Part), " ") // a query can have several lines
	}
	return report.TableName(name)
}

func (o *operand) addAsOneTable(name report.TableName) {
	source := o.given
	switch {
	case o.isFolder:
		source = formats.Folder(o.File.Path)
	case source.Absent():
		source = o.Source()
	}
	o.files[name] = []File{{Source: source}}
}

func (o *operand) Describe() Description {
	name := o.String()
	if o.isStdin {
		name = "-"
	}
	return Description{Name: name, Tables: o.groups, Method: ByLookUp}
}

func (o *operand) Run(ctx context.Context, job Job, emit func(Output) error) error {
	return LookUp(ctx, job, emit, func(t Table, _ Partition) ([]File, bool, error) { return o.files[t.Name], true, nil })
}
