package tablediff

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/internal/base/decimal"
	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/base/scan"
	"github.com/boatparity/boatparity/internal/engine/typed"
)

// cells splits the rows of one side, one row at a time.
type cells struct {
	scan.Splitter
	layout   *layout
	of       side
	hashMask uint64
	// spelling is room for a normal value.
	spelling []byte
}

func (c *comparison) newCells(of side) cells {
	return cells{layout: c.layout, of: of, hashMask: c.sizes.hashMask}
}

func (c *cells) split(r *row) {
	separator := c.layout.separator[c.of]
	if !r.hasQuote {
		c.Split(r.text, separator)
		return
	}
	c.Text, c.Starts = r.text, append(c.Starts[:0], 0)
	for start := 0; start <= len(r.text); {
		start += cellLength(r.text[start:], separator, c.layout.values) + 1
		c.Starts = append(c.Starts, uint32(start))
	}
}

// cellLength returns the length of the first cell of a text. If padded is true, a
// quoted cell may have spaces around it, as in: 1, "Lee, Ann".
func cellLength(text []byte, separator byte, padded bool) int {
	if padded {
		skipSpaces := func(at int) int {
			for at < len(text) && text[at] != separator && (text[at] == ' ' || text[at] == '\t') {
				at++
			}
			return at
		}
		opening := skipSpaces(0)
		if quoted := rawcsv.QuotedLength(text[opening:]); quoted > 0 {
			if end := skipSpaces(opening + quoted); end == len(text) || text[end] == separator {
				return end
			}
		}
	}
	return rawcsv.CellLength(text, separator)
}

// raw returns a column's cell with its quotes. A short row's is empty.
func (c *cells) raw(column *column) []byte {
	if i := column.index[c.of]; i < c.Len() {
		return c.Cell(i)
	}
	return nil
}

func (c *cells) value(column *column) []byte { return unquote(c.raw(column), c.layout.values) }

// unquote returns what a cell holds. If padded is true, its quotes may have spaces
// around them.
func unquote(cell []byte, padded bool) []byte {
	if padded {
		if trimmed := trim(cell); rawcsv.IsQuoted(trimmed) {
			cell = trimmed
		}
	}
	return rawcsv.ValueBytes(cell)
}

// beyond returns how many more cells than the header the row has, if any.
func (c *cells) beyond() int { return max(c.Len()-c.layout.width[c.of], 0) }

// normal returns a text that is the same for values that are equal without a
// tolerance. It is valid until the next call.
func (c *cells) normal(column *column, value []byte) []byte {
	if !c.layout.values && c.layout.nulls == nil {
		return value
	}
	return c.layout.normal(&c.spelling, column.kind, value)
}

func (l *layout) normal(buffer *[]byte, kind typed.Kind, value []byte) []byte {
	if l.values && kind != typed.Binary {
		value = trim(value)
		var number decimal.Number
		if spelled, ok := kind.Canonical((*buffer)[:0], value); ok {
			*buffer, value = spelled, spelled
		} else if number.Parse(value) && !number.ZeroPadded() {
			*buffer = number.AppendCanonical((*buffer)[:0])
			value = *buffer
		}
	}
	if l.nulls != nil && slices.Contains(l.nulls[kind], string(value)) {
		return nil
	}
	return value
}

// trim removes the spaces and tabs around a value.
func trim(value []byte) []byte {
	if n := len(value); n == 0 || value[0] > ' ' && value[n-1] > ' ' {
		return value
	}
	return bytes.Trim(value, " \t")
}

// seed differs from run to run, so that no input is always slow. No result
// depends on it, short of a collision of 64 bits.
var seed = maphash.MakeSeed()

func mix(hash, next uint64) uint64 { return bits.RotateLeft64(hash, 23)*0x9e3779b97f4a7c15 ^ next }

func (c *cells) hashCell(column *column) uint64 {
	return maphash.Bytes(seed, c.normal(column, c.value(column)))
}

// hash returns a hash of some cells of the row that was last split.
func (c *cells) hash(columns []*column) uint64 {
	var hash uint64
	for _, column := range columns {
		hash = mix(hash, c.hashCell(column))
	}
	return hash & c.hashMask
}

// hashExact returns a hash of all the cells that have no tolerance.
func (c *cells) hashExact(r *row) uint64 {
	c.split(r)
	hash := c.hash(c.layout.exact)
	for i := range c.beyond() {
		column := c.layout.columnAt(len(c.layout.columns) + i)
		if len(c.normal(column, c.value(column))) > 0 {
			hash = mix(hash+uint64(i), c.hashCell(column))
		}
	}
	return hash & c.hashMask
}

// hashAll returns a hash of all the cells that are compared.
func (c *cells) hashAll(r *row) uint64 {
	return mix(c.hashExact(r), c.hash(c.layout.tolerant)) & c.hashMask
}

// hashText returns a hash of the row as it is written.
func (c *cells) hashText(r *row) uint64 {
	return (maphash.Bytes(seed, r.text) + uint64(r.end/endCRLF)) & c.hashMask
}

// hashKey returns a hash of a row's key, and whether all its cells are empty.
func (c *cells) hashKey(r *row) (hash uint64, empty bool) {
	key := c.layout.key
	if len(key) == 1 && key[0].index[c.of] == 0 && !r.hasQuote { // the usual key needs no splitting
		value := r.text
		if end := bytes.IndexByte(value, c.layout.separator[c.of]); end >= 0 {
			value = value[:end]
		}
		value = c.normal(key[0], value)
		return maphash.Bytes(seed, value) & c.hashMask, len(value) == 0
	}
	c.split(r)
	empty = true
	for _, column := range key {
		value := c.normal(column, c.value(column))
		hash, empty = mix(hash, maphash.Bytes(seed, value)), empty && len(value) == 0
	}
	return hash & c.hashMask, empty
}

// appendKey spells the key of the row that was last split, or else its line.
func (c *cells) appendKey(text []byte, r *row) []byte {
	if len(c.layout.key) == 0 {
		return strconv.AppendInt(append(text, "line "...), int64(r.line), 10)
	}
	for i, column := range c.layout.key {
		if i > 0 {
			text = append(text, ' ')
		}
		text = append(append(append(text, column.name...), '='), c.value(column)...)
	}
	return text
}

// keyText is appendKey for a report.
func (c *cells) keyText(r *row) string { return clip(string(c.appendKey(nil, r))) }
