package csvform

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

func checkLineAboveBody(name string, line int, text []byte) error {
	switch {
	case bytes.HasPrefix(text, []byte("<<<<<<< ")):
		return refuse(boatrace.MergeConflict, name, line, conflictMessage)
	case len(text) > MaxRowBytes:
		return refuse(boatrace.OverLimit, name, line, "the row is longer than the limit of %d MiB", MaxRowBytes>>20)
	case isTooWide(text):
		return tooWide(name, line)
	case bytes.IndexByte(bytes.TrimSpace(text), '\r') >= 0:
		// Otherwise the whole file would be read as a header without rows.
		return refuse(boatrace.NoKeyColumn, name, line, `some lines end in CR alone and some in LF: save the file again as "CSV UTF-8"`)
	}
	return nil
}

func (f *Form) checkHeader(name string, above []byte) error {
	if len(f.Header) > MaxColumns {
		return tooWide(name, f.HeaderLine)
	}
	if i := slices.IndexFunc(f.schema.Keys, f.lacksKey); i >= 0 {
		return refuse(boatrace.NoKeyColumn, name, f.HeaderLine, "the header lacks the key column %s", f.schema.Keys[i])
	}
	key := f.KeyColumn()
	line := 0
	for text := range bytes.Lines(above) {
		line++
		if cells, _, err := splitRow(text, f.Separator); err == nil && looksLikeData(cells, key) {
			return refuse(boatrace.NoKeyColumn, name, line,
				"a row of data stands above the header on line %d: was the header sorted with the rows?", f.HeaderLine)
		}
	}
	return nil
}

// looksLikeData reports whether a row is data rather than a title, going by the
// cell in its key column.
func looksLikeData(cells []string, keyColumn int) bool {
	key := strings.TrimSpace(Row{Cells: cells}.Cell(keyColumn))
	if _, err := boatrace.ParseRaceCode(key); err == nil {
		return true
	}
	_, isName := boatrace.StadiumNamed(key)
	code, _ := rules.Integer(key)
	isKey := isName || 1 <= code && code <= boatrace.NumStadiums || rules.IsKnownClass(boatrace.Class(key))
	return isKey && filledCells(cells) > max(keyColumn+1, 2)
}

// filledCells counts the cells up to the last that is not blank.
func filledCells(cells []string) int {
	filled := len(cells)
	for filled > 0 && rules.IsBlank(cells[filled-1]) {
		filled--
	}
	return filled
}

// IsPlain reports whether a row that has a key and this many cells is certain
// to pass CheckRow, so that the caller can skip that call.
func (f *Form) IsPlain(cells int) bool { return cells == len(f.Header) && cells == f.named }

// CheckRow says whether a row holds data, and what is wrong with its shape.
func (f *Form) CheckRow(name string, line int, cells []string) (isData bool, problem *boatrace.Problem) {
	switch filled := filledCells(cells); {
	case filled == 0:
		return false, nil
	case filled == 1 && isConflictMarker(cells[0]):
		return false, refuse(boatrace.MergeConflict, name, line, conflictMessage)
	case filled > len(f.Header):
		return false, refuse(boatrace.ExtraCells, name, line, "the row has %d cells, more than the header's %d", filled, len(f.Header))
	case filled > f.named:
		problem = refuse(boatrace.UnnamedCell, name, line, "cell %d is past the header's last name: is it a note, or have the cells shifted?", filled)
	case len(cells) < f.named:
		problem = refuse(boatrace.ShortRow, name, line, "a short row: it has %d of the header's %d cells", len(cells), f.named)
		// Truncate the name, because a huge one would be copied for every short
		// row.
		problem.Column = strings.Join(strings.Fields(fmt.Sprintf("%.80s", f.Header[len(cells)])), " ")
	}
	return true, problem
}

func isConflictMarker(cell string) bool {
	marker, _, _ := strings.Cut(cell, " ")
	return marker == "<<<<<<<" || marker == "|||||||" || marker == "=======" || marker == ">>>>>>>"
}
