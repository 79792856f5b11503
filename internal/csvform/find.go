package csvform

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/rules"
)

const separators = ",;\t|"

// Find returns the form of a text. The header is the first row that has a key
// column when it is split at one of the separators, and that is the file's
// separator. What stands above it, be it a title or a "sep=" line, is skipped.
// A text of blank rows has a form without a header.
func Find(name string, text []byte, schema Schema) (*Form, error) {
	if len(bytes.TrimLeft(text, separators+"\" \r\n")) == 0 {
		form := newForm(nil, ',')
		form.preamble = string(text)
		return form, nil
	}
	start := 0
	for line := 1; line <= MaxHeaderLine && start < len(text); line++ {
		first := firstLine(text[start:])
		if err := checkLineAboveBody(name, line, first); err != nil {
			return nil, err
		}
		if form, length := headerAt(text[start:], schema.Keys); form != nil {
			form.preamble = string(text[:start+length])
			form.HeaderLine = line
			form.BodyLine = 1 + strings.Count(form.preamble, "\n")
			return form, form.checkHeader(name, text[:start], schema)
		}
		start += len(first)
	}
	return withoutKey(name, text, schema)
}

func firstLine(text []byte) []byte {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

func checkLineAboveBody(name string, line int, text []byte) error {
	switch {
	case bytes.HasPrefix(text, []byte("<<<<<<< ")):
		return refuse(boatrace.MergeConflict, name, line, conflictMessage)
	case len(text) > MaxRowBytes:
		return refuse(boatrace.OverLimit, name, line, "the row is longer than the limit of %d MiB", MaxRowBytes>>20)
	case bytes.IndexByte(bytes.TrimSpace(text), '\r') >= 0:
		// Else the whole file would pass for a header without rows.
		return refuse(boatrace.NoKeyColumn, name, line, `some lines end in CR alone and some in LF: save the file again as "CSV UTF-8"`)
	}
	return nil
}

// headerAt returns the form that the row at the start of text gives, and the
// row's length, or nil if it has no key. Of several, the widest split wins.
func headerAt(text []byte, keys []string) (best *Form, length int) {
	line := firstLine(text)
	if len(bytes.TrimSpace(line)) == 0 {
		return nil, 0
	}
	for _, separator := range possibleSeparators(line) {
		cells, n, err := splitRow(text, separator)
		if err != nil || best != nil && len(cells) <= len(best.Header) {
			continue
		}
		if form := newForm(cells, separator); slices.ContainsFunc(keys, form.has) {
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
	reader := csv.NewReader(bytes.NewReader(text[:min(len(text), MaxRowBytes)]))
	reader.Comma = rune(separator)
	cells, err = reader.Read()
	return cells, int(reader.InputOffset()), err
}

func (f *Form) has(column string) bool {
	_, ok := f.Column(column)
	return ok
}

func (f *Form) checkHeader(name string, above []byte, schema Schema) error {
	if len(f.Header) > MaxColumns {
		return refuse(boatrace.OverLimit, name, f.HeaderLine, "the header has %d columns, and the limit is %d", len(f.Header), MaxColumns)
	}
	for _, key := range schema.Keys {
		if !f.has(key) {
			return refuse(boatrace.NoKeyColumn, name, f.HeaderLine, "the header lacks the key column %s", key)
		}
	}
	line := 0
	for text := range bytes.Lines(above) {
		line++
		if cells, _, err := splitRow(text, f.Separator); err == nil && len(cells) == len(f.Header) && looksLikeData(cells) {
			return refuse(boatrace.NoKeyColumn, name, line,
				"a row of data stands above the header on line %d: was the header sorted with the rows?", f.HeaderLine)
		}
	}
	f.Absent = slices.DeleteFunc(slices.Clone(schema.Columns), f.has)
	return nil
}

// looksLikeData tells a row of data from a title or a header.
func looksLikeData(cells []string) bool {
	numbers := 0
	for _, cell := range cells {
		if _, err := boatrace.ParseRaceCode(cell); err == nil {
			return true
		}
		if _, ok := rules.Number(strings.Replace(cell, ",", ".", 1)); ok {
			numbers++
		}
	}
	return numbers >= 2 && numbers*10 >= len(cells)
}

// withoutKey says why a text has no header with a key. A lone row of names is
// let through, as it has no rows whatever its names are.
func withoutKey(name string, text []byte, schema Schema) (*Form, error) {
	if problem := impostor(name, text); problem != nil {
		return nil, problem
	}
	cells, length, err := splitRow(text, ',')
	if err != nil && bytes.Contains(firstLine(text), []byte(schema.Keys[0])) {
		return nil, QuoteProblem(name, 1, err)
	}
	if len(cells) < 2 || looksLikeData(cells) || len(bytes.TrimSpace(text[length:])) > 0 {
		return nil, refuse(boatrace.NoKeyColumn, name, 1, "no key column: no row has the name %s", strings.Join(schema.Keys, " or "))
	}
	form := newForm(cells, ',')
	form.preamble, form.HeaderLine = string(text), 1
	form.Absent = slices.DeleteFunc(slices.Concat(schema.Keys, schema.Columns), form.has)
	return form, nil
}
