package compare_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	tbl "github.com/boatparity/boatparity/internal/engine/table"
)

func compareJSON(t *testing.T, a, b string, options compare.Options) report.Table {
	t.Helper()
	return compareSources(t, source("a.jsonl", a), source("b.jsonl", b), options)
}

// typedTable takes columns as "name type".
func typedTable(schema tbl.Schema, columns string, rows ...[]tbl.Value) tbl.Source {
	for column := range strings.SplitSeq(columns, ",") {
		name, typeName, _ := strings.Cut(column, " ")
		schema.Columns = append(schema.Columns, tbl.Column{Name: name, Type: typeName})
	}
	return tbl.Data{Schema: &schema, Rows: rows}.Source("typed")
}

func ints(values ...int64) (row []tbl.Value) {
	for _, n := range values {
		row = append(row, tbl.Int(n))
	}
	return row
}

func TestValuesThatLookAlikeAreShownApart(t *testing.T) {
	assert.Equal(t, []string{`changed line 2: a null -> "": b "1" -> 1: c "null" -> null: d Ann -> Ann `},
		describe(compareJSON(t, `{"a":null,"b":"1","c":"null","d":"Ann"}`, `{"a":"","b":1,"c":null,"d":"Ann "}`, compare.Options{})))
	decimal, float := []tbl.Value{tbl.Decimal([]byte("0.1"))}, []tbl.Value{tbl.Float64(0.1)}
	assert.Equal(t, []string{"changed line 2: v 0.1 (decimal) -> 0.1 (float64)"},
		describe(compareSources(t, typedTable(tbl.Schema{}, "v", decimal), typedTable(tbl.Schema{}, "v", float), compare.Options{})))
}

func TestAMemberThatEveryObjectLacksIsNull(t *testing.T) {
	assert.Equal(t, report.Equal, compareJSON(t, `{"id":1,"note":null}`, `{"id":1}`, compare.Options{}).Verdict)
	assert.Equal(t, []string{`changed line 2: note null -> "x"`}, describe(compareJSON(t, `{"id":1}`, `{"note":"x","id":1}`, compare.Options{})))
	assert.Equal(t, report.Equal, compareSources(t, source("a.csv", "id,note¶1,¶"), source("b.jsonl", `{"id":1}`), compare.Options{}).Verdict)
	assert.Equal(t, report.Different, compareSources(t, source("a.csv", "id¶1¶"), source("b.jsonl", `{"id":1,"note":null}`), compare.Options{}).Verdict)
}

func TestOptionsNameThePartsOfNestedColumns(t *testing.T) {
	const a = `{"id":1,"items":[{"price":1,"tags":[1,2]},{"price":2,"tags":[]}],"meta":{"run_id":7,"by":"x"}}`
	b := strings.NewReplacer(`"price":2`, `"price":2.01`, "[1,2]", "[2,1]", ":7", ":8").Replace(a)
	options := compare.Options{Key: []string{"id"}}
	assert.Equal(t, []string{"changed id=1: items[0].tags[0] 1 -> 2: items[0].tags[1] 2 -> 1: items[1].price 2 -> 2.01: meta.run_id 7 -> 8"},
		describe(compareJSON(t, a, b, options)))

	options.Tolerances, options.IgnoreColumns, options.IgnoreListOrder = limits("items.price", "0.01"), []string{"meta.run_*"}, []string{"items.tags"}
	table := compareJSON(t, a, b, options)
	assert.Equal(t, "tolerance cells 1; ignore-list-order cells 1; ignore-columns cells 1", forgiven(table))
	assert.Empty(t, table.Unmatched)
	assert.Equal(t, []string{"changed id=1: meta.by x -> y"}, describe(compareJSON(t, a, strings.Replace(b, `"x"`, `"y"`, 1), options)))

	assert.Equal(t, []string{"items.cost"}, compareJSON(t, a, b, compare.Options{Tolerances: limits("items.cost", "1")}).Unmatched)
	assert.Equal(t, report.Different, compareJSON(t, `{"n":1,"m":{"a_id":1}}`, `{"n":1,"m":{"a_id":2}}`, compare.Options{IgnoreColumns: []string{"*_id"}}).Verdict,
		"a pattern without a dot reaches into no column")
	assert.Equal(t, []string{"changed line 2: m.a 1 -> 2"},
		describe(compareJSON(t, `{"m.a":5,"m":{"a":1}}`, `{"m.a":6,"m":{"a":2}}`, compare.Options{IgnoreColumns: []string{"m.a"}})), "a column's own name wins")
}

func TestAChangedTypeIsANoteOrADifference(t *testing.T) {
	a, b := typedTable(tbl.Schema{}, "n int32", ints(1)), typedTable(tbl.Schema{}, "n int64", ints(1))
	table := compareSources(t, a, b, compare.Options{})
	assert.Equal(t, report.Equal, table.Verdict)
	require.Len(t, table.Notes, 1)
	assert.Contains(t, table.Notes[0], "n int32 became n int64")

	strict := compare.Options{StrictTypes: true}
	assert.Equal(t, []string{"types: n int32 -> n int64"}, describe(compareSources(t, a, b, strict)))
	assert.Equal(t, []string{"types: n int32 -> n text"}, describe(compareSources(t, a, source("b.csv", "n¶1¶"), strict)))
	assert.Equal(t, report.Equal, compareSources(t, a, a, strict).Verdict)
}

