package table

import (
	"context"
	"errors"
)

// Source is where a table is. The zero Source is a table that is absent.
type Source struct {
	// Name is what messages call it. It holds no password.
	Name string
	// Open opens the table. Its errors begin with Name. It can be called again,
	// unless the source is a pipe.
	Open func(ctx context.Context, hints Hints) (Table, error)
}

// Absent reports whether there is no such table.
func (s Source) Absent() bool { return s.Open == nil }

// Unreadable returns a source that fails to open with an error that is already known.
func Unreadable(name string, err error) Source {
	return Source{Name: name, Open: func(context.Context, Hints) (Table, error) { return nil, err }}
}

// Hints say how to read a table where the file itself leaves that open.
type Hints struct {
	// As names the format of a pipe, or of a file whose extension gives none.
	As string
	// NoHeader means that the first row is data.
	NoHeader bool
	// Separator is 0 to take it from the header.
	Separator byte
	// Comment, unless it is empty, begins the lines that are not rows.
	Comment string
	// Padded means that a quoted cell may have spaces around it.
	Padded bool
	// IsHeader, unless it is nil, reports whether a row with these cells is known
	// to be the header. It tells a header from a title above it.
	IsHeader func(names []string) bool
}

// Table is an open table.
type Table interface {
	Schema() *Schema
	// Codec says how the rows are encoded. It is [Typed] for all but a [Written] table.
	Codec() Codec
	// Size estimates the bytes of all the encoded rows.
	Size() int64
	// NewReader returns a reader at the first row. Every reader gives the same
	// rows, and several may be in use at once.
	NewReader(ctx context.Context) Reader
	// Close frees the table. It fails if the file changed while it was open,
	// because the readers may then have seen different rows.
	Close() error
}

// Reader reads a table's rows in order.
type Reader interface {
	// Read replaces the batch's rows with the next ones. It gives up to most rows,
	// and fewer than least only at the end of the table, where it gives none. least
	// is at least 1. Between the two, it should stop at a few hundred kilobytes.
	Read(batch *Batch, least, most int) error
	Close()
}

// Batch is some consecutive rows.
type Batch struct {
	Rows []Row
	// Gaps lists the blank lines and comments among the rows of a [Written] table.
	Gaps []Gap
	// Digests has one for each row of a view that [Columnar.Digested] returned.
	Digests []uint64
	// Buffer is room for the rows' data, which the next Read uses again.
	Buffer []byte
}

// Row is a row that has not been cut into cells.
type Row struct {
	Data []byte
	// Line is the line on which the row begins. A table without lines counts its
	// rows from 2, as if it had a header.
	Line int
	// Index counts the table's rows from 0.
	Index int32
	// End and HasQuote are set only in a [Written] table.
	End      LineEnd
	HasQuote bool
}

// Codec cuts encoded rows into cells. If two tables have equal codecs, cells
// with the same bytes hold the same value.
type Codec interface {
	// Split sets cells to those of the row.
	Split(row *Row, cells *Cells)
	// Value decodes a cell. A nil cell is one that a short row lacks.
	Value(cell []byte) Value
	// First returns a row's first cell. It is faster than Split.
	First(row *Row) []byte
	// OnlyDifference is for rows that are not the same bytes. If it can tell, faster
	// than Split, that they differ in just one cell, it returns that cell of each.
	OnlyDifference(a, b *Row) (column int, x, y []byte, found bool)
}

// Cells is a row that has been cut into cells, which are still encoded.
type Cells struct {
	Data []byte
	// Starts has the offset of each cell, and of where a next one would start.
	Starts []uint32
	// Gap is the number of bytes between two cells.
	Gap uint32
	// Scratch is for the codec's own use.
	Scratch []byte
}

// Len returns the number of cells.
func (c *Cells) Len() int { return len(c.Starts) - 1 }

// At returns a cell, or nil if the row has none there.
func (c *Cells) At(i int) []byte {
	if i < 0 || i >= len(c.Starts)-1 {
		return nil
	}
	return c.Data[c.Starts[i] : c.Starts[i+1]-c.Gap]
}

// ErrStop ends [Each] early, without an error, when visit returns it.
var ErrStop = errors.New("stop reading")

// Each calls visit with every row's values: one for each column, and any that a
// long row has beyond those. They are valid only during the call.
func Each(ctx context.Context, t Table, visit func(row *Row, values []Value) error) error {
	const batchRows = 1024
	reader, codec, width := t.NewReader(ctx), t.Codec(), len(t.Schema().Columns)
	defer reader.Close()
	var batch Batch
	var cells Cells
	var values []Value
	for {
		if err := reader.Read(&batch, 1, batchRows); err != nil || len(batch.Rows) == 0 {
			return err
		}
		for i := range batch.Rows {
			codec.Split(&batch.Rows[i], &cells)
			values = values[:0]
			for column := range max(width, cells.Len()) {
				values = append(values, codec.Value(cells.At(column)))
			}
			if err := visit(&batch.Rows[i], values); errors.Is(err, ErrStop) {
				return nil
			} else if err != nil {
				return err
			}
		}
	}
}
