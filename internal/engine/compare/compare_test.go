package compare_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/csv"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/report"
	tbl "github.com/boatparity/boatparity/internal/engine/table"
)

// source takes a table with ¶ for a line end.
func source(name, text string) tbl.Source {
	return formats.Bytes(name, []byte(strings.ReplaceAll(text, "¶", "\n")))
}

func stream(name string, r io.Reader) tbl.Source {
	return formats.Location{File: blob.Stream(name, r)}.Source()
}

// asText reads any bytes as CSV, even those that look like binary data.
func asText(name, text string) tbl.Source {
	return tbl.Source{Name: name, Open: func(ctx context.Context, hints tbl.Hints) (tbl.Table, error) {
		file, _ := blob.Bytes(name, []byte(strings.ReplaceAll(text, "¶", "\n"))).Open(ctx) // it is in memory
		return csv.Format.Open(ctx, driver.Address{File: file}, hints)
	}}
}

func compareTexts(t *testing.T, a, b string, options compare.Options) report.Table {
	t.Helper()
	return compareSources(t, asText("a.csv", a), asText("b.csv", b), options)
}

// compareSources knows the key "stadium".
func compareSources(t *testing.T, a, b tbl.Source, options compare.Options) report.Table {
	t.Helper()
	if options.MaxDetail == 0 {
		options.MaxDetail = 100
	}
	options.DefaultKey = []string{"stadium"}
	table, err := compare.Tables(t.Context(), "", a, b, &options)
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
			table := compareTexts(t, "k,v¶"+test.a, "k,v¶"+test.b, compare.Options{Key: []string{"k"}})
			assert.Equal(t, report.Different, table.Verdict)
			assert.Equal(t, test.want, describe(table))
		})
	}
}

func TestKeysOfSeveralColumnsDoNotRunTogether(t *testing.T) {
	table := compareTexts(t, "x,y¶1,23¶", "x,y¶12,3¶", compare.Options{Key: []string{"x", "y"}})
	assert.Equal(t, []string{"missing x=1 y=23", "extra x=12 y=3"}, describe(table))
}

// Pairing the rows that happen to be alike would blame the finish too.
func TestShiftedDatesAreBlamedOnTheDates(t *testing.T) {
	table := compareTexts(t, "finish,date¶1,1¶2,2¶2,3¶1,3¶", "finish,date¶1,3¶2,3¶2,4¶1,4¶", compare.Options{})
	require.Len(t, table.Columns, 1)
	assert.Equal(t, "date", table.Columns[0].Name)
	assert.Equal(t, 4, table.Columns[0].Cells)
}

func TestRepeatedAndEmptyKeysAreCountedEvenIfTheTablesAreEqual(t *testing.T) {
	const a = "k,v¶a,1¶b,2¶b,3¶,4¶"
	options := compare.Options{Key: []string{"k"}}
	table := compareTexts(t, a, a, options)
	assert.Equal(t, report.Equal, table.Verdict)
	assert.Equal(t, report.KeyCount{Reference: 1, Candidate: 1, Example: "k=b"}, table.RepeatedKeys)
	assert.Equal(t, report.KeyCount{Reference: 1, Candidate: 1}, table.EmptyKeys)

	table = compareTexts(t, a, a+",5¶a,1¶", options)
	assert.Equal(t, report.KeyCount{Reference: 1, Candidate: 3, Example: "k=b"}, table.RepeatedKeys)
	assert.Equal(t, report.KeyCount{Reference: 1, Candidate: 2}, table.EmptyKeys)
}

