// Package partition cuts a table of several days into a table for each day, and
// joins the tables of several runs into one. Text keeps its bytes, and a table
// with types keeps those.
//
// Cutting drops nothing. A row whose day cannot be read stays with the row
// before it, or goes to the first day if the order does not count. A hash records
// how the days' rows were interleaved. So if two sides are equal on every day,
// their whole tables are equal.
package partition

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Joiner appends tables to one another. A text's header is written once. One that
// differs from the first is written too, so that a comparison finds it.
type Joiner struct {
	store *spill.Store

	// For text: how the first table was written, and the lines so far.
	style    *table.Style
	text     *spill.Bucket
	lineOpen bool // the last line has no end
	// unended leaves off the last line's end. endsInGap means that line is blank or a comment.
	unended, endsInGap bool

	// For a table with types: its rows, and where the current table's columns go.
	typed  *table.Spool
	places []int
	row    []table.Value
}

// NewJoiner returns an empty joiner, which keeps its rows in the store.
func NewJoiner(store *spill.Store) *Joiner { return &Joiner{store: store} }

// Append adds a table.
func (j *Joiner) Append(ctx context.Context, source table.Source, hints table.Hints) error {
	return read(ctx, source, hints, func(t table.Table) error {
		if err := j.begin(t); err != nil {
			return err
		}
		err := eachLine(ctx, t, j.write, j.add)
		j.write([]byte(below(t)))
		return err
	})
}

// read opens a source for use, and puts its name before use's error.
func read(ctx context.Context, source table.Source, hints table.Hints, use func(table.Table) error) error {
	t, err := source.Open(ctx, hints)
	if err != nil {
		return err
	}
	if err := use(t); err != nil {
		return errors.Join(fmt.Errorf("%s: %w", source.Name, err), t.Close())
	}
	return t.Close()
}

// eachLine visits a table's rows, and the blank lines and comments among them.
func eachLine(ctx context.Context, t table.Table, skipped func([]byte), visit func(*table.Row) error) error {
	const batchRows = 4096
	reader := t.NewReader(ctx)
	defer reader.Close()
	var batch table.Batch
	for {
		if err := reader.Read(&batch, 1, batchRows); err != nil {
			return err
		}
		if len(batch.Rows) == 0 {
			break
		}
		gaps := batch.Gaps
		for i := range batch.Rows {
			if len(gaps) > 0 && gaps[0].Row == i {
				skipped(gaps[0].Text)
				gaps = gaps[1:]
			}
			if err := visit(&batch.Rows[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// below returns the blank lines and comments below a table's rows.
func below(t table.Table) string {
	if written, ok := t.(table.Written); ok {
		return written.Style().Below
	}
	return ""
}

// begin takes the header of the table whose rows come next.
func (j *Joiner) begin(t table.Table) error {
	written, isText := t.(table.Written)
	switch {
	case isText && j.typed == nil:
		j.beginText(written)
		return nil
	case !isText && j.text == nil:
		return j.beginTyped(t.Schema())
	}
	return errors.New("it cannot be joined to the table before it, because only one of them has types")
}

func (j *Joiner) beginText(t table.Written) {
	style := t.Style()
	head := style.Titles + style.Above + style.Header + style.HeaderEnd.String()
	if j.text == nil {
		j.text = &j.store.Buckets(1)[0]
	}
	switch first := j.style; {
	case t.Size() == 0:
	case first == nil:
		j.style = &style
		if style.Encoding != "" {
			copy(j.text.Add(len("\ufeff")), "\ufeff")
		}
		j.write([]byte(head))
	case first.Header == style.Header && first.Titles == style.Titles && first.Encoding == style.Encoding && first.OnlyCR == style.OnlyCR &&
		(first.HeaderEnd == style.HeaderEnd || min(first.HeaderEnd, style.HeaderEnd) == table.NoLineEnd):
		j.write([]byte(style.Above))
	default:
		j.write([]byte(head))
	}
}

func (j *Joiner) beginTyped(schema *table.Schema) error {
	if j.typed == nil {
		j.typed = table.NewSpool(j.store, schema.Clone())
	}
	all := j.typed.Schema()
	if (!all.Sparse || !schema.Sparse) && !slices.Equal(all.Names(), schema.Names()) {
		return fmt.Errorf("it has the columns %q, and the table before it has %q", schema.Names(), all.Names())
	}
	all.AddTitle(schema.Title)
	all.Unordered, j.places = all.Unordered || schema.Unordered, j.places[:0]
	for i, column := range schema.Clone().Columns {
		if all.Sparse && all.Index(column.Name) < 0 {
			all.Columns = append(all.Columns, column)
		}
		if all.Sparse {
			i = all.Index(column.Name)
		}
		known := &all.Columns[i]
		known.Type = cmp.Or(known.Type, column.Type)
		if column.Type != "" && !slices.Contains(strings.Split(known.Type, " or "), column.Type) && known.Type != column.Type {
			known.Type += " or " + column.Type
		}
		j.places = append(j.places, i)
	}
	return nil
}

// write adds whole lines of text. It first ends a line that a table left open, so
// that two rows are not glued into one.
func (j *Joiner) write(lines []byte) { j.writeLine(lines, table.NoLineEnd) }

func (j *Joiner) writeLine(text []byte, end table.LineEnd) {
	if len(text)+int(end) == 0 {
		return
	}
	if j.lineOpen {
		before := cmp.Or(j.style.HeaderEnd, end, table.LF)
		copy(j.text.Add(int(before)), before.String())
	}
	line := j.text.Add(len(text) + int(end))
	copy(line[copy(line, text):], end.String())
	j.lineOpen = !bytes.HasSuffix(line, []byte{'\n'})
}

// add adds a row of the table that last began.
func (j *Joiner) add(row *table.Row) error {
	if j.typed == nil {
		j.writeLine(row.Data, row.End)
		j.endsInGap = false
		return nil
	}
	j.row = j.row[:0]
	for range j.typed.Schema().Columns {
		j.row = append(j.row, table.Absent())
	}
	rest := row.Data
	for _, place := range j.places {
		j.row[place], rest = table.Decode(rest)
	}
	return j.typed.Add(j.row)
}

// flush moves what is buffered to the store.
func (j *Joiner) flush() {
	if j.typed != nil {
		j.typed.Flush()
	} else if j.text != nil {
		j.text.Flush()
	}
}

// Source returns the joined table. It is valid while the store is open.
func (j *Joiner) Source(name string) table.Source {
	return table.Source{Name: name, Open: func(ctx context.Context, hints table.Hints) (table.Table, error) {
		if j.typed != nil {
			return j.typed, j.store.Err()
		}
		text, err := blob.Write(ctx, name, j.writeText)
		if err != nil {
			return nil, err
		}
		extension := ".csv"
		if j.style != nil {
			extension = j.style.Extension
		}
		t, err := formats.OfFile(extension).Open(ctx, driver.Address{File: text}, hints)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", name, err), text.Close())
		}
		return t, nil
	}}
}

func (j *Joiner) writeText(out io.Writer) error {
	var block []byte
	if j.style == nil {
		return j.store.Err()
	}
	left := j.text.Size()
	for i := range j.text.Blocks() {
		block = j.text.AppendBlock(block[:0], i)
		if left -= len(block); left == 0 && j.unended {
			block = bytes.TrimSuffix(bytes.TrimSuffix(block, []byte("\n")), []byte("\r"))
		}
		if _, err := out.Write(j.style.Saved(block)); err != nil {
			return err
		}
	}
	return j.store.Err()
}
