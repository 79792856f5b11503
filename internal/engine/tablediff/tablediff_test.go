package tablediff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

// compare takes tables with ¶ for a line end.
func compare(t *testing.T, a, b string, options tablediff.Options) report.Table {
	t.Helper()
	if options.MaxDetail == 0 {
		options.MaxDetail = 100
	}
	lines := strings.NewReplacer("¶", "\n")
	table, err := tablediff.Compare("t", []byte(lines.Replace(a)), []byte(lines.Replace(b)), options)
	require.NoError(t, err)
	return table
}

func describe(table report.Table) []string {
	var found []string
	for _, form := range table.Form {
		found = append(found, fmt.Sprintf("%s: %s -> %s", form.Kind, form.Reference, form.Candidate))
	}
	for _, row := range table.Detail {
		var text strings.Builder
		fmt.Fprintf(&text, "%s %s", row.Kind, row.Key)
		for _, cell := range row.Cells {
			fmt.Fprintf(&text, ": %s %s -> %s", cell.Column, cell.Reference, cell.Candidate)
		}
		found = append(found, text.String())
	}
	return found
}

func TestRowsAreMatchedByKey(t *testing.T) {
	for name, test := range map[string]struct {
		a, b string
		want []string
	}{
		"changed":                         {"a,1¶b,2¶", "a,1¶b,3¶", []string{"changed k=b: v 2 -> 3"}},
		"missing and extra":               {"a,1¶b,2¶", "b,2¶c,3¶", []string{"missing k=a", "extra k=c"}},
		"one row moved is one finding":    {"a,1¶b,2¶c,3¶d,4¶", "b,2¶c,3¶d,4¶a,1¶", []string{"reordered k=a"}},
		"a repeated key, one changed":     {"a,1¶a,2¶a,3¶", "a,1¶a,9¶a,3¶", []string{"changed k=a: v 2 -> 9"}},
		"a repeated key, one lost":        {"a,1¶a,2¶a,1¶", "a,2¶a,1¶", []string{"missing k=a"}},
		"a repeated key, swapped":         {"a,1¶a,2¶a,3¶", "a,3¶a,1¶a,2¶", []string{"reordered k=a"}},
		"a row doubled":                   {"a,1¶", "a,1¶a,1¶", []string{"extra k=a"}},
		"empty keys match each other":     {",1¶,2¶", ",1¶,3¶", []string{"changed k=: v 2 -> 3"}},
		"an empty key is a key":           {",1¶a,2¶", "a,2¶", []string{"missing k="}},
		"the sign of zero":                {"a,0.0¶", "a,-0.0¶", []string{"changed k=a: v 0.0 -> -0.0"}},
		"empty against nan":               {"a,¶", "a,nan¶", []string{"changed k=a: v  -> nan"}},
		"the same number, spelled anew":   {"a,55.0¶", "a,55¶", []string{"changed k=a: v 55.0 -> 55"}},
		"a cell beyond the header":        {"a,1¶", "a,1,x¶", []string{"changed k=a: (cell 3)  -> x"}},
		"a line break and comma in cells": {"\"a¶,\",1¶", "\"a¶,\",2¶", []string{"changed k=a\n,: v 1 -> 2"}},
	} {
		t.Run(name, func(t *testing.T) {
			table := compare(t, "k,v¶"+test.a, "k,v¶"+test.b, tablediff.Options{Key: []string{"k"}})
			assert.Equal(t, report.Different, table.Verdict)
			assert.Equal(t, test.want, describe(table))
		})
	}
}

func TestKeysOfSeveralColumnsDoNotRunTogether(t *testing.T) {
	table := compare(t, "x,y¶1,23¶", "x,y¶12,3¶", tablediff.Options{Key: []string{"x", "y"}})
	assert.Equal(t, []string{"missing x=1 y=23", "extra x=12 y=3"}, describe(table))
}

