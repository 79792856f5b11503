package table

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/spill"
)

// Collect returns a table of the rows that produce adds. Beyond a few megabytes
// they are kept in a temporary file, so a source that can be read only once, or
// only slowly, is read once. produce may append to the schema's columns as it goes.
// If it fails there is no table, so half a table is never taken for a whole one.
func Collect(ctx context.Context, schema *Schema, produce func(add func(row []Value) error) error) (Table, error) {
	const inMemory, rowsPerCheck = 4 << 20, 1024
	store := &spill.Store{Limit: inMemory}
	spool := NewSpool(store, schema)
	err := produce(func(row []Value) error {
		if spool.rows%rowsPerCheck == 0 {
			if err := errors.Join(context.Cause(ctx), store.Err()); err != nil {
				return err
			}
		}
		return spool.Add(row)
	})
	if err := errors.Join(err, store.Err()); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	for i := range schema.Columns {
		if column := &schema.Columns[i]; column.Type == "" && !column.Untyped() {
			column.Type = column.Forms.Type()
		}
	}
	return collected{spool, store}, nil
}

// Type names the type of a column that declares none, by the forms in it.
func (s Forms) Type() string {
	const nestedForms = 1<<FormList | 1<<FormStruct | 1<<FormMap
	if s&nestedForms != 0 {
		return "json"
	}
	var names []string
	for _, form := range (s &^ (1<<FormNull | 1<<FormAbsent)).List() {
		names = append(names, form.String())
	}
	return strings.Join(names, " or ")
}

type collected struct {
	*Spool
	store *spill.Store
}

func (c collected) Close() error { return c.store.Close() }

// Spool is a [Table] whose rows are in a store, which many spools can share. Add
// all rows before reading any.
type Spool struct {
	store   *spill.Store
	bucket  *spill.Bucket
	schema  *Schema
	rows    int
	size    int64
	encoded []byte
}

// NewSpool returns an empty spool. Adding rows updates the schema's columns.
func NewSpool(store *spill.Store, schema *Schema) *Spool {
	return &Spool{store: store, bucket: &store.Buckets(1)[0], schema: schema}
}

// A row in the bucket is its length and then its encoding.
const lengthBytes = 4

// Add appends a copy of a row.
func (s *Spool) Add(row []Value) error {
	s.encoded = AppendRow(s.encoded[:0], row)
	switch {
	case len(row) > len(s.schema.Columns):
		return fmt.Errorf("row %d has %d cells, and the table has %d columns", s.rows+1, len(row), len(s.schema.Columns))
	case len(s.schema.Columns) > MaxColumns:
		return fmt.Errorf("it has more than the limit of %d columns", MaxColumns)
	case len(s.encoded) > MaxRowBytes:
		return fmt.Errorf("row %d is longer than the limit of %d MiB", s.rows+1, MaxRowBytes>>20)
	case s.rows == MaxRows:
		return fmt.Errorf("it has more than the limit of %d rows", MaxRows)
	}
	for i := range row {
		column := &s.schema.Columns[i]
		if column.Forms |= 1 << row[i].form; row[i].IsNested() {
			column.learnInside(row[i], "")
		}
	}
	record := s.bucket.Add(lengthBytes + len(s.encoded))
	binary.LittleEndian.PutUint32(record, uint32(len(s.encoded)))
	copy(record[lengthBytes:], s.encoded)
	s.rows, s.size = s.rows+1, s.size+int64(len(s.encoded))
	return nil
}

// MaxParts is how many of a column's parts are listed. Objects whose names are
// data, such as one member for each customer, have any number.
const MaxParts = 256

// learnInside adds the forms and parts within a value to the column's.
func (c *Column) learnInside(v Value, prefix string) {
	c.Forms |= 1 << v.form
	switch v.form {
	case FormList:
		for element := range v.Elements() {
			c.learnInside(element, prefix)
		}
	case FormStruct, FormMap:
		for key, member := range v.Members() {
			part := prefix + key.String()
			if len(c.Parts) < MaxParts && !slices.Contains(c.Parts, part) {
				c.Parts = append(c.Parts, part)
			}
			c.Forms |= 1 << key.form
			c.learnInside(member, part+".")
		}
	default:
	}
}

// Flush frees the buffer of a spool that is not being added to.
func (s *Spool) Flush() {
	s.bucket.Flush()
	s.encoded = nil
}

// Schema implements [Table].
func (s *Spool) Schema() *Schema { return s.schema }

// Codec implements [Table].
func (s *Spool) Codec() Codec { return Typed }

// Size implements [Table].
func (s *Spool) Size() int64 { return s.size }

// Close does nothing. The rows are freed with the store.
func (s *Spool) Close() error { return nil }

// NewReader implements [Table].
func (s *Spool) NewReader(ctx context.Context) Reader { return &spoolReader{ctx: ctx, spool: s} }

type spoolReader struct {
	ctx   context.Context
	spool *Spool
	// unread is what is left of the block before nextBlock.
	unread, buffer []byte
	nextBlock      int
	nextRow        int
}

func (r *spoolReader) Read(batch *Batch, least, most int) error {
	const enough = 256 << 10
	rows, data := batch.Rows[:0], batch.Buffer[:0]
	for r.nextRow < r.spool.rows && len(rows) < most && (len(rows) < least || len(data) < enough) {
		for len(r.unread) == 0 {
			r.unread = r.spool.bucket.Block(r.nextBlock, &r.buffer)
			r.nextBlock++
			if err := errors.Join(context.Cause(r.ctx), r.spool.store.Err()); err != nil {
				return err
			}
		}
		end, start := lengthBytes+int(binary.LittleEndian.Uint32(r.unread)), len(data)
		data, r.unread = append(data, r.unread[lengthBytes:end]...), r.unread[end:]
		rows = append(rows, Row{Data: data[start:], Line: r.nextRow + 2, Index: int32(r.nextRow)})
		r.nextRow++
	}
	batch.Rows, batch.Gaps, batch.Buffer = rows, nil, data
	return nil
}

func (r *spoolReader) Close() {}
