package compare

import (
	"hash/maphash"
	"math/bits"
	"strconv"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// cells splits and hashes the rows of one side, one row at a time.
type cells struct {
	table.Cells
	codec    table.Codec
	layout   *layout
	of       side
	hashMask uint64
	// bare is true if the row that was last split is text without a quote, so
	// that each cell is its own value.
	bare bool
	// isLone is true while the rows that are split have no partner.
	isLone bool
	// indexed caches [cells.ownSecrets] until the next split.
	indexed *secretIndex
	key     []byte // room for a cell's key
}

func (c *comparison) newCells(of side) cells {
	return cells{codec: c.layout.codecs[of], layout: c.layout, of: of, hashMask: c.sizes.hashMask}
}

func (c *cells) split(r *table.Row) {
	c.bare, c.indexed = c.layout.isText[c.of] && !r.HasQuote, nil
	c.codec.Split(r, &c.Cells)
}

// raw returns a column's cell, still encoded. It is nil if the row has none.
func (c *cells) raw(column *column) []byte { return c.At(column.index[c.of]) }

func (c *cells) value(column *column) table.Value { return c.codec.Value(c.raw(column)) }

// beyond returns how many more cells than the header the row has, if any.
func (c *cells) beyond() int { return max(c.Len()-c.layout.width[c.of], 0) }

// has reports whether the row has a cell in a column. Only a text can be short.
func (c *cells) has(column *column) bool {
	return !c.layout.isText[c.of] || column.index[c.of] < c.Len()
}

// keyOf returns bytes that are the same for cells that agree without a tolerance.
// They are empty for null, and valid until the next call.
func (c *cells) keyOf(column *column, cell []byte) []byte {
	if c.bare && column.plain || column.encodedKey && len(cell) > 1 { // null is one byte
		return cell
	}
	c.key = column.rule.AppendKey(c.key[:0], c.codec.Value(cell))
	return c.key
}

// seed differs from run to run, so that no input is always slow. No result
// depends on it, short of a collision of 64 bits.
var seed = maphash.MakeSeed()

func mix(hash, next uint64) uint64 { return bits.RotateLeft64(hash, 23)*0x9e3779b97f4a7c15 ^ next }

func (c *cells) hashCell(column *column) uint64 {
	return maphash.Bytes(seed, c.keyOf(column, c.raw(column)))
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
func (c *cells) hashExact(r *table.Row) uint64 {
	c.split(r)
	hash := c.hash(c.layout.exact)
	for i := range c.beyond() {
		column := c.layout.columnAt(len(c.layout.columns) + i)
		if len(c.keyOf(column, c.raw(column))) > 0 {
			hash = mix(hash+uint64(i), c.hashCell(column))
		}
	}
	return hash & c.hashMask
}

// hashAll returns a hash of all the cells that are compared.
func (c *cells) hashAll(r *table.Row) uint64 {
	return mix(c.hashExact(r), c.hash(c.layout.tolerant)) & c.hashMask
}

// hashText returns a hash of the row's bytes.
func (c *cells) hashText(r *table.Row) uint64 {
	return (maphash.Bytes(seed, r.Data) + uint64(r.End/table.CRLF)) & c.hashMask
}

// hashKey returns a hash of a row's key, and whether all its cells are empty.
func (c *cells) hashKey(r *table.Row) (hash uint64, empty bool) {
	empty = true
	for i := range c.layout.key {
		key := c.keyCell(r, i)
		hash, empty = mix(hash, maphash.Bytes(seed, key)), empty && len(key) == 0
	}
	return hash & c.hashMask, empty
}

// keyCell is [cells.keyOf] for column i of a row's key. Ask for column 0 first.
func (c *cells) keyCell(r *table.Row, i int) []byte {
	column := c.layout.key[i]
	if len(c.layout.key) == 1 && column.index[c.of] == 0 { // the usual key needs no splitting
		c.bare = c.layout.isText[c.of] && !r.HasQuote
		return c.keyOf(column, c.codec.First(r))
	}
	if i == 0 {
		c.split(r)
	}
	return c.keyOf(column, c.raw(column))
}

// appendKey spells the key of the row that was last split, or else its line.
func (c *cells) appendKey(text []byte, r *table.Row) []byte {
	if len(c.layout.key) == 0 {
		return strconv.AppendInt(append(text, "line "...), int64(r.Line), 10)
	}
	for i, column := range c.layout.key {
		if i > 0 {
			text = append(text, ' ')
		}
		text = c.appendShown(append(append(text, column.name...), '='), column)
	}
	return text
}

// keyText is appendKey for a report.
func (c *cells) keyText(r *table.Row) string { return clip(string(c.appendKey(nil, r))) }

// rowText returns a row as it is written or, if it has types, as a line of CSV.
func (c *cells) rowText(r *table.Row) (text []byte) {
	if c.layout.mask.isOn() {
		return c.maskedRowText(r)
	}
	if c.layout.isText[c.of] {
		return r.Data
	}
	c.split(r)
	for i := range c.layout.width[c.of] {
		if i > 0 {
			text = append(text, ',')
		}
		if v := c.codec.Value(c.At(i)); !v.IsNull() {
			text = rawcsv.AppendCell(text, v.AppendText(nil))
		}
	}
	return text
}