func TestADatabaseTableHasAKeyAndNoOrder(t *testing.T) {
	stored := typedTable(tbl.Schema{Key: []string{"id"}, Unordered: true}, "id,n", ints(1, 10), ints(2, 20))
	table := compareSources(t, source("a.csv", "id,n¶2,20¶1,10¶"), stored, compare.Options{})
	assert.Equal(t, report.Equal, table.Verdict)
	assert.Empty(t, forgiven(table))
	assert.Equal(t, []string{"changed id=2: n 21 -> 20"}, describe(compareSources(t, source("a.csv", "id,n¶2,21¶1,10¶"), stored, compare.Options{})))
	assert.Equal(t, report.Equal, compareSources(t, source("a.csv", "id,n¶2.1,20¶1,10¶"), stored, compare.Options{Tolerances: limits("id", "0.5")}).Verdict)
}

func TestAnOptionThatCanApplyToNoCellIsPointedOut(t *testing.T) {
	noon := typedTable(tbl.Schema{}, "at,n", []tbl.Value{tbl.Instant(43200, 0), tbl.Int(1)})
	for want, options := range map[string]compare.Options{
		"give it a unit":     {Tolerances: limits("at", "2")},
		"leave out the unit": {Tolerances: limits("n", "2s")},
		"it names no list":   {IgnoreListOrder: []string{"n"}},
	} {
		assert.Contains(t, strings.Join(compareSources(t, noon, noon, options).Notes, " "), want)
	}
	assert.Empty(t, compareSources(t, noon, noon, compare.Options{Tolerances: limits("*", "2")}).Notes)
	spelled := compareTexts(t, "at,n¶2024-01-01 12:00:00,1¶", "at,n¶2024-01-01 12:00:01,1¶", compare.Options{Tolerances: limits("at", "2")})
	assert.Contains(t, strings.Join(spelled.Notes, " "), "give it a unit")
}

func TestShuffledTimesArePairedWithinTolerance(t *testing.T) {
	table := compareTexts(t, "at¶2024-01-01 12:00:00¶2024-01-01 12:00:09¶", "at¶2024-01-01 12:00:10¶2024-01-01 12:00:01¶",
		compare.Options{Tolerances: limits("at", "1500ms"), IgnoreRowOrder: true})
	assert.Equal(t, report.Equal, table.Verdict)
	assert.InDelta(t, 1, table.Tolerated[0].Largest.Absolute, 0)
}

func TestARepeatedNameIsNoMemberThatJSONLacks(t *testing.T) {
	json := source("t.jsonl", `{"a":1}`)
	for csv, want := range map[string]report.Verdict{"a,b\n1,\n": report.Equal, "a,a\n1,\n": report.Different, "a,b,b\n1,,\n": report.Different} {
		assert.Equal(t, want, compareSources(t, source("t.csv", csv), json, compare.Options{}).Verdict, csv)
		assert.Equal(t, want, compareSources(t, json, source("t.csv", csv), compare.Options{}).Verdict, csv)
	}
}

func TestADocumentEqualsNoTable(t *testing.T) {
	for document, rows := range map[string]string{`[1]`: `{"$":[1]}`, `2`: `[{"$":2}]`, `null`: `{}`, `"a"`: `{"$":"a"}`} {
		a, b := source("a.json", document), source("b.json", rows)
		assert.Equal(t, report.Different, compareSources(t, a, b, compare.Options{}).Verdict, document)
		assert.Equal(t, report.Different, compareSources(t, b, a, compare.Options{Values: true}).Verdict, document)
		assert.Equal(t, report.Equal, compareSources(t, a, source("b.json", document+"\n"), compare.Options{}).Verdict, document)
	}
}

func TestTheSameValuesWithAnotherMeaningDiffer(t *testing.T) {
	quarter := func(typeName string) tbl.Source {
		schema := &tbl.Schema{Columns: []tbl.Column{{Name: "q", Type: typeName}}}
		return tbl.Data{Schema: schema, Rows: [][]tbl.Value{{tbl.Text("2024Q1")}}}.Source(typeName)
	}
	for other, want := range map[string]report.Verdict{"text as period(Q-MAR)": report.Different, "text as period(Q-DEC)": report.Equal, "text": report.Equal} {
		assert.Equal(t, want, compareSources(t, quarter("text as period(Q-DEC)"), quarter(other), compare.Options{}).Verdict, other)
	}
}

func TestAPaddedTextFindsItsPartnerEvenIfItIsANullText(t *testing.T) {
	codes := tbl.Data{
		Schema: &tbl.Schema{Columns: []tbl.Column{{Name: "code", Type: "text", Padded: true}}},
		Rows:   [][]tbl.Value{{tbl.Text("NA")}, {tbl.Text("DE")}},
	}.Source("codes")
	options := compare.Options{IgnoreRowOrder: true, Null: []string{"NA"}, Key: []string{"code"}}
	assert.Empty(t, describe(compareSources(t, codes, source("b.csv", "code¶DE ¶NA ¶"), options)))
}
