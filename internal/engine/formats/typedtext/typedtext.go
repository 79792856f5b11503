// Package typedtext reads and writes any typed table as text that a person can
// read and edit. Nothing is lost, so recordings and cases store tables in it.
//
//	table 1
//	key: id
//	> CREATE TABLE orders (id INTEGER PRIMARY KEY, "unit price" REAL, note TEXT)
//	columns: no boolean, no temporal, no nested
//	id int64
//	"unit price" float64
//	note text
//	rows: unordered
//	1, 19.99, "first"
//	2, 0.1::float32, null
//	end
//
// The first line has the version. Lines after > are the schema's Definition. A
// "columns:" line says what the format of the columns below it lacks, and whether
// they are unordered or padded. The last line shows that the file is whole. Blank lines,
// lines that begin with #, and spaces around a line mean nothing. The file
// literal.go describes the values.
//
// This is a stored format: every later release must read version 1.
package typedtext

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Extension ends the name of a file in this format.
const Extension = ".table"

// Format is the typed text format.
var Format = &driver.Format{Name: "table", Extensions: []string{Extension}, Open: open, Write: write}

const lastLine = "end"

// Encode writes a table, a row at a time.
func Encode(ctx context.Context, w io.Writer, t table.Table) error {
	e := newEncoder(w, t.Schema())
	if err := table.Each(ctx, t, func(_ *table.Row, values []table.Value) error { return e.add(values) }); err != nil {
		return err
	}
	return e.finish()
}

func write(_ context.Context, tables []table.Data) ([]byte, error) {
	var text bytes.Buffer
	e := newEncoder(&text, tables[0].Schema)
	for _, row := range tables[0].Rows {
		if err := e.add(row); err != nil {
			return nil, err
		}
	}
	err := e.finish()
	return text.Bytes(), err
}

type encoder struct {
	out      *bufio.Writer // keeps its first error for the next call
	defaults []defaults
	rows     int
}

func newEncoder(w io.Writer, schema *table.Schema) *encoder {
	e := &encoder{out: bufio.NewWriter(w), defaults: defaultsOf(schema)}
	_, _ = e.out.Write(appendHead(nil, schema))
	return e
}

func (e *encoder) add(row []table.Value) (err error) {
	e.rows++
	if len(row) > len(e.defaults) {
		return fmt.Errorf("row %d has %d cells, and the table has %d columns", e.rows, len(row), len(e.defaults))
	}
	line := e.out.AvailableBuffer()
	for i, column := range e.defaults {
		value := table.Absent()
		if i < len(row) {
			value = row[i]
		}
		if i > 0 {
			line = append(line, ", "...)
		}
		line, err = column.appendValue(line, value)
		if err != nil {
			return fmt.Errorf("row %d: %w", e.rows, err)
		}
	}
	if len(e.defaults) == 0 {
		line = append(line, noCells...)
	}
	_, err = e.out.Write(append(line, '\n'))
	return err
}

func (e *encoder) finish() error {
	_, _ = e.out.WriteString(lastLine + "\n")
	return e.out.Flush()
}

func open(ctx context.Context, at driver.Address, _ table.Hints) (table.Table, error) {
	const longestLine = 9 * table.MaxRowBytes // one byte of a row can be spelled "absent, "
	in := &lines{Scanner: bufio.NewScanner(at.File.Reader())}
	in.Buffer(nil, longestLine)
	schema := new(table.Schema)
	return table.Collect(ctx, schema, func(add func([]table.Value) error) error {
		err := readHead(in, schema)
		if err == nil {
			err = readRows(in, defaultsOf(schema), add)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", max(in.number, 1), err)
		}
		return nil
	})
}

func readRows(in *lines, columns []defaults, add func([]table.Value) error) error {
	var row []table.Value
	for {
		line, err := in.next()
		if err != nil {
			return err
		}
		if string(line) == lastLine {
			break
		}
		row, err = parseRow(row[:0], line, columns)
		if err == nil {
			err = add(row)
		}
		if err != nil {
			return err
		}
	}
	_, err := in.next()
	switch {
	case err == nil:
		return fmt.Errorf("nothing may follow the line %q", lastLine)
	case errors.Is(err, errCutShort):
		return nil
	}
	return err
}

var errCutShort = fmt.Errorf("the table is cut short: its last line must be %q", lastLine)

// lines reads the lines that mean something.
type lines struct {
	*bufio.Scanner
	number int
}

func (l *lines) next() ([]byte, error) {
	for l.Scan() {
		l.number++
		line := bytes.Trim(bytes.TrimPrefix(l.Bytes(), []byte("\ufeff")), " \t\r")
		if !utf8.Valid(line) {
			return nil, errors.New(`it is not UTF-8: write such a byte as \xe9`)
		}
		if len(line) > 0 && line[0] != '#' {
			return line, nil
		}
	}
	if l.Err() != nil {
		return nil, l.Err()
	}
	return nil, errCutShort
}
