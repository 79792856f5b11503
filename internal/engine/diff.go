package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Diff compares two files, or two folders.
type Diff struct {
	// Reference and Candidate are paths. One of them may be "-" for Stdin.
	Reference, Candidate string
	Stdin                io.Reader
	Options              *compare.Options
	// FolderOrder names folders that the report shows first, in this order.
	FolderOrder []report.TableName
}

// Plan lists the files, and returns the function that compares them. A file that
// is created in between, such as an output, is not compared.
func (d Diff) Plan() (run func(context.Context) (*Result, error), err error) {
	if d.Reference == "-" && d.Candidate == "-" {
		return nil, errors.New("only one side can be standard input")
	}
	name := report.TableName(filepath.Base(d.Candidate))
	var sides pair[*pathSide]
	for i, location := range []string{d.Reference, d.Candidate} {
		side, err := d.open(location, name)
		if err != nil {
			return nil, err
		}
		sides[i] = side
	}
	if sides[0].isFolder != sides[1].isFolder {
		return nil, fmt.Errorf("of %s and %s, one is a folder and one is not: give two files or two folders", d.Reference, d.Candidate)
	}
	all := maps.Clone(sides[0].files)
	maps.Copy(all, sides[1].files)
	if len(all) == 0 {
		return nil, fmt.Errorf("neither %s nor %s holds a file", d.Reference, d.Candidate)
	}
	pipeline := &Pipeline{}
	for _, folder := range slices.SortedFunc(maps.Keys(all), d.compareFolders) {
		pipeline.Tables = append(pipeline.Tables, Table{Name: folder, Options: d.Options})
	}
	sides[0].tables, sides[1].tables = pipeline.TableNames(), pipeline.TableNames()
	return func(ctx context.Context) (*Result, error) {
		result, err := Check(ctx, sides[0], sides[1], Options{Pipeline: pipeline, Quick: true})
		if err == nil {
			result.Notes = append(result.Notes, noteLoneFolders(sides)...)
		}
		return result, err
	}, nil
}

// noteLoneFolders returns notes that list the folders that hold no file and
// exist on only one side. They do not count as differences, because git and
// many archive formats drop empty folders.
func noteLoneFolders(sides pair[*pathSide]) (notes []string) {
	for i, side := range sides {
		lone := slices.DeleteFunc(slices.Clone(side.folders), func(folder string) bool {
			_, shared := slices.BinarySearch(sides[1-i].folders, folder)
			return shared || side.holdsFiles[folder]
		})
		if len(lone) > 0 {
			notes = append(notes, fmt.Sprintf("Folders without files that only the %s has (%d): %s.", roles[i], len(lone), strings.Join(firstSorted(lone, nil), ", ")))
		}
	}
	return notes
}

func (d Diff) compareFolders(a, b report.TableName) int {
	rank := func(folder report.TableName) uint {
		return uint(slices.Index(d.FolderOrder, report.TableName(path.Base(string(folder))))) // -1 sorts last
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
}

// open returns the side for a path or for "-". A folder gets one table for each
// subfolder with files. A single file becomes the table called name.
func (d Diff) open(location string, name report.TableName) (*pathSide, error) {
	side := &pathSide{path: location, files: map[report.TableName][]File{}}
	if location == "-" {
		side.files[name] = []File{{Source: formats.Location{File: blob.Stream("standard input", d.Stdin)}.Source()}}
		return side, nil
	}
	info, err := os.Stat(location)
	if err != nil {
		return nil, err
	}
	if side.isFolder = info.IsDir(); !side.isFolder {
		side.files[name] = []File{{Source: formats.File(location)}}
		return side, nil
	}
	names, folders, err := filetree.List(filetree.Dir(location))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	side.folders, side.holdsFiles = folders, map[string]bool{}
	for _, name := range names {
		for folder := path.Dir(name); !side.holdsFiles[folder]; folder = path.Dir(folder) {
			side.holdsFiles[folder] = true
		}
		folder := report.TableName(path.Dir(name))
		file := File{Name: path.Base(name), Source: formats.File(filepath.Join(location, name))}
		if !formats.IsTable(name) {
			file.Opaque = new(blob.File(filepath.Join(location, name)))
		}
		side.files[folder] = append(side.files[folder], file)
	}
	return side, nil
}

// pathSide is a file or a folder as a side.
type pathSide struct {
	path     string
	isFolder bool
	files    map[report.TableName][]File
	tables   []report.TableName // of both sides
	// folders lists all subfolders, sorted. holdsFiles marks those that contain a
	// file at any depth.
	folders    []string
	holdsFiles map[string]bool
}

func (s *pathSide) Describe() Description {
	return Description{Name: s.path, Tables: s.tables, Method: ByLookUp}
}

func (s *pathSide) Run(ctx context.Context, job Job, emit func(Output) error) error {
	return LookUp(ctx, job, emit, func(table Table, _ Partition) ([]File, bool, error) { return s.files[table.Name], true, nil })
}
