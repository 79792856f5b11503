package xlsx

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// The size of a sheet in Excel.
const sheetRows, sheetColumns = 1 << 20, 1 << 14

// sheet is the state of reading one sheet.
type sheet struct {
	*scanner
	shared *sharedStrings
	styles styles
	add    func([]table.Value) error

	// row and column count from 1. lastFilled is the last row that had a value.
	row, column, lastFilled int
	cells                   []table.Value
	rowBytes                int
	buffer                  []byte
	// zeroFormula is the first cell whose formula has the result 0, and
	// hasResults is whether any formula has another.
	zeroFormula string
	hasResults  bool
}

// readSheet calls add with each row from the first that has a value to the last.
// An empty cell is null, and a row ends with its last value.
func (b *book) readSheet(ctx context.Context, path string, add func([]table.Value) error) error {
	styles, err := b.readStyles()
	if err != nil {
		return err
	}
	shared, err := b.readStrings(ctx)
	if err != nil {
		return err
	}
	s := &sheet{shared: shared, styles: styles, add: add}
	err = b.read(path, func(in io.Reader) error {
		s.scanner = newScanner(in)
		for name := range s.children {
			if name == "sheetData" {
				s.readRows(ctx)
			}
		}
		return s.err
	})
	// XlsxWriter, which pandas and polars use, stores 0 for every formula.
	if err == nil && b.uncalculated && s.zeroFormula != "" && !s.hasResults {
		err = fmt.Errorf("cell %s: %w", s.zeroFormula, errNoResult)
	}
	return errors.Join(err, shared.Close())
}

var errNoResult = errors.New("its formula has no stored result: open the workbook in a spreadsheet program, recalculate and save it")

func (s *sheet) readRows(ctx context.Context) {
	for name := range s.children {
		if name != "row" {
			continue
		}
		err := context.Cause(ctx)
		if err == nil {
			err = s.readRow()
		}
		if s.err == nil {
			s.err = err
		}
	}
}

func (s *sheet) readRow() error {
	number := s.row + 1
	if given := s.attribute("r"); given != "" {
		number, _ = strconv.Atoi(given) // 0 is refused below
	}
	if number <= s.row || number > sheetRows {
		return damaged(fmt.Errorf("row %d follows row %d", number, s.row))
	}
	s.row, s.column, s.cells, s.rowBytes = number, 0, s.cells[:0], 0
	for name := range s.children {
		if name != "c" {
			continue
		}
		if err := s.readCell(); err != nil {
			return fmt.Errorf("cell %s: %w", s.cellName(), err)
		}
	}
	if len(s.cells) == 0 {
		return nil
	}
	for empty := s.lastFilled + 1; s.lastFilled > 0 && empty < s.row; empty++ {
		if err := s.add(nil); err != nil {
			return err
		}
	}
	s.lastFilled = s.row
	return s.add(s.cells)
}

func (s *sheet) readCell() error {
	previous := s.column
	s.column++
	if name := s.attribute("r"); name != "" {
		s.column = 0
		for _, letter := range strings.TrimRight(name, "0123456789") {
			s.column = min(26*s.column+int(letter-'A')+1, sheetColumns+1)
		}
	}
	if s.column <= previous || s.column > sheetColumns {
		return damaged(errors.New("the cell is out of place"))
	}
	cellType, style := s.attribute("t"), s.attribute("s")
	var hasFormula, hasValue bool
	text := s.buffer[:0]
	for name := range s.children {
		switch name {
		case "f":
			hasFormula = true
		case "v":
			text, hasValue = s.appendText(text), true
		case "is":
			text, hasValue = s.appendString(text[:0]), true
		}
	}
	s.buffer = text
	switch {
	case !hasFormula:
	case !hasValue || len(text) == 0 && cellType != "str" && cellType != "inlineStr":
		return errNoResult
	case string(text) != "0":
		s.hasResults = true
	case s.zeroFormula == "":
		s.zeroFormula = s.cellName()
	}
	if len(text) == 0 {
		return nil
	}
	value, err := s.valueOf(string(text), cellType, style)
	if err != nil || value.IsEmpty() {
		return err
	}
	s.rowBytes += len(value.Data())
	if s.rowBytes > table.MaxRowBytes {
		return errTooLong
	}
	s.cells = append(append(s.cells, make([]table.Value, s.column-1-len(s.cells))...), value)
	return nil
}

func (s *sheet) valueOf(text, cellType, style string) (table.Value, error) {
	switch cellType {
	case "", "n":
		return s.styles.number(text, style)
	case "s":
		shared, err := s.shared.at(text)
		return table.Text(unescape(string(shared))), err
	case "b":
		isTrue, err := strconv.ParseBool(text)
		return table.Bool(isTrue), err
	case "d": // ISO 8601
		return table.Guess(table.Text(text), table.TemporalKinds), nil
	default:
		return table.Text(unescape(text)), nil
	}
}

// cellName returns the name of the current cell, such as B7.
func (s *sheet) cellName() string {
	name := strconv.Itoa(s.row)
	for n := s.column; n > 0; n = (n - 1) / 26 {
		name = string(rune('A'+(n-1)%26)) + name
	}
	return name
}
