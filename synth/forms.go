package synth

import (
	"encoding/binary"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/boatparity/boatparity/boatrace"
)

// savedForms are the ways in which people and spreadsheets save a file. Each
// goes to one in two of a repository's files, so that they mix.
var savedForms = []oddity{
	savedForm("short-stadium-codes", func(e editor) {
		e.respell(stadiumKey, 1, func(cell string) string { return strings.TrimPrefix(cell, "0") })
	}),
	savedForm("date-spellings", editor.dateSpellings),
	savedForm("header-spellings", editor.headerSpellings),
	savedForm("trailing-columns", editor.trailingColumns),
	savedForm("blank-rows", func(e editor) { e.insertRow(nil); e.insertRow(nil) }),
	savedForm("separator-rows", func(e editor) { e.insertRow(make([]string, len(e.columns))) }),
	savedForm("title-rows", editor.titleRows),
	savedForm("tabs", func(e editor) { e.form.separator = '\t' }),
	savedForm("semicolons", func(e editor) { e.form.separator = ';' }),
	savedForm("decimal-commas", func(e editor) {
		e.form.separator = ';'
		e.respell(numbers, 1, func(cell string) string { return strings.ReplaceAll(cell, ".", ",") })
	}),
	savedForm("sep-line", func(e editor) { e.form.sepLine = true }),
	savedForm("all-quoted", func(e editor) { e.form.allQuoted = true }),
	savedForm("crlf", func(e editor) { e.form.crlf = true }),
	savedForm("no-final-newline", func(e editor) { e.form.noFinalNewline = true }),
	savedForm("byte-order-mark", func(e editor) { e.form.mark = true }),
	savedForm("utf-16", func(e editor) {
		e.form.mark = true
		e.form.utf16 = pick[binary.AppendByteOrder](e.dice, binary.LittleEndian, binary.BigEndian)
	}),
}

func savedForm(name Oddity, edit func(editor)) oddity {
	return oddity{name: name, percent: 30, edit: func(e editor) {
		rarity := 2
		if e.family == boatrace.RaceCards && e.repository.isThin(e.day) {
			rarity = 8
		}
		if e.oneIn(rarity) {
			edit(e)
		}
	}}
}

func (e editor) dateSpellings() {
	e.respell(periodStart, 1, func(cell string) string {
		day, err := boatrace.ParseDay(cell)
		if err != nil {
			return cell
		}
		return day.Time().Format(pick(e.dice, "2006/1/2", "2006/01/02", "2006.01.02", "2006年1月2日",
			"2006-01-02 00:00:00", "2006/1/2 0:00", "2006-01-02T09:30:00"))
	})
}

func (e editor) headerSpellings() {
	e.columns = slices.Clone(e.columns)
	pad := func(name string) string { return " " + name + "　" }
	for i, c := range e.columns {
		if c.role&keys != 0 || e.below(len(e.columns)) < 12 {
			e.columns[i].name = pick(e.dice, pad, strings.ToUpper, strings.ToLower, width.Widen.String)(c.name)
		}
	}
}

// trailingColumns adds empty cells to the rows, and perhaps to the header.
func (e editor) trailingColumns() {
	extra := e.between(1, 3)
	for i, row := range e.rows {
		e.rows[i] = slices.Concat(row, make([]string, extra))
	}
	if e.oneIn(2) || len(e.columns) == 1 { // a header of one name would not show the separator
		e.columns = slices.Concat(e.columns, make([]column, extra))
	}
}

func (e editor) titleRows() {
	title := make([]string, pick(e.dice, 1, len(e.columns)))
	title[0] = "ボートレース 集計表"
	e.form.titleRows = [][]string{title, nil, {"更新", "2026/5/1"}}[:e.between(1, 3)]
}
