package input

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"sync"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/csv"
	"github.com/boatparity/boatparity/internal/engine/formats/json"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// File is an input file. It is read when its tables are first needed, and an
// edited one is written when its bytes are.
type File struct {
	Name string
	// Day is nil for a static file.
	Day *calendar.Day

	size   int64
	source fs.FS // nil once the file is edited
	bytes  func() ([]byte, error)
	tables func() ([]*Table, error)
}

func stored(source fs.FS, name string, size int64) *File {
	f := &File{Name: name, size: size, source: source}
	f.bytes = func() ([]byte, error) { return fs.ReadFile(source, name) }
	f.tables = sync.OnceValues(func() ([]*Table, error) {
		tables, _, err := f.Sample(math.MaxInt)
		return tables, err
	})
	return f
}

// Bytes returns the file's content.
func (f *File) Bytes() ([]byte, error) { return f.bytes() }

// Tables returns the file's tables, or nil if it cannot be edited.
func (f *File) Tables() []*Table {
	tables, _ := f.tables()
	return tables
}

// WhyNotEditable returns the reason why a file with content has no tables, or nil.
func (f *File) WhyNotEditable() error {
	_, err := f.tables()
	return err
}

var digits = regexp.MustCompile(`\d+`)

// Series returns the file's name with each number replaced by "#", which all
// days or parts of one table share.
func (f *File) Series() string { return digits.ReplaceAllString(f.Name, "#") }

// Kind returns a dated file's series, and a static file's name.
func (f *File) Kind() string {
	if f.Day == nil {
		return f.Name
	}
	return f.Series()
}

// Emptied returns the file without any bytes.
func (f *File) Emptied() *File {
	empty := f.With(nil)
	empty.bytes = func() ([]byte, error) { return nil, nil }
	return empty
}

// With returns a file of the same name that holds these tables.
func (f *File) With(tables []*Table) *File {
	edited := &File{Name: f.Name, Day: f.Day, tables: func() ([]*Table, error) { return tables, nil }}
	for _, t := range tables {
		edited.size += t.size()
	}
	edited.bytes = sync.OnceValues(func() ([]byte, error) {
		if len(tables) == 1 && !tables[0].IsTyped() {
			return formats.Compress(edited.Name, tables[0].text.write(tables[0].Rows))
		}
		data := make([]table.Data, len(tables))
		for i, t := range tables {
			data[i] = t.Data()
		}
		return formats.Write(context.Background(), edited.Name, data)
	})
	return edited
}

// Renamed returns a file with the same tables under another name.
func (f *File) Renamed(name string, day *calendar.Day) *File {
	return (&File{Name: name, Day: day}).With(f.Tables())
}

// Edit replaces each table by change(table). If none changes, it returns f.
func (f *File) Edit(change func(*Table) *Table) *File {
	tables := slices.Clone(f.Tables())
	for i, t := range tables {
		tables[i] = change(t)
	}
	if slices.Equal(tables, f.Tables()) {
		return f
	}
	return f.With(tables)
}

// Sample returns the file's tables with about limit bytes of rows in each, and
// whether that is all their rows.
//
// A text file that no typed format can read is taken as CSV. So any text can be
// cut by lines, also JSON Lines with the bad line that causes a difference.
func (f *File) Sample(limit int) (tables []*Table, whole bool, err error) {
	if f.source == nil {
		return f.Tables(), true, nil
	}
	source, err := f.open()
	if err != nil || f.size == 0 {
		return nil, true, err
	}
	format := formats.OfFile(f.Name)
	if format != nil && format.Recognizes != nil {
		return readTyped(source, limit)
	}
	text, whole, err := readLines(source, limit)
	if err != nil {
		return nil, true, err
	}
	if format != nil && format != csv.Format && format != csv.TSV {
		if format == json.Lines {
			source = blob.Bytes(".jsonl", text)
		}
		if tables, allRows, err := readTyped(source, limit); err == nil {
			return tables, whole && allRows, nil
		}
	}
	tables, err = readText(text, format == csv.TSV)
	return tables, whole, err
}

// open leaves a file on disk where it is, so that a sample need not read all of it.
func (f *File) open() (blob.Source, error) {
	file, err := f.source.Open(f.Name)
	if err != nil {
		return blob.Source{}, err
	}
	defer file.Close() //nolint:errcheck // only read
	if onDisk, ok := file.(*os.File); ok {
		return blob.File(onDisk.Name()), nil
	}
	data, err := io.ReadAll(file)
	return blob.Bytes(f.Name, data), err
}

// readLines returns a file's first lines, decompressed.
func readLines(source blob.Source, limit int) (text []byte, whole bool, err error) {
	file, err := source.Open(context.Background())
	if err != nil {
		return nil, false, err
	}
	defer file.Close() //nolint:errcheck // only read
	text, err = io.ReadAll(io.LimitReader(file.Reader(), int64(limit)))
	if int64(len(text)) == file.Size {
		return text, true, err
	}
	end := bytes.LastIndexByte(text, '\n') + 1
	if bytes.HasPrefix(text, []byte("\xff\xfe")) { // the line feed has a second byte
		end = min(end+1, len(text))
	}
	return text[:end], false, err
}

func readTyped(source blob.Source, limit int) (tables []*Table, whole bool, err error) {
	ctx, whole := context.Background(), true
	err = formats.EachTable(ctx, source, func(name string, opened table.Table) error {
		t, room := &Table{Name: name, Schema: opened.Schema().Clone()}, limit
		tables = append(tables, t)
		if t.Schema.Derived { // a view has no rows of its own
			return nil
		}
		return table.Each(ctx, opened, func(_ *table.Row, values []table.Value) error {
			if room < 0 {
				whole = false
				return table.ErrStop
			}
			row := t.NewRow(values)
			t.Rows, room = append(t.Rows, row), room-len(row)
			return nil
		})
	})
	if err != nil {
		return nil, true, err
	}
	return tables, whole, nil
}