// Pairing the rows that happen to be alike would blame the finish too.
func TestShiftedDatesAreBlamedOnTheDates(t *testing.T) {
	table := compare(t, "finish,date¶1,1¶2,2¶2,3¶1,3¶", "finish,date¶1,3¶2,3¶2,4¶1,4¶", tablediff.Options{})
	assert.Equal(t, report.Columns{{Name: "date", Cells: 4, Largest: table.Columns[0].Largest}}, table.Columns)
}

func TestKnownKeys(t *testing.T) {
	for header, want := range map[string]string{
		"レースコード,レース日,枠番,x,v":              "レースコード=1 枠番=3",
		"レースコード,レース日,状態,x,v":              "レースコード=1 状態=3",
		"day,stadium,motor,session_end,v": "day=1 stadium=2 motor=3 session_end=4",
		"stadium,n_samples,x,y,v":         "stadium=1",
		"a,b,c,d,v":                       "line 2",
	} {
		table := compare(t, header+"¶1,2,3,4,5¶", header+"¶1,2,3,4,6¶", tablediff.Options{})
		assert.Equal(t, []string{"changed " + want + ": v 5 -> 6"}, describe(table))
	}
}

func TestAnUnknownKeyIsAnErrorEvenIfTheTablesAreEqual(t *testing.T) {
	_, err := tablediff.Compare("t", []byte("a\n1\n"), []byte("a\n1\n"), tablediff.Options{Key: []string{"b"}})
	assert.ErrorContains(t, err, `no key column "b"`)
}

func TestADifferenceOfFormIsNamed(t *testing.T) {
	const clean = "stadium,v¶a,1¶"
	for candidate, want := range map[string]string{
		"stadium,v\r¶a,1\r¶":         "line-ends: LF -> CRLF",
		"stadium,v¶a,1\r¶":           "line-ends: LF -> both LF and CRLF",
		"stadium,v\ra,1\r":           "line-ends: LF -> CR",
		"stadium,v¶a,1":              "final-newline: present -> absent",
		clean + "¶":                  "blank-lines: 0 -> 1",
		"\ufeff" + clean:             "encoding: no byte-order mark -> UTF-8 with a byte-order mark",
		utf16("stadium,v\na,1\n"):    "encoding: no byte-order mark -> UTF-16 with a byte-order mark",
		"stadium;v¶a;1¶":             "separator: commas -> semicolons",
		"Weights¶" + clean:           "preamble:  -> Weights\n",
		"stadium,v¶\"a\",1¶":         `quoting: a,1 -> "a",1`,
		"\"stadium\",v¶\"a\",\"1\"¶": `quoting: stadium,v -> "stadium",v`,
		"stadium,w¶a,1¶":             "header: stadium,v -> stadium,w",
		"v,stadium¶1,a¶":             "header: stadium,v -> v,stadium",
		"stadium,v¶a,1,¶":            `bytes: "\n" at byte 13 -> ",\n" at byte 13`,
	} {
		table := compare(t, clean, candidate, tablediff.Options{})
		assert.Equal(t, report.Different, table.Verdict, want)
		assert.Equal(t, []string{want}, describe(table))
	}
}