func TestWithoutAKeyARowIsPairedWithTheMostSimilar(t *testing.T) {
	const a = "name,town,n¶ann,Kobe,1¶bob,Kobe,2¶cid,Oita,3¶"
	for b, want := range map[string][]string{
		"zoe,Kobe,9¶ann,Kobe,7¶bob,Kobe,2¶cid,Oita,3¶": {"changed line 2: n 1 -> 7", "extra line 2"},
		"cid,Oita,4¶ann,Kobe,1¶bob,Kobe,2¶":            {"changed line 4: n 3 -> 4"},
		"bob,Kobe,2¶cid,Oita,3¶zoe,Saga,9¶":            {"missing line 2", "extra line 4"},
		"ann,Kobe,1¶zoe,Saga,9¶cid,Oita,3¶":            {"changed line 3: name bob -> zoe: town Kobe -> Saga: n 2 -> 9"},
	} {
		const twins = "x,x,0¶x,x,0¶" // so that no key can be inferred
		assert.Equal(t, want, describe(compareTexts(t, a+twins, "name,town,n¶"+b+twins, compare.Options{})), b)
	}
}

func TestRowsAreReadAsTheyAreWritten(t *testing.T) {
	for name, test := range map[string]struct {
		a, b string
		rows int
		want []string
	}{
		"an inch mark opens no quote":  {`k,v¶1,5" a¶2,b¶3,5" a¶`, `k,v¶1,5" a¶2,c¶3,5" a¶`, 3, []string{"changed k=2: v b -> c"}},
		"nor does one never closed":    {`k,v¶1,"a¶2,b¶`, `k,v¶1,"a¶2,c¶`, 2, []string{"changed k=2: v b -> c"}},
		"a blank line of one column":   {"v¶1¶¶3¶", "v¶1¶2¶3¶", 3, []string{"changed line 3: v  -> 2"}},
		"a key's name among the cells": {"k,v¶a,1¶stadium,2¶", "k,v¶a,7¶stadium,2¶", 2, []string{"changed k=a: v 1 -> 7"}},
		"lines count quoted breaks":    {`k,v¶"a¶b",1¶¶c,1¶c,1¶`, `k,v¶"a¶b",1¶¶c,3¶c,1¶`, 3, []string{"changed line 5: v 1 -> 3"}},
	} {
		table := compareTexts(t, test.a, test.b, compare.Options{})
		assert.Equal(t, test.want, describe(table), name)
		assert.Equal(t, test.rows, table.Rows, name)
	}
}

func TestAColumnThatOneSideLacksIsNotCountedAsCompared(t *testing.T) {
	table := compareTexts(t, "id,cost¶1,10¶", "id,price¶1,77¶", compare.Options{})
	assert.Equal(t, 1, table.Cells)
	assert.Equal(t, []string{
		"Columns that only the reference has were not compared: cost.", "Columns that only the candidate has were not compared: price.",
	}, table.Notes)
}

func TestEmptyAndAbsentFiles(t *testing.T) {
	assert.True(t, compareTexts(t, "", "", compare.Options{}).Empty)
	assert.False(t, compareTexts(t, "v¶", "v¶", compare.Options{}).Empty)
	assert.Equal(t, []string{"bytes: 0 bytes -> 4 bytes", "extra line 2"}, describe(compareTexts(t, "", "v¶1¶", compare.Options{Values: true})))
	assert.Equal(t, []string{"file: present -> missing"}, describe(compareSources(t, source("a", ""), tbl.Source{}, compare.Options{})))
}

func TestRealDifferencesComeBeforeThoseInTheLastBits(t *testing.T) {
	table := compareTexts(t,
		"stadium,x,y¶a,0.1,1¶b,0.1,9007199254740992¶",
		"stadium,x,y¶a,0.10000000000000002,1¶b,0.10000000000000002,9007199254740994¶",
		compare.Options{MaxDetail: 1})
	assert.Equal(t, []string{"changed stadium=b: y 9007199254740992 -> 9007199254740994: x 0.1 -> 0.10000000000000002"}, describe(table))
	assert.Equal(t, []int{2, 2, 0}, []int{table.Changed, table.Columns[0].LastBits, table.Columns[1].LastBits})
}

