// Package json reads and writes JSON Lines and JSON documents.
//
// Objects, in an array or one after another, are rows, and their members are the
// columns. So a document that is one object is one row, however it is indented.
// Any other document is one cell, in a column named $.
package json

import (
	"context"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Lines has exactly one object on each line. Format takes any JSON.
var (
	Lines  = &driver.Format{Name: "jsonl", Extensions: []string{".jsonl", ".ndjson"}, Open: openLines, Write: write}
	Format = &driver.Format{Name: "json", Extensions: []string{".json"}, Open: open, Write: write}
)

// inArray is the [table.Schema.Definition] of objects in an array.
const inArray = "array"

// wholeDocument names the column of a document that has no rows, as JSONPath does.
const wholeDocument = "$"

var errNoObject = errors.New("not a JSON object: each line must hold one")

func openLines(ctx context.Context, at driver.Address, _ table.Hints) (table.Table, error) {
	return collect(ctx, at, func(r *reader) error {
		r.byLine = true
		return r.readSequence()
	})
}

func open(ctx context.Context, at driver.Address, _ table.Hints) (table.Table, error) {
	couldBeOneValue := false
	t, err := collect(ctx, at, func(r *reader) (err error) {
		if r.skip('[') {
			r.schema.Definition, err = inArray, r.readArray()
		} else {
			err = r.readSequence()
		}
		couldBeOneValue = (errors.Is(err, errNoObject) || errors.Is(err, errTooWide)) && (r.rows == 0 || r.schema.Definition == inArray)
		return err
	})
	if couldBeOneValue {
		return collect(ctx, at, (*reader).readValue)
	}
	return t, err
}

func collect(ctx context.Context, at driver.Address, read func(*reader) error) (table.Table, error) {
	schema := &table.Schema{Sparse: true}
	return table.Collect(ctx, schema, func(add func([]table.Value) error) error {
		r := &reader{stream: newStream(at.File), schema: schema, add: add, columns: map[string]int{}}
		err := read(r)
		if r.err != nil { // it is why the text ended
			err = r.err
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", r.line, err)
		}
		return nil
	})
}

// reader turns a stream into rows.
type reader struct {
	*stream
	schema  *table.Schema
	add     func([]table.Value) error
	columns map[string]int
	row     []table.Value
	rows    int
}

func (r *reader) readSequence() error {
	for !r.atEnd() {
		if err := r.readRow(); err != nil {
			return err
		}
	}
	return nil
}

// readArray reads an array of objects, after its opening bracket.
func (r *reader) readArray() error {
	for !r.skip(']') {
		if r.rows > 0 && !r.skip(',') && !r.atEnd() {
			return errors.New(`JSON needs "," or "]" after an element`)
		}
		if err := r.readRow(); err != nil {
			return err
		}
	}
	return r.needEnd()
}

func (r *reader) readValue() error {
	r.schema.Document, r.schema.Sparse = true, false
	r.schema.Columns = []table.Column{{Name: wholeDocument, Lacks: table.NotInJSON, Unordered: true}}
	var value table.Value
	err := r.parse(func(text []byte) (rest []byte, err error) {
		value, rest, err = table.CutJSON(text)
		return rest, err
	})
	if err == nil {
		err = r.add([]table.Value{value})
	}
	if err != nil {
		return err
	}
	return r.needEnd()
}

func (r *reader) needEnd() error {
	if !r.atEnd() {
		return errors.New("more follows the JSON value")
	}
	return nil
}

func (r *reader) readRow() error {
	switch {
	case r.atEnd():
		return errCutShort
	case r.unread[0] != '{':
		return errNoObject
	}
	if err := r.parse(r.cutRow); err != nil {
		return err
	}
	r.rows++
	return r.add(r.row)
}

// cutRow sets the row to the object at the start of a text.
func (r *reader) cutRow(text []byte) (rest []byte, err error) {
	r.row = r.row[:0]
	column := -1
	return table.CutJSONObject(text, func(name []byte, value table.Value) (err error) {
		column, err = r.columnOf(name, column+1)
		if err != nil {
			return err
		}
		for len(r.row) <= column {
			r.row = append(r.row, table.Absent())
		}
		if r.row[column].Form() != table.FormAbsent {
			return fmt.Errorf("an object has the member %.40q twice", name)
		}
		r.row[column] = value
		return nil
	})
}

var errTooWide = fmt.Errorf("it has more than the limit of %d columns", table.MaxColumns)

// columnOf finds or adds a column. Most objects have their members in the same
// order, so it tries the likely one first.
func (r *reader) columnOf(name []byte, likely int) (int, error) {
	columns := r.schema.Columns
	if likely < len(columns) && columns[likely].Name == string(name) {
		return likely, nil
	}
	if column, known := r.columns[string(name)]; known {
		return column, nil
	}
	if len(columns) == table.MaxColumns {
		return 0, errTooWide
	}
	r.columns[string(name)] = len(columns)
	r.schema.Columns = append(r.schema.Columns, table.Column{Name: string(name), Lacks: table.NotInJSON, Unordered: true})
	return len(columns), nil
}