func utf16(ascii string) string {
	return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func TestColumnsGetACountAndTheirLargestDifference(t *testing.T) {
	table := compare(t,
		"stadium,ulp,far,zero,text¶a,1.0,0.1,0.0,¶b,1.0,-5e-324,1,x¶",
		"stadium,ulp,far,zero,text¶a,1.0000000000000002,0.1,-0.0,nan¶b,1.0000000000000004,5e-324,1,1e999¶",
		tablediff.Options{})
	want := report.Columns{
		{Name: "ulp", Cells: 2, Largest: &report.Distance{Absolute: 4e-16, ULPs: 2}},
		{Name: "zero", Cells: 1, Largest: &report.Distance{}},
		{Name: "text", Cells: 2},
		{Name: "far", Cells: 1, Largest: &report.Distance{Absolute: 1e-323, ULPs: 2}},
	}
	assert.Empty(t, cmp.Diff(want, table.Columns))
}

func TestLongDetailIsCutWithACount(t *testing.T) {
	long := strings.Repeat("長", 1000)
	table := compare(t, "v¶"+strings.Repeat(long+"a¶", 5), "v¶"+strings.Repeat(long+"b¶", 5), tablediff.Options{MaxDetail: 2})
	assert.Equal(t, []int{5, 2, 3}, []int{table.Changed, len(table.Detail), table.Omitted})
	assert.Equal(t, "(2958 bytes before) …"+strings.Repeat("長", 14)+"b", table.Detail[0].Cells[0].Candidate)
}

func tolerances(t *testing.T, texts ...string) tablediff.Options {
	t.Helper()
	var options tablediff.Options
	for _, text := range texts {
		tolerance, err := tablediff.ParseTolerance(text)
		require.NoError(t, err)
		options.Tolerances = append(options.Tolerances, tolerance)
	}
	return options
}

func TestTolerance(t *testing.T) {
	const a = "stadium,w_a,mse¶1,0.378316,0.5¶2,,0.5¶"
	for name, test := range map[string]struct {
		old, new string
		want     report.Verdict
	}{
		"exactly at the limit":         {"0.378316", "0.378416", report.Equal},
		"just past it":                 {"0.378316", "0.378417", report.Different},
		"the longer pattern counts":    {"0.378316", "0.38", report.Different},
		"the shorter has the rest":     {"0.5¶2", "1.5¶2", report.Equal},
		"never a key":                  {"2,,", "3,,", report.Different},
		"never empty against a number": {",,", ",0,", report.Different},
		"never empty against nan":      {",,", ",nan,", report.Different},
		"never nan against a number":   {"0.378316", "nan", report.Different},
		"never line ends":              {"0.5¶2", "0.6\r¶2", report.Different},
		"never quoting":                {"0.378316", `"0.378317"`, report.Different},
		"never a trailing separator":   {"0.5¶2", "0.6,¶2", report.Different},
		"never order":                  {"1,0.378316,0.5¶2,,0.5¶", "2,,0.5¶1,0.378317,0.5¶", report.Different},
		"never a row more":             {"2,,0.5¶", "2,,0.6¶2,,0.6¶", report.Different},
		"never a header":               {"mse", "r2", report.Different},
	} {
		table := compare(t, a, strings.Replace(a, test.old, test.new, 1), tolerances(t, "w_*=1e-4", "*=1"))
		assert.Equal(t, test.want, table.Verdict, name)
		if test.want == report.Equal {
			assert.Len(t, table.Tolerated, 1, name)
		}
	}
}

func TestBadTolerances(t *testing.T) {
	for _, text := range []string{"", "w", "=1", "w=", "w=-1", "w=nan", "w=inf", "[=1"} {
		_, err := tablediff.ParseTolerance(text)
		assert.Error(t, err, text)
	}
}

func FuzzOnlyTheSameBytesAreEqualAndEveryDifferenceIsExplained(f *testing.F) {
	f.Add("stadium,v\na,1\na,2\nb,1\n", "stadium,v\nb,1\na,2\n\n\"a\",3")
	f.Add("", "\n")
	f.Add("a,a\n1,2\n", "a;a\r\n1;2;3")
	f.Add("\xff\xfea", "\ufeff\"")
	f.Fuzz(func(t *testing.T, a, b string) {
		table, err := tablediff.Compare("t", []byte(a), []byte(b), tablediff.Options{MaxDetail: 2})
		require.NoError(t, err)
		assert.Equal(t, a == b, table.Verdict == report.Equal)
		assert.Equal(t, a == b, len(table.Form)+len(table.Detail) == 0)
		assert.Equal(t, table.Differing(), len(table.Detail)+table.Omitted)
	})
}
