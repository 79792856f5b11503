// Package tablediff compares two CSV tables and explains how they differ.
//
// The verdict comes from the bytes: two tables are equal if their bytes are,
// or if they are the same but for numbers within a given tolerance. Matching
// rows by key only explains, so no fault in it can make a difference pass.
package tablediff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Options says how to compare.
type Options struct {
	// Key names the columns that identify a row. If it is nil, the key is
	// known from the header, or else rows are matched by content and position.
	Key        []string
	Tolerances Tolerances
	// MaxDetail is how many differing rows are listed. At least one is.
	MaxDetail int
}

// CompareSources compares two tables, either of which may be absent.
func CompareSources(ctx context.Context, name string, reference, candidate Source, options *Options) (report.Table, error) {
	if reference.Absent() || candidate.Absent() {
		form := report.Form{Kind: report.File, Reference: "absent", Candidate: "extra"}
		if candidate.Absent() {
			form.Reference, form.Candidate = "present", "missing"
		}
		return report.Table{Name: name, Verdict: report.Different, Form: []report.Form{form}}, nil
	}
	var texts [2][]byte
	for i, source := range []Source{reference, candidate} {
		file, err := source.OpenText(ctx)
		if err != nil {
			return report.Table{}, err
		}
		texts[i], err = io.ReadAll(file)
		if err := errors.Join(err, file.Close()); err != nil {
			return report.Table{}, err
		}
	}
	return Compare(name, texts[0], texts[1], *options)
}

// Compare compares two tables. Its only error is a column of options.Key that
// neither table has.
func Compare(name string, reference, candidate []byte, options Options) (report.Table, error) {
	result := report.Table{Name: name, Verdict: report.Equal}
	if bytes.Equal(reference, candidate) {
		head, rows := parseHead(reference)
		for record := range rawcsv.Records(rows) {
			if len(bytes.TrimRight(record, "\r\n")) > 0 {
				result.Rows++
			}
		}
		result.Cells = result.Rows * len(head.columns)
		_, err := keyColumns(head.columns, head.columns, options.Key)
		return result, err
	}

	a, b := parse(reference), parse(candidate)
	key, err := keyColumns(a.columns, b.columns, options.Key)
	if err != nil {
		return report.Table{}, err
	}
	c := comparison{a: a, b: b, options: options, Table: result}
	c.pairColumns(key)
	c.Rows = max(len(a.rows), len(b.rows))
	c.Cells = c.Rows * max(len(a.columns), len(b.columns))
	c.Form = formDifferences(a, b)
	c.compareRows()
	if len(c.Form) == 0 && c.Differing() == 0 && c.sameButForTolerance() {
		return c.Table, nil
	}
	c.Verdict = report.Different
	if len(c.Form) == 0 && c.Differing() == 0 {
		c.Form = []report.Form{firstByte(reference, candidate)}
	}
	return c.Table, nil
}

type comparison struct {
	report.Table
	a, b    *table
	options Options
	columns []columnPair
}

func (c *comparison) compareRows() {
	quotingNoted := slices.ContainsFunc(c.Form, func(f report.Form) bool { return f.Kind == report.Quoting })
	for _, pair := range c.matchRows() {
		switch {
		case pair.b < 0:
			a := &c.a.rows[pair.a]
			c.Missing++
			c.list(report.Row{Kind: report.Missing, Key: c.keyText(a, reference), ReferenceLine: a.line, Text: clip(a.text)})
		case pair.a < 0:
			b := &c.b.rows[pair.b]
			c.Extra++
			c.list(report.Row{Kind: report.Extra, Key: c.keyText(b, candidate), CandidateLine: b.line, Text: clip(b.text)})
		default:
			a, b := &c.a.rows[pair.a], &c.b.rows[pair.b]
			c.comparePair(a, b, pair.moved)
			if !quotingNoted && c.onlyWrittenDifferently(a, b) {
				c.Form, quotingNoted = append(c.Form, newForm(report.Quoting, a.text, b.text)), true
			}
		}
	}
}

func (c *comparison) comparePair(a, b *row, moved bool) {
	found := report.Row{ReferenceLine: a.line, CandidateLine: b.line, Cells: c.changedCells(a, b)}
	switch {
	case len(found.Cells) > 0:
		c.Changed++
		found.Kind = report.Changed
	case moved:
		c.Reordered++
		found.Kind, found.Text = report.Reordered, clip(a.text)
	default:
		return
	}
	found.Key = c.keyText(a, reference)
	c.list(found)
}

// changedCells returns the cells that differ beyond their tolerance, and
// counts every differing cell in its column.
func (c *comparison) changedCells(a, b *row) []report.Cell {
	var cells []report.Cell
	for _, column := range c.columns {
		x, y := a.cell(column.index[reference]), b.cell(column.index[candidate])
		if x == y {
			continue
		}
		count := report.Column{Name: column.name, Cells: 1, Largest: distance(x, y)}
		if column.tolerates(x, y) {
			c.Tolerated.Add(count)
			continue
		}
		c.Columns.Add(count)
		x, y = clipPair(x, y)
		cells = append(cells, report.Cell{Column: column.name, Reference: x, Candidate: y})
	}
	return cells
}

func (c *comparison) onlyWrittenDifferently(a, b *row) bool {
	return a.text != b.text && c.a.separator == c.b.separator &&
		slices.Equal(c.a.columns, c.b.columns) && slices.Equal(a.cells, b.cells)
}

func (c *comparison) list(found report.Row) {
	if len(c.Detail) < max(c.options.MaxDetail, 1) {
		c.Detail = append(c.Detail, found)
	} else {
		c.Omitted++
	}
}

// keyText spells a row's key for the report.
func (c *comparison) keyText(r *row, of side) string {
	var parts []string
	for _, column := range c.columns {
		if column.isKey {
			parts = append(parts, column.name+"="+r.cell(column.index[of]))
		}
	}
	if parts == nil {
		return fmt.Sprintf("line %d", r.line)
	}
	return clip(strings.Join(parts, " "))
}
