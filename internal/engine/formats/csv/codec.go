package csv

import (
	"bytes"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/base/scan"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// codec cuts a line into cells, which keep their quotes.
type codec struct {
	separator byte
	// padded means that a quoted cell may have spaces around it, as in: 1, "Lee, Ann".
	padded bool
}

func (c codec) Split(row *table.Row, cells *table.Cells) {
	cells.Data, cells.Gap = row.Data, 1
	if !row.HasQuote {
		cells.Starts = scan.SplitLine(row.Data, c.separator, cells.Starts, &cells.Scratch)
		return
	}
	cells.Starts = append(cells.Starts[:0], 0)
	for start := 0; start <= len(row.Data); {
		start += c.cellLength(row.Data[start:]) + 1
		cells.Starts = append(cells.Starts, uint32(start))
	}
}

// cellLength returns the length of the first cell of a text.
func (c codec) cellLength(text []byte) int {
	if c.padded {
		skipSpaces := func(at int) int {
			for at < len(text) && text[at] != c.separator && (text[at] == ' ' || text[at] == '\t') {
				at++
			}
			return at
		}
		opening := skipSpaces(0)
		if quoted := rawcsv.QuotedLength(text[opening:]); quoted > 0 {
			if end := skipSpaces(opening + quoted); end == len(text) || text[end] == c.separator {
				return end
			}
		}
	}
	return rawcsv.CellLength(text, c.separator)
}

func (c codec) Value(cell []byte) table.Value {
	if c.padded && len(cell) > 0 && (cell[0] <= ' ' || cell[len(cell)-1] <= ' ') {
		if trimmed := bytes.Trim(cell, " \t"); rawcsv.IsQuoted(trimmed) {
			cell = trimmed
		}
	}
	return table.Text(rawcsv.ValueBytes(cell))
}

func (c codec) First(row *table.Row) []byte {
	if row.HasQuote {
		return row.Data[:c.cellLength(row.Data)]
	}
	return row.Data[:indexOrEnd(row.Data, c.separator)]
}

// OnlyDifference looks for a cell before and after which all bytes are the same.
func (c codec) OnlyDifference(a, b *table.Row) (column int, x, y []byte, found bool) {
	if a.HasQuote || b.HasQuote {
		return 0, nil, nil, false
	}
	start := bytes.LastIndexByte(a.Data[:blob.CommonPrefix(a.Data, b.Data)], c.separator) + 1
	x, y = a.Data[start:], b.Data[start:]
	endX, endY := indexOrEnd(x, c.separator), indexOrEnd(y, c.separator)
	if !bytes.Equal(x[endX:], y[endY:]) || bytes.Equal(x[:endX], y[:endY]) {
		return 0, nil, nil, false
	}
	return bytes.Count(a.Data[:start], []byte{c.separator}), x[:endX], y[:endY], true
}

func indexOrEnd(data []byte, c byte) int {
	if i := bytes.IndexByte(data, c); i >= 0 {
		return i
	}
	return len(data)
}