func TestTheLargestDifferencesAreListedByKey(t *testing.T) {
	table := compareTexts(t, "stadium,v¶a,0¶b,0¶c,0¶d,0¶e,0¶f,0¶g,0¶", "stadium,v¶a,1¶b,-7¶c,2¶d,x¶e,7¶f,3¶g,4.5¶", compare.Options{MaxDetail: 1})
	var got []string
	for _, row := range table.Columns[0].LargestRows {
		got = append(got, fmt.Sprint(row.Key, " ", row.Absolute))
	}
	assert.Equal(t, []string{"stadium=b 7", "stadium=e 7", "stadium=g 4.5", "stadium=f 3", "stadium=c 2"}, got)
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
		"stadium,v¶a,1,¶":            `bytes: line 2: "a,1" -> line 2: "a,1,"`,
	} {
		table := compareTexts(t, clean, candidate, compare.Options{})
		assert.Equal(t, report.Different, table.Verdict, want)
		assert.Equal(t, []string{want}, describe(table))
	}
}

func TestAnotherEncodingIsNamed(t *testing.T) {
	table := compareTexts(t, "id,name¶1,戸田¶", "id,name¶1,\x8c\xcb\x93\x63¶", compare.Options{Values: true})
	assert.Equal(t, "encoding: UTF-8 -> not UTF-8", describe(table)[0])
}

func utf16(ascii string) string {
	return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func TestColumnsGetACountAndTheirLargestDifference(t *testing.T) {
	table := compareTexts(t,
		"stadium,ulp,far,zero,text¶a,1.0,0.1,0.0,¶b,1.0,-5e-324,1,x¶",
		"stadium,ulp,far,zero,text¶a,1.0000000000000002,0.1,-0.0,nan¶b,1.0000000000000004,5e-324,1,1e999¶",
		compare.Options{})
	want := report.Columns{
		{Name: "ulp", Cells: 2, LastBits: 2, Largest: &report.Distance{Absolute: 4e-16, ULPs: 2}},
		{Name: "zero", Cells: 1, Largest: &report.Distance{}},
		{Name: "text", Cells: 2},
		{Name: "far", Cells: 1, LastBits: 1, Largest: &report.Distance{Absolute: 1e-323, ULPs: 2}},
	}
	assert.Empty(t, cmp.Diff(want, table.Columns, cmpopts.IgnoreFields(report.Column{}, "LargestRows")))
}

func TestLongDetailIsCutWithACount(t *testing.T) {
	long := strings.Repeat("長", 1000)
	table := compareTexts(t, "v¶"+strings.Repeat(long+"a¶", 5), "v¶"+strings.Repeat(long+"b¶", 5), compare.Options{MaxDetail: 2})
	assert.Equal(t, []int{5, 2, 3}, []int{table.Changed, len(table.Detail), table.Omitted})
	assert.Equal(t, "(2958 bytes before) …"+strings.Repeat("長", 14)+"b", table.Detail[0].Cells[0].Candidate)
}

func FuzzOnlyTheSameBytesAreEqualAndEveryDifferenceIsExplained(f *testing.F) {
	f.Add("stadium,v\na,1\na,2\nb,1\n", "stadium,v\nb,1\na,2\n\n\"a\",3")
	f.Add("", "\n")
	f.Add("a,a\n1,2\n", "a;a\r\n1;2;3")
	f.Add("\xff\xfea", "\ufeff\"")
	f.Fuzz(func(t *testing.T, a, b string) {
		a, b = strings.ReplaceAll(a, "¶", "\n"), strings.ReplaceAll(b, "¶", "\n")
		table, err := compare.Tables(t.Context(), "t", asText("a.csv", a), asText("b.csv", b), &compare.Options{MaxDetail: 2})
		require.NoError(t, err)
		assert.Equal(t, a == b, table.Verdict == report.Equal)
		assert.Equal(t, a == b, len(table.Form)+len(table.Detail) == 0)
		assert.Equal(t, table.Differing(), len(table.Detail)+table.Omitted)
	})
}
