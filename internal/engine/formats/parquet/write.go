package parquet

import (
	"context"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// writer makes a file in memory. Each of its chunks is one page.
type writer struct {
	file   []byte
	footer format.FileMetaData
	// The entries of the row group that has not been written yet.
	chunks      []chunkWriter
	rows, bytes int
}

// chunkWriter gathers a leaf's entries.
type chunkWriter struct {
	*node
	// names is the leaf's path in the file's schema.
	names                    []string
	repetitions, definitions []uint32
	// plain is the values in the plain encoding, but with a byte for each boolean.
	plain []byte
}

func write(ctx context.Context, tables []table.Data) ([]byte, error) {
	const groupBytes = 16 << 20
	w := &writer{file: []byte(magic)}
	columns, err := w.setSchema(tables[0].Schema)
	if err != nil {
		return nil, err
	}
	for i, row := range tables[0].Rows {
		for j, column := range columns {
			value := table.Null()
			if j < len(row) {
				value = row[j]
			}
			if err := w.add(column, value, 0); err != nil {
				return nil, fmt.Errorf("row %d, column %q: %w", i+1, column.name, err)
			}
		}
		w.rows++
		if w.bytes < groupBytes && i < len(tables[0].Rows)-1 {
			continue
		}
		if err := w.endGroup(ctx); err != nil {
			return nil, err
		}
	}
	footer, err := thrift.Marshal(&compact, &w.footer)
	return append(little.AppendUint32(append(w.file, footer...), uint32(len(footer))), magic...), err
}

// add takes a value apart into entries of the node's leaves. repetition is the
// level of the first entry in each.
func (w *writer) add(n *node, v table.Value, repetition uint32) (err error) {
	switch {
	case v.IsNull() && n.defined > n.reached:
		w.addEntry(n, n.reached, repetition)
	case n.children == nil:
		c := &w.chunks[n.firstLeaf]
		w.addEntry(n, n.defined, repetition)
		w.bytes += len(v.Data())
		c.plain, err = n.appendStored(c.plain, v)
	case v.Form() != n.nesting:
		err = n.misfit(v)
	case n.nesting == table.FormStruct:
		err = w.addStruct(n, v, repetition)
	default:
		err = w.addElements(n, v, repetition)
	}
	return err
}

func (w *writer) addEntry(n *node, definition, repetition uint32) {
	for i := n.firstLeaf; i < n.endLeaf; i++ {
		c := &w.chunks[i]
		c.definitions, c.repetitions = append(c.definitions, definition), append(c.repetitions, repetition)
		w.bytes += 8
	}
}

func (w *writer) addStruct(n *node, v table.Value, repetition uint32) error {
	members := map[string]table.Value{}
	for name, member := range v.Members() {
		members[name.String()] = member
	}
	for _, child := range n.children {
		if err := w.add(child, members[child.name], repetition); err != nil {
			return err
		}
		delete(members, child.name)
	}
	if len(members) > 0 {
		return n.misfit(v)
	}
	return nil
}

// addElements adds a list's elements, or a map's keys and values in turn.
func (w *writer) addElements(n *node, v table.Value, repetition uint32) error {
	count := 0
	for element := range v.Elements() {
		if count == len(n.children) {
			repetition = n.repeated
		}
		if err := w.add(n.children[count%len(n.children)], element, repetition); err != nil {
			return err
		}
		count++
	}
	if length := n.traits[fixedLength]; length != "" && length != fmt.Sprint(count) {
		return fmt.Errorf("%.80s does not have %s elements", v, length)
	}
	if count == 0 {
		w.addEntry(n, n.defined, repetition)
	}
	return nil
}

func (w *writer) endGroup(ctx context.Context) error {
	group := format.RowGroup{NumRows: int64(w.rows), Ordinal: int16(len(w.footer.RowGroups))}
	for i := range w.chunks {
		c := &w.chunks[i]
		meta, err := w.writeChunk(c)
		if err != nil {
			return err
		}
		group.Columns = append(group.Columns, format.ColumnChunk{MetaData: meta})
		group.TotalByteSize += meta.TotalUncompressedSize
		c.repetitions, c.definitions, c.plain = c.repetitions[:0], c.definitions[:0], c.plain[:0]
	}
	w.footer.RowGroups, w.footer.NumRows = append(w.footer.RowGroups, group), w.footer.NumRows+group.NumRows
	w.rows, w.bytes = 0, 0
	return context.Cause(ctx)
}

func (w *writer) writeChunk(c *chunkWriter) (format.ColumnMetaData, error) {
	meta := format.ColumnMetaData{
		Type: c.physical, PathInSchema: c.names, Codec: format.Snappy, NumValues: int64(len(c.definitions)),
		Encoding: []format.Encoding{format.Plain, format.RLE},
	}
	meta.Statistics.NullCount = meta.NumValues
	for _, level := range c.definitions {
		if level == c.defined {
			meta.Statistics.NullCount--
		}
	}
	page := appendLevels(appendLevels(nil, c.repetitions, c.repeated), c.definitions, c.defined)
	data := format.DataPageHeader{
		NumValues: int32(meta.NumValues), Encoding: format.Plain, Statistics: meta.Statistics,
		DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
	}
	switch {
	case c.physical == format.Boolean:
		packed := make([]byte, (len(c.plain)+7)/8)
		for i, bit := range c.plain {
			packed[i/8] |= bit << (i % 8)
		}
		page = append(page, packed...)
	case c.traits.has(dictionary) && c.width == 0:
		entries, count, indexes := c.categories()
		meta.DictionaryPageOffset, meta.Encoding = int64(len(w.file)), append(meta.Encoding, format.RLEDictionary)
		header := format.PageHeader{Type: format.DictionaryPage, DictionaryPageHeader: thrift.New(format.DictionaryPageHeader{NumValues: int32(count)})}
		if err := w.writePage(&meta, header, entries); err != nil {
			return meta, err
		}
		width := max(bits.Len(uint(count)), 1)
		page, data.Encoding = appendRuns(append(page, byte(width)), indexes, width), format.RLEDictionary
	default:
		page = append(page, c.plain...)
	}
	meta.DataPageOffset = int64(len(w.file))
	err := w.writePage(&meta, format.PageHeader{Type: format.DataPage, DataPageHeader: thrift.New(data)}, page)
	return meta, err
}

func (w *writer) writePage(meta *format.ColumnMetaData, header format.PageHeader, body []byte) error {
	stored := s2.EncodeSnappy(nil, body)
	header.UncompressedPageSize, header.CompressedPageSize = int32(len(body)), int32(len(stored))
	head, err := thrift.Marshal(&compact, &header)
	w.file = append(append(w.file, head...), stored...)
	meta.TotalUncompressedSize += int64(len(head) + len(body))
	meta.TotalCompressedSize += int64(len(head) + len(stored))
	return err
}

// categories returns a dictionary page, its number of values, and the index of each
// of the chunk's values. pandas takes a column's categories from there, in order,
// so they are those that the definition lists and then any others, sorted.
func (c *chunkWriter) categories() (page []byte, count int, indexes []uint32) {
	var values, listed []string
	seen := map[string]bool{}
	for rest := c.plain; len(rest) > 0; {
		var value []byte
		value, rest, _ = cutSized(rest) // they were just appended
		values, seen[string(value)] = append(values, string(value)), true
	}
	if c.traits[ordered] != "" {
		listed = strings.Split(c.traits[ordered], "|")
	}
	indexOf := map[string]uint32{}
	for _, value := range append(listed, slices.Sorted(maps.Keys(seen))...) {
		if _, known := indexOf[value]; !known {
			indexOf[value], page = uint32(len(indexOf)), appendSized(page, []byte(value))
		}
	}
	for _, value := range values {
		indexes = append(indexes, indexOf[value])
	}
	return page, len(indexOf), indexes
}

func appendLevels(out []byte, levels []uint32, highest uint32) []byte {
	if highest == 0 {
		return out
	}
	return appendSized(out, appendRuns(nil, levels, bits.Len32(highest)))
}
