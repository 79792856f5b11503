// Package xlsx reads the sheets of Excel workbooks (ECMA-376) as tables.
//
// A sheet is its cells' stored values, as Excel's own formulas see them. So hidden
// rows count, a merged range has its value in its first cell alone, a formula is
// its stored result, and an error value is its text, such as #DIV/0!. The only look
// that counts is a number format that makes a number a date or a time.
package xlsx

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Format is the workbook format.
var Format = &driver.Format{
	Name: "xlsx", Extensions: []string{".xlsx", ".xlsm"}, Open: open, List: list,
	Recognizes: func(head []byte) bool { return bytes.HasPrefix(head, []byte("PK\x03\x04")) },
}

// list leaves out blank sheets, which many programs add to a new workbook, unless
// there are no others.
func list(ctx context.Context, at driver.Address) (names []string, _ error) {
	b, err := openBook(at.File)
	if err != nil {
		return nil, err
	}
	for i, name := range b.names {
		if !b.isBlank(ctx, b.paths[i]) {
			names = append(names, name)
		}
	}
	if names == nil {
		return b.names, nil
	}
	return names, nil
}

// isBlank reports whether a sheet has no value or formula. A damaged sheet is not
// blank, so that opening it reports the damage.
func (b *book) isBlank(ctx context.Context, path string) bool {
	return b.read(path, func(in io.Reader) error {
		s := newScanner(in)
		for inRoot := false; s.err == nil && ctx.Err() == nil && (!inRoot || s.depth > 0); inRoot = inRoot || s.depth > 0 {
			if _, began := s.step(); began && (s.name == "v" || s.name == "is" || s.name == "f") {
				return table.ErrStop
			}
		}
		return errors.Join(s.err, ctx.Err())
	}) == nil
}

// open reads the sheet's grid first, because only the whole of it shows which
// columns are in use.
func open(ctx context.Context, at driver.Address, hints table.Hints) (_ table.Table, err error) {
	b, err := openBook(at.File)
	if err != nil {
		return nil, err
	}
	index := slices.Index(b.names, at.Part)
	if index < 0 {
		return nil, &driver.MissingError{Noun: "sheet", Name: at.Part, Names: b.names}
	}
	var extent extent
	schema := new(table.Schema)
	grid, err := table.Collect(ctx, schema, func(add func([]table.Value) error) error {
		return b.readSheet(ctx, b.paths[index], func(row []table.Value) error {
			for len(schema.Columns) < len(row) {
				schema.Columns = append(schema.Columns, table.Column{})
			}
			extent.see(row)
			return add(row)
		})
	})
	if err != nil {
		return nil, err
	}
	t, err := extent.cut(ctx, grid, hints)
	return t, errors.Join(err, grid.Close())
}
