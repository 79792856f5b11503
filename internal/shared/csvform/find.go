package csvform

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

const separators = ",;\t|"

// Find locates a text's header row and separator. It tries each separator on
// each line. The header is the first row that has all the schema's keys and one
// of its other columns or, failing that, the first row that has any key. Lines
// above the header, such as a title or "sep=", are skipped. A text of blank
// rows gets a form without a header.
func Find(name string, text []byte, schema Schema) (*Form, error) {
	if len(bytes.TrimLeft(bytes.TrimPrefix(text, []byte("sep=")), separators+"\" \r\n")) == 0 {
		return newForm(nil, ',', schema).after(text), nil
	}
	var header *Form
	var above []byte
	for line, start := 1, 0; line <= maxHeaderLine && start < len(text); line++ {
		first := firstLine(text[start:])
		if err := checkLineAboveBody(name, line, first); err != nil && header == nil {
			return nil, err
		}
		if form, length := headerAt(text[start:], schema); form != nil && (header == nil || form.isCertain()) {
			form.HeaderLine = line
			header, above = form.after(text[:start+length]), text[:start]
			if form.isCertain() {
				form.reusable = text[start+length-1] == '\n'
				break
			}
		}
		start += len(first)
	}
	if header == nil {
		return withoutKey(name, text, schema)
	}
	return header, header.checkHeader(name, above)
}

// isCertain reports whether the row is surely the header, and not a title that
// happens to equal a key's name: it has all keys and one of the other columns.
func (f *Form) isCertain() bool {
	if slices.ContainsFunc(f.schema.Keys, f.lacksKey) {
		return false
	}
	others := f.schema.Columns
	return len(others) == 0 || f.named > len(f.schema.Keys) && f.hasAny(others)
}

// hasAny reports whether the header has any of the columns. It tries the
// cheapest tests first: the first name alone, all exact names, and then folded
// names.
func (f *Form) hasAny(columns []string) bool {
	hasExactly := func(name string) bool { _, ok := f.exact()[name]; return ok }
	return slices.Contains(f.Header, columns[0]) || slices.ContainsFunc(columns, hasExactly) || slices.ContainsFunc(columns, f.has)
}

func firstLine(text []byte) []byte {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

// headerAt tries the first row of text as a header, and returns its form and
// its length in bytes. The form is nil if the row has no key column. If several
// separators work, the one that gives the most cells wins.
func headerAt(text []byte, schema Schema) (best *Form, length int) {
	line := firstLine(text)
	if len(bytes.TrimSpace(line)) == 0 || isTooWide(line) {
		return nil, 0
	}
	for _, separator := range possibleSeparators(line) {
		cells, n, err := splitRow(text, separator)
		if err != nil || best != nil && len(cells) <= len(best.Header) {
			continue
		}
		if form := newForm(cells, separator, schema); slices.ContainsFunc(schema.Keys, form.hasKey) {
			best, length = form, n
		}
	}
	return best, length
}

func possibleSeparators(line []byte) []byte {
	possible := []byte(separators)
	if bytes.Count(line, []byte(`"`))%2 == 1 { // A quoted cell continues on the next line, so any is possible.
		return possible
	}
	possible = slices.DeleteFunc(possible, func(separator byte) bool { return bytes.IndexByte(line, separator) < 0 })
	if len(possible) == 0 {
		return []byte{','}
	}
	return possible
}

func splitRow(text []byte, separator byte) (cells []string, length int, err error) {
	// Fast path for a row without quotes. The legacy path reads 2,400 headers of
	// 580 names for one day, and encoding/csv would spend most of that time
	// growing its buffers.
	if line := firstLine(text); len(bytes.TrimSpace(line)) > 0 && len(line) <= MaxRowBytes && bytes.IndexByte(line, '"') < 0 {
		row := strings.TrimSuffix(strings.TrimSuffix(string(line), "\n"), "\r")
		return strings.Split(row, string(separator)), len(line), nil
	}
	reader := csv.NewReader(bytes.NewReader(text[:min(len(text), MaxRowBytes)]))
	reader.Comma = rune(separator)
	cells, err = reader.Read()
	return cells, int(reader.InputOffset()), err
}

// withoutKey returns the error for a text in which no header has a key column.
// As an exception it accepts a text that is only a header and has another of
// the schema's columns, because a file without rows needs no key.
func withoutKey(name string, text []byte, schema Schema) (*Form, error) {
	if problem := impostor(name, text); problem != nil {
		return nil, problem
	}
	if problem := badlyQuotedHeader(name, text, schema.Keys[0]); problem != nil {
		return nil, problem
	}
	cells, length, _ := splitRow(text, possibleSeparators(firstLine(text))[0])
	if form := newForm(cells, ',', schema); slices.ContainsFunc(schema.Columns, form.has) && len(bytes.TrimSpace(text[length:])) == 0 {
		form.HeaderLine = 1
		return form.after(text), nil
	}
	return nil, refuse(boatrace.NoKeyColumn, name, 1, "no key column: none of the first %d lines has the name %s",
		maxHeaderLine, strings.Join(schema.Keys, " or "))
}
