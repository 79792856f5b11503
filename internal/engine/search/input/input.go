// Package input holds a pipeline's input files so that their rows and cells can
// be edited. Nothing here changes in place: an edit returns a new value, and the
// user's files are only read.
package input

import (
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/memfs"
	"github.com/boatparity/boatparity/internal/engine"
)

// Input is what both sides are given.
type Input struct {
	Files []*File
	// Window is nil for a pipeline without days.
	Window *calendar.Window
}

// Of returns the input of a check, without reading its files.
func Of(check engine.Options) (Input, error) {
	inputs, source := check.Pipeline.Inputs, check.Input.Files
	names, err := inputs.List(source, nil)
	if err != nil {
		return Input{}, err
	}
	in := Input{Window: check.Window}
	for _, name := range names {
		info, err := fs.Stat(source, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return Input{}, err
		}
		f := stored(source, name, info.Size())
		if inputs.DayOf != nil {
			if day, dated := inputs.DayOf(name); dated {
				f.Day = &day
			}
		}
		in.Files = append(in.Files, f)
	}
	return in.withoutLogs(), nil
}

// withoutLogs folds a SQLite write-ahead log into its database. Beside an edited
// database, the old log would bring the old rows back.
func (in Input) withoutLogs() Input {
	for _, log := range in.Files {
		database, isLog := strings.CutSuffix(log.Name, "-wal")
		if !isLog || !slices.ContainsFunc(in.Files, func(f *File) bool { return f.Name == database && f.Tables() != nil }) {
			continue
		}
		in = in.Edit(func(f *File) *File {
			switch f.Name {
			case log.Name, database + "-shm":
				return nil
			case database:
				return f.With(f.Tables())
			}
			return f
		})
	}
	return in
}

// Edit replaces each file by change(file), and drops it if that is nil.
func (in Input) Edit(change func(*File) *File) Input {
	var files []*File
	for _, f := range in.Files {
		if changed := change(f); changed != nil {
			files = append(files, changed)
		}
	}
	in.Files = files
	return in
}

// EditTables replaces each table of each file by change(table).
func (in Input) EditTables(change func(*Table) *Table) Input {
	return in.Edit(func(f *File) *File { return f.Edit(change) })
}

// Within returns the input with another window.
func (in Input) Within(window calendar.Window) Input {
	in.Window = &window
	return in
}

// Size estimates the bytes of all the files.
func (in Input) Size() (total int64) {
	for _, f := range in.Files {
		total += f.size
	}
	return total
}

// Rows counts the rows of all the tables.
func (in Input) Rows() (total int) {
	for _, f := range in.Files {
		for _, t := range f.Tables() {
			total += len(t.Rows)
		}
	}
	return total
}

func (in Input) String() string {
	text := fmt.Sprintf("%d files, %d bytes", len(in.Files), in.Size())
	if in.Window != nil {
		text += ", window " + in.Window.String()
	}
	return text
}

var hashSeed = maphash.MakeSeed()

// Hash tells apart the inputs that were edited from one. It reads no stored file.
func (in Input) Hash() uint64 {
	var h maphash.Hash
	h.SetSeed(hashSeed)
	fmt.Fprint(&h, in.Window)
	for _, f := range in.Files {
		fmt.Fprintln(&h, f.Name, f.size)
		if f.source != nil {
			continue
		}
		for _, t := range f.Tables() {
			fmt.Fprintln(&h, t.Name, t.text)
			for _, row := range t.Rows {
				maphash.WriteComparable(&h, row)
			}
		}
	}
	return h.Sum64()
}

// FS returns a file system that holds exactly these files. It fails if a format
// cannot hold an edit, such as a null in a column that forbids them.
func (in Input) FS() (fs.FS, error) {
	tree, sources := fstest.MapFS{}, map[string]fs.FS{}
	for _, f := range in.Files {
		if f.source != nil {
			tree[f.Name], sources[f.Name] = &fstest.MapFile{}, f.source
			continue
		}
		data, err := f.Bytes()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		tree[f.Name] = &fstest.MapFile{Data: data}
	}
	return view{tree: memfs.Index(tree), sources: sources}, nil
}

// view serves folders and edited files from memory, and the rest from their
// source.
type view struct {
	tree    fs.FS
	sources map[string]fs.FS
}

func (v view) Open(name string) (fs.File, error) {
	if source, unedited := v.sources[name]; unedited {
		return source.Open(name)
	}
	return v.tree.Open(name)
}
