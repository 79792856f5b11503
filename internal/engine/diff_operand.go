package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/json"
	"github.com/boatparity/boatparity/internal/engine/formats/parts"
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

// add adds a file, or a table in one, under its path within the operand.
func (o *operand) add(at, suffix string, file File) {
	folder := report.TableName(path.Dir(at))
	file.Name = path.Base(at) + suffix
	o.files[folder] = append(o.files[folder], file)
}

// addTables adds the tables of a database or workbook. For a folder, it adds what
// pairs with the other side's tables: orders pairs with orders.csv, and with a
// folder of parts named orders or orders.parquet. It leaves the rest in paths.
func (o *operand) addTables(other *operand) {
	const top = "."
	for _, name := range o.tables {
		at := o.Location
		at.Part = name
		o.files[top] = append(o.files[top], File{Name: name, Source: at.Source()})
	}
	added := map[string]bool{}
	o.paths = slices.DeleteFunc(o.paths, func(file string) bool {
		entry, _, isFolder := strings.Cut(file, "/")
		name := entry
		if !slices.Contains(other.tables, name) {
			name = formats.Stem(entry)
		}
		if !slices.Contains(other.tables, name) {
			return other.isCollection && parts.IsMarker(file)
		}
		if !added[entry] {
			source := formats.File(filepath.Join(o.File.Path, entry))
			if isFolder {
				source = formats.Folder(filepath.Join(o.File.Path, entry))
			}
			o.files[top], added[entry] = append(o.files[top], File{Name: name, Source: source}), true
		}
		return true
	})
}

// databaseLog matches the end of the name of a log that a database keeps beside its file.
var databaseLog = regexp.MustCompile(`(-wal|-shm|-journal|\.wal)$`)

// addFiles adds the files of folders. A database or workbook among them is compared
// by its tables, a table as a table, and any other file by its bytes.
func addFiles(ctx context.Context, sides pair[*operand]) {
	var listed pair[map[string][]string]
	unreadable := map[string]error{}
	for i, side := range sides {
		listed[i] = side.listCollections(ctx, unreadable)
	}
	for i, side := range sides {
		for _, name := range side.paths {
			at := formats.Location{File: blob.File(filepath.Join(side.File.Path, name))}
			_, isListed := listed[i][name]
			_, otherIsListed := listed[1-i][name]
			_, isLog := listed[i][databaseLog.ReplaceAllString(name, "")]
			switch err := unreadable[name]; {
			case err != nil && (isListed || otherIsListed || path.Ext(name) != ".db"): // many programs use .db
				open := func(context.Context, table.Hints) (table.Table, error) { return nil, err }
				side.add(name, "", File{Source: table.Source{Name: at.String(), Open: open}})
			case len(listed[0][name])+len(listed[1][name]) > 0:
				for _, at.Part = range listed[i][name] {
					side.add(name, "#"+at.Part, File{Source: at.Source()})
				}
			case isLog && !isListed: // its rows are read with its database
			case isListed || err != nil || !formats.IsTable(name):
				side.add(name, "", File{Source: at.Source(), Opaque: &at.File})
			case formats.OfFile(name) == json.Format: // settings such as tsconfig.json are often not valid JSON
				side.add(name, "", File{Source: at.Source(), Fallback: &at.File})
			default:
				side.add(name, "", File{Source: at.Source()})
			}
		}
	}
}

// listCollections returns the tables of each database and workbook in a folder. It
// adds those that cannot be read to unreadable.
func (o *operand) listCollections(ctx context.Context, unreadable map[string]error) map[string][]string {
	listed := map[string][]string{}
	for _, name := range o.paths {
		at := formats.Location{File: blob.File(filepath.Join(o.File.Path, name))}
		if !at.MayHoldSeveral("") {
			continue
		}
		if tables, _, err := at.List(ctx, ""); err != nil {
			unreadable[name] = err
		} else {
			listed[name] = tables
		}
	}
	return listed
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
