package shrink

import (
	"errors"
	"io/fs"
	"regexp"
	"sync"
	"testing/fstest"

	"github.com/boatparity/boatparity/internal/base/memfs"
	"github.com/boatparity/boatparity/internal/engine"
)

// ListFiles returns all of a pipeline's input files, without reading them.
func ListFiles(pipeline *engine.Pipeline, source fs.FS) ([]*File, error) {
	names, err := pipeline.Inputs.List(source, nil)
	if err != nil {
		return nil, err
	}
	var files []*File
	for _, name := range names {
		info, err := fs.Stat(source, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		f := &File{Name: name, size: info.Size(), source: source}
		f.table = sync.OnceValue(func() *table {
			data, _ := f.read() // a file that cannot be read has no rows to cut
			return parseTable(data)
		})
		if pipeline.Inputs.DayOf != nil {
			if day, dated := pipeline.Inputs.DayOf(name); dated {
				f.Day = &day
			}
		}
		files = append(files, f)
	}
	return files, nil
}

var digits = regexp.MustCompile(`\d+`)

// Kind returns a dated file's name with each number replaced by "#", so that
// all days of one series have the same kind. A static file's kind is its name.
func (f *File) Kind() string {
	if f.Day == nil {
		return f.Name
	}
	return digits.ReplaceAllString(f.Name, "#")
}

// View returns a file system that holds exactly these files.
func View(files []*File) fs.FS {
	tree, sources := fstest.MapFS{}, map[string]fs.FS{}
	for _, f := range files {
		if tree[f.Name] = (&fstest.MapFile{Data: f.data}); f.source != nil {
			sources[f.Name] = f.source
		}
	}
	return view{tree: memfs.Index(tree), sources: sources}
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
