package csvform

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

const separators = ",;\t|"

// Find returns the form of a text. The header is the first row that, split at
// one of the separators, has the keys and another of the schema's columns, or
// else the first that has a key. That separator is the file's. What stands
// above the header, be it a title or a "sep=" line, is skipped. A text of blank
// rows has a form without a header.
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

// isCertain tells a header from a title that happens to be a key's name.
func (f *Form) isCertain() bool {
	if slices.ContainsFunc(f.schema.Keys, f.lacksKey) {
		return false
	}
	others := f.schema.Columns
	return len(others) == 0 || f.named > len(f.schema.Keys) && f.hasAny(others)
}

// hasAny tries the cheaper ways first: one name, exact names, and then folded ones.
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

// headerAt returns the form that the row at the start of text gives, and the
// row's length, or nil if it has no key. Of several, the widest split wins.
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
	if bytes.Count(line, []byte(`"`))%2 == 1 { // The row goes on, perhaps before its first separator.
		return possible
	}
	possible = slices.DeleteFunc(possible, func(separator byte) bool { return bytes.IndexByte(line, separator) < 0 })
	if len(possible) == 0 {
		return []byte{','}
	}
	return possible
}

func splitRow(text []byte, separator byte) (cells []string, length int, err error) {
	// The reference reads 2,400 headers of 580 names for one day, and
	// encoding/csv would spend most of that time growing its buffers.
	if line := firstLine(text); len(bytes.TrimSpace(line)) > 0 && len(line) <= MaxRowBytes && bytes.IndexByte(line, '"') < 0 {
		row := strings.TrimSuffix(strings.TrimSuffix(string(line), "\n"), "\r")
		return strings.Split(row, string(separator)), len(line), nil
	}
	reader := csv.NewReader(bytes.NewReader(text[:min(len(text), MaxRowBytes)]))
	reader.Comma = rune(separator)
	cells, err = reader.Read()
	return cells, int(reader.InputOffset()), err
}

// withoutKey says why a text has no header with a key. A header alone, known
// by another of its columns, is let through: it has no rows whatever it lacks.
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
