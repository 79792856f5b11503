package report_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/report"
)

func TestAGroupAddsUpItsTables(t *testing.T) {
	tally := func(n int, text string) report.Tally {
		return report.Tally{
			Rows: n, Cells: 2 * n, Changed: 3 * n, Missing: 4 * n, Extra: 5 * n, Reordered: 6 * n,
			Options: []string{"both", text}, Notes: []string{text, "both"},
			Forgiven:     []report.Forgiven{{Option: "null", What: "cells", Count: n}, {Option: "null", What: text, Count: 1}, {Option: text, What: "cells"}},
			Tolerated:    report.Columns{{Name: "t", Cells: n}},
			RepeatedKeys: report.KeyCount{Reference: n, Candidate: 2 * n, Example: text}, EmptyKeys: report.KeyCount{Candidate: n},
		}
	}
	var group report.Group
	group.Add(report.Table{Tally: tally(1, "a")})
	group.Add(report.Table{Tally: tally(10, "b")})

	want := tally(11, "a")
	want.Options, want.Notes = []string{"both", "a", "b"}, []string{"a", "both", "b"}
	want.Forgiven[2] = report.Forgiven{Option: "null", What: "b", Count: 1}
	assert.Equal(t, want, group.Tally)
	assert.Equal(t, 33+44+55+66, group.Differing())
}

func TestAGroupKeepsEachColumnsLargestDifferences(t *testing.T) {
	rows := func(table string, sizes ...float64) (rows []report.LargeDifference) {
		for _, size := range sizes {
			rows = append(rows, report.LargeDifference{Table: table, Absolute: size})
		}
		return rows
	}
	var group report.Group
	add := func(table string, columns ...report.Column) {
		group.Add(report.Table{Name: table, Tally: report.Tally{Columns: columns}})
	}
	add("text", report.Column{Name: "w", Cells: 1}, report.Column{Name: "x", Cells: 1})
	add("a", report.Column{Name: "x", Cells: 3, LastBits: 1, Largest: &report.Distance{Absolute: 9, ULPs: 1}, LargestRows: rows("", 9, 5, 1)})
	add("b", report.Column{Name: "x", Cells: 4, LastBits: 2, Largest: &report.Distance{Absolute: 7, ULPs: 8}, LargestRows: rows("", 7, 5, 2)})
	add("text", report.Column{Name: "x", Cells: 1}, report.Column{Name: "y", Cells: 1}, report.Column{Name: "y", Cells: 1})

	assert.Equal(t, report.Columns{
		{Name: "w", Cells: 1},
		{
			Name: "x", Cells: 9, LastBits: 3, Largest: &report.Distance{Absolute: 9, ULPs: 8},
			LargestRows: append(append(append(rows("a", 9), rows("b", 7)...), rows("a", 5)...), rows("b", 5, 2)...),
		},
		{Name: "y", Cells: 2},
	}, group.Columns)
	assert.Equal(t, rows("", 9, 5, 1), group.Tables[1].Columns[0].LargestRows, "a table's own tally must not change")
}

func TestAPassSaysWhatItNeeded(t *testing.T) {
	doc := report.Report{Groups: []report.Group{{Tally: report.Tally{Forgiven: []report.Forgiven{
		{Option: "values", What: "line ends", Count: 1}, {Option: "null", What: "cells", Count: 2}, {Option: "values", What: "separators", Count: 3},
	}}}}}
	const needed = "needed --values (line ends: 1, separators: 3), --null (cells: 2)"
	summary, withinTolerance := doc.Agreement()
	assert.Equal(t, "equal with options: "+needed, summary)
	assert.False(t, withinTolerance)

	for i, size := range []float64{1, 3, 3, 2} {
		doc.Groups[0].Tolerated.Add(report.Column{Name: "abcd"[i : i+1], Largest: &report.Distance{Absolute: size}})
	}
	summary, withinTolerance = doc.Agreement()
	assert.Equal(t, "equal within tolerance: the largest deviation is 3, in b; "+needed, summary)
	assert.True(t, withinTolerance)
}

func TestAReportLeadsWithAHeaderThenARowThenAForm(t *testing.T) {
	forms := []report.Form{{Kind: report.Encoding, Reference: "r", Candidate: "c"}, {Kind: report.Quoting}, {Kind: report.Header, Reference: "h"}}
	row := func(kind report.Kind) []report.Row {
		return []report.Row{{Kind: kind, Key: "k", Text: "text", Cells: []report.Cell{{Column: "x", Reference: "1", Candidate: "2"}, {}}}, {}}
	}
	for want, table := range map[report.Difference]report.Table{
		{Kind: report.Header, Reference: "h"}:                                         {Form: forms, Detail: row(report.Changed)},
		{Kind: report.Encoding, Reference: "r", Candidate: "c"}:                       {Form: forms[:2]},
		{Kind: report.Changed, Key: "k", Column: "x", Reference: "1", Candidate: "2"}: {Form: forms[:2], Detail: row(report.Changed)},
		{Kind: report.Missing, Key: "k", Reference: "text"}:                           {Detail: row(report.Missing)},
		{Kind: report.Extra, Key: "k", Candidate: "text"}:                             {Detail: row(report.Extra)},
		{Kind: report.Reordered, Key: "k", Reference: "text", Candidate: "text"}:      {Detail: row(report.Reordered)},
	} {
		table.Verdict = report.Different
		doc := report.Report{Groups: []report.Group{{Tables: []report.Table{table}}}}
		doc.Total()
		assert.Equal(t, &want, doc.First)
	}
}

func TestARowDiffersOnlyInLastBitsIfAllItsCellsDo(t *testing.T) {
	onlyLastBits := func(cells ...report.Cell) bool { return (&report.Row{Cells: cells}).OnlyLastBits() }
	assert.True(t, onlyLastBits(report.Cell{LastBits: true}))
	assert.False(t, onlyLastBits(report.Cell{LastBits: true}, report.Cell{}))
	assert.False(t, onlyLastBits())
}
