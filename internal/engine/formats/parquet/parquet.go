// Package parquet reads and writes Parquet files.
//
// A file is a series of row groups. Each holds a chunk for every leaf, which is a
// column or, in a nested column, one of its innermost values. A chunk is a series
// of compressed pages. Beside its values, a page has two levels for each entry:
// the definition level says how many of the optional or repeated fields above the
// leaf are there, and the repetition level says which list the entry continues.
//
// Pages are decoded here and not by a library, for two reasons. Values go straight
// into the encoding of [table.Typed], a column at a time. And no size that a file
// claims is allocated before it has been checked.
package parquet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Format is Parquet.
var Format = &driver.Format{
	Name: "parquet", Extensions: []string{".parquet", ".pq"}, InPlace: true,
	Recognizes: func(head []byte) bool {
		// A CSV header may begin with the same letters, but no control character follows them.
		return bytes.HasPrefix(head, []byte(magic)) && len(head) > len(magic) && head[len(magic)]&0xf0 == 0x10
	},
	Open: open, Write: write,
}

// magic begins and ends a file.
const magic = "PAR1"

// The limits on a file, which bound memory.
const (
	maxFooterBytes = 256 << 20
	maxPageBytes   = 256 << 20
	// maxHeldBytes is for all the pages that a reader holds, which is one for each leaf.
	maxHeldBytes = 1 << 30
	maxDepth     = 100
)

// damaged returns the error for a file that breaks the format's rules.
func damaged(reason string, arguments ...any) error {
	return fmt.Errorf("not a Parquet file, or cut or damaged: "+reason, arguments...)
}

// file is an open table. It implements [table.Columnar].
type file struct {
	blob   *blob.Blob
	groups []rowGroup
	// columns describes the schema's columns, and leaves the chunks of each group.
	columns, leaves []*node
	schema          table.Schema
	// A view has only the rows that are picked, and leaves out the chunks that omits says.
	picked []rowRange
	omits  func(group, column int) bool
	// isNarrow is true if omits may leave something out.
	isNarrow bool
	// twin is set in a view with digests, and is the file whose digests they are to match.
	twin *file
}

// rowRange is the rows from start up to end.
type rowRange struct{ start, end int }

func open(_ context.Context, at driver.Address, _ table.Hints) (table.Table, error) {
	footer, err := readFooter(at.File)
	if err != nil {
		return nil, err
	}
	f := &file{blob: at.File, groups: footer.RowGroups, picked: []rowRange{{0, int(footer.Rows)}}, omits: func(int, int) bool { return false }}
	f.columns, f.leaves, err = readSchema(footer.Schema)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(f.checkGroups(footer.Rows), applyArrow(footer.value(arrowKey), f.columns)); err != nil {
		return nil, err
	}
	f.columns = applyPandas(footer.value(pandasKey), f.columns, footer.Rows)
	for _, column := range f.columns {
		column.walk("", func(n *node, _ string) { n.applyExtension() })
		f.schema.Columns = append(f.schema.Columns, column.describe())
	}
	if err := errors.Join(f.listCategories(), f.estimateSizes()); err != nil {
		return nil, err
	}
	f.schema.Definition = definition(f.columns)
	return f, nil
}

// checkGroups checks that the row groups fit the schema, the file and its number of rows.
func (f *file) checkGroups(rows int64) error {
	if rows > table.MaxRows {
		return fmt.Errorf("it has more than the limit of %d rows", table.MaxRows)
	}
	left := rows
	for _, group := range f.groups {
		if group.Rows < 0 || group.Rows > left || len(group.Chunks) != len(f.leaves) {
			return damaged("a row group does not fit the footer's %d rows and %d columns", rows, len(f.leaves))
		}
		left -= group.Rows
		for i, chunk := range group.Chunks {
			start, meta := chunk.Meta.start(), chunk.Meta
			switch {
			case chunk.File != "":
				return errors.New("it only describes other Parquet files: compare their folder")
			case meta.Type != f.leaves[i].physical:
				return damaged("column %q is not stored as its type requires", f.leaves[i].path)
			case start < 0 || meta.Stored < 0 || meta.Stored > f.blob.Size-start || meta.Entries < group.Rows:
				return damaged("column %q has an impossible place or size", f.leaves[i].path)
			}
		}
	}
	if left != 0 {
		return damaged("it has %d rows and its footer says %d", rows-left, rows)
	}
	return nil
}

// listCategories completes the trait ordered. Only a dictionary has that order.
func (f *file) listCategories() error {
	const mostBytes = 1 << 10
	for i, n := range f.leaves {
		if !n.traits.has(ordered) || n.layout != asData || len(f.groups) == 0 || f.groups[0].Rows == 0 {
			continue
		}
		l := leaf{node: n, pages: pageSource{blob: f.blob}, budget: new(budget)}
		l.begin(&f.groups[0].Chunks[i].Meta)
		if err := l.nextPage(); err != nil {
			return inColumn(n, err)
		}
		var categories []string
		for at := 0; at < len(l.dictionary.spans) && len(l.dictionary.data) < mostBytes; at++ {
			category, _ := table.Decode(l.dictionary.at(at))
			categories = append(categories, string(category.Data()))
		}
		if listed := strings.Join(categories, "|"); strings.Count(listed, "|") < len(categories) {
			n.traits[ordered] = listed
		}
	}
	return nil
}

// estimateSizes sets the chunks' sizes, from the footer and the first page of each.
func (f *file) estimateSizes() error {
	const usualCell, most = 10, 1 << 36
	pages := pageSource{blob: f.blob}
	for _, group := range f.groups {
		for i, n := range f.leaves {
			chunk := &group.Chunks[i].Meta
			size := float64(chunk.Entries) * float64(max(n.width, usualCell))
			if n.width == 0 && group.Rows > 0 { // the footer's size is too little if a dictionary holds the values
				first, _, err := pages.header(chunk.start(), chunk.start()+chunk.Stored)
				if err != nil {
					return inColumn(n, err)
				}
				size = max(float64(chunk.Size), float64(chunk.Entries)*float64(first.Size)/float64(max(first.entries(), 1)))
			}
			chunk.Size = int64(min(size, most))
		}
	}
	return nil
}

func inColumn(n *node, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("column %q: %w", n.path, err)
}

func (f *file) Schema() *table.Schema { return &f.schema }
func (f *file) Codec() table.Codec    { return table.Typed }
func (f *file) Close() error          { return f.blob.Close() }

func (f *file) Size() (size int64) {
	for g, group := range f.groups {
		for i, column := range f.columns {
			for leaf := column.firstLeaf; leaf < column.endLeaf && !f.omits(g, i); leaf++ {
				size += group.Chunks[leaf].Meta.Size
			}
		}
	}
	return size
}
