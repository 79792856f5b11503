package synth

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
)

// form is how a sheet is saved. The zero value is the pipeline's own form.
type form struct {
	separator      byte
	titleRows      [][]string
	sepLine        bool
	allQuoted      bool
	crlf           bool
	noFinalNewline bool
	mark           bool
	utf16          binary.AppendByteOrder
}

func (s *sheet) encode() []byte {
	f := s.form
	f.separator = cmp.Or(f.separator, ',')
	lineEnd := "\n"
	if f.crlf {
		lineEnd = "\r\n"
	}
	header := make([]string, len(s.columns))
	for i, c := range s.columns {
		header[i] = c.name
	}

	var text []byte
	if f.mark {
		text = append(text, "\ufeff"...)
	}
	if f.sepLine {
		text = append(text, "sep="+string(f.separator)+lineEnd...)
	}
	for _, row := range slices.Concat(f.titleRows, [][]string{header}, s.rows) {
		text = append(f.appendRow(text, row), lineEnd...)
	}
	if f.noFinalNewline {
		text = bytes.TrimSuffix(text, []byte(lineEnd))
	}
	if f.utf16 == nil {
		return text
	}
	var wide []byte
	for _, unit := range utf16.Encode(bytes.Runes(text)) {
		wide = f.utf16.AppendUint16(wide, unit)
	}
	return wide
}

func (f form) appendRow(text []byte, row []string) []byte {
	for i, cell := range row {
		if i > 0 {
			text = append(text, f.separator)
		}
		if f.allQuoted || needsQuotes(cell, f.separator) {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		text = append(text, cell...)
	}
	return text
}

func needsQuotes(cell string, separator byte) bool {
	for i := range len(cell) {
		if c := cell[i]; c == separator || c == '"' || c == '\n' || c == '\r' {
			return true
		}
	}
	return false
}
