package causes_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func text(csv string) table.Source {
	return formats.Bytes("t.csv", []byte(strings.ReplaceAll(csv, "¶", "\n")))
}

// column returns a table with a key, and the cells that | separates.
func column(cells string) table.Source {
	rows := strings.Split(cells, "|")
	for i, cell := range rows {
		rows[i] = fmt.Sprint(i, ";", cell, "¶")
	}
	return text("k;v¶" + strings.Join(rows, ""))
}

// explain returns the lines of two tables' causes, and checks any flags that are offered.
func explain(t *testing.T, a, b table.Source) (causes string, flags string) {
	t.Helper()
	doc := diff(t, a, b, compare.Options{})
	requireAccounted(t, doc)
	if doc.SuggestedFlags != nil {
		assert.Equal(t, report.Equal, diff(t, a, b, withFlags(t, doc.SuggestedFlags)).Verdict, doc.SuggestedFlags)
	}
	return strings.Join(lines(doc), "\n"), strings.Join(doc.SuggestedFlags, " ")
}

func TestEachKindInCSV(t *testing.T) {
	for _, c := range [][3]string{
		{"1.1|0.07|3", "110.00000000000001|7.000000000000001|300", "is 100 times the reference | in every row"},
		{"5|0|-2", "-5|0|2", "is -1 times the reference | in 2 rows | all on which that shows"},
		{"90|61|7", "1.5|1.0166666666666666|0.11666666666666667", "is the reference divided by 60 | in every row"},
		{"19.99|250.55|7.01", "21.99|275.61|7.71", "is 1.1 times the reference, rounded to 2 places | in every row"},
		{"1|20|0.3", "274.15|293.15|273.45", "is 273.15 more than the reference | in every row"},
		{"9007199254740993|9007199254740995|9007199254740999", "9007199254740992|9007199254740996|9007199254741000", "differs | in every row"},
		{"1.234|2.675|-0.126", "1.23|2.67|-0.13", "is rounded to 2 places | in every row | --tolerance v=0.005"},
		{"1.9|-2.7|3.2", "1|-2|3", "is cut off to a whole number | in every row | --tolerance v=1"},
		{"1.9|-2.2|3.2", "1|-3|3", "is rounded down to a whole number | in every row | --tolerance v=1"},
		{"0.5|1.5|2.25|4.5", "1|2|2.25|5", "is rounded up to a whole number, and only halves differ | in 3 rows | all on which that shows | --tolerance v=0.5"},
		{"0.123456789|987654.321", "0.12345679|987654.3", "is rounded to a 32-bit float | in every row | --relative-tolerance v=3e-8"},
		{"0.30000000000000004|1", "0.3|1", "differs only in its last digits | in 1 row | all on which that shows | --relative-tolerance v=2e-16"},
		{"2026-01-01 10:00:00.25|2026-01-02 23:59:59.9", "2026-01-01 10:00:00|2026-01-02 23:59:59", "is cut off to whole seconds | in every row | --tolerance v=1s"},
		{"2026-01-01 10:00|2026-01-02 23:59", "2026-01-01|2026-01-02", "is cut off to whole days | in every row"},
		{"2026-01-09|2026-02-20|2026-06-30 10:00", "2026-01-01|2026-02-01|2026-06-01", "is cut off to the start of its month | in every row"},
		{"2026-01-09|2026-02-22|2026-06-30", "2026-01-05|2026-02-16|2026-06-29", "is cut off to the start of its week | in every row"},
		{"2026-03-04|2026-01-12 10:00|2026-05-05|2026-02-13", "2026-04-03|2026-12-01 10:00|2026-05-05|2026-02-13", "has its day and month swapped | in 2 rows | all on which that shows"},
		{"100|1234|77|4999", "161|1987|125|8049", "is 1.61 times the reference, but for the rounding of both to a whole number | in every row"},
		{"1.234|2.671|16.500000000000004|0.126", "1.23|2.67|16.5|0.13", "is rounded to 2 places | in every row | --tolerance v=0.005"},
		{"2026-01-01T00:00:00Z|2026-07-01T20:00:00Z", "2026-01-01 09:00:00|2026-07-02 05:00:00", "is 9 hours later | in every row | --time-zone Asia/Tokyo"},
		{"2026-01-01 00:00:00|2026-07-01 20:00:00", "2025-12-31 18:30:00|2026-07-01 14:30:00", "is 5 hours 30 minutes earlier | in every row"},
		{"23:00:00|01:00:00", "01:00:00|03:00:00", "is 2 hours later | in every row"},
		{"2026-01-31|2026-02-03", "31/01/2026|03/02/2026", "is the same date or time, written otherwise | in every row"},
		{"2026-01-31 10:00:00|", "2026-01-31T10:00:00|", "is the same date or time, written otherwise | in 1 row | all on which that shows | --values"},
		{"Jun 12 1998|Aug 07, 1998", "1998-06-12|1998-08-07", "is the same date or time, written otherwise | in every row"},
		{"2026-01-01|2026-01-01 00:00:01.5", "1767225600|1767225601500", "is the same date or time, written otherwise | in every row"},
		{"1|2|3|4|0", "100|200|300|400|3", "is 100 times the reference | in 4 rows | all on which that shows\nv | differs | in 1 row"},
		{"0|0|0|7|0", "1000|1000|1000|1007|1000", "is 1000 more than the reference | in every row"},
		{"|x|", "nan|x|nan", "is 'nan' in place of null or empty | in 2 rows | all on which that shows | --null nan"},
		{"1|20", "1.0|2e1", "is the same number, written otherwise | in every row | --values"},
		{"1234.5|0.25", "1,234.50|0,25", "is the same number, written otherwise | in every row"},
		{"True|False", "true|false", "is in lower case | in every row | --values"},
		{"007|010|5", "7|10|5", "has lost its leading zeros | in 2 rows | all on which that shows"},
		{"é|ガ", "e\u0301|カ\u3099", "is in the Unicode form NFD | in every row"},
		{"Amsterdam|Rio|東京都千代田区", "Amste|Rio|東京都千代", "is cut to 5 characters | in 2 rows | all on which that shows"},
		{"NA|NA|1", "||1", "is null or empty | in 2 rows | --null NA"},
		{"|3|", "0.001|3|0.001", "is 0.001 in place of null or empty | in 2 rows | all on which that shows"},
		{"7|7|1", "||1", "is null or empty | in 2 rows"},
		{"|3|", "0|3|0", "is 0 in place of null or empty | in 2 rows | all on which that shows | --null 0"},
		{"m|f|m|f|x", "1|2|1|2|x", "is replaced: 'f' → 2, 'm' → 1 | in 4 rows | all on which that shows"},
		{"a|b|c|d", "|a|b|c", "is that of the reference's previous row | in every row"},
		{"17|5|230", "0|0|0", "is 0, whatever the reference has | in every row"},
		{"17|5|230", "17|6|230", "differs | in 1 row"},
	} {
		got, _ := explain(t, column(c[0]), column(c[1]))
		assert.Equal(t, "v | "+c[2], got, c[1])
	}
}

func TestFlagsForgiveAlsoWhatChangedCellsHide(t *testing.T) {
	const a = "k,v,w¶1,1.234,x¶2,2.345,y¶3,3.456,z¶"
	for b, want := range map[string]string{
		"k,v,w¶1,1.23,x¶2,2.35,y¶3,3.46,z¶":         "--tolerance v=0.005",
		"k,v,w¶3,3.46,z¶1,1.23,x¶2,2.35,y¶":         "--key k --ignore-row-order --tolerance v=0.005",
		"k,v,w¶1,1.23,\"x\"¶2,2.35,y¶3,3.46,z¶":     "--values --tolerance v=0.005",
		"k,v,w\r¶1,1.234,x\r¶2,2.345,y\r¶3,3.456,z": "--values",
		"k,u,v¶1,x,1.234¶2,y,2.345¶3,z,3.456¶":      "--ignore-column-order --rename w=u",
		"k,v,u¶1,1.234,a¶2,2.345,b¶3,3.456,c¶":      "--ignore-columns u,w",
		"k,v,w¶1,1.23,x,¶2,2.35,y¶3,3.46,z¶":        "",
		"k,v,w¶1,1.23,x¶2,2.35,y¶":                  "",
		"title¶k,v,w¶1,1.23,x¶2,2.35,y¶3,3.46,z¶":   "",
	} {
		_, flags := explain(t, text(a), text(b))
		assert.Equal(t, want, flags, b)
	}
}

func TestABoundIsExactWhereTheSampleIsNot(t *testing.T) {
	var a, b strings.Builder
	for i := range 40000 {
		fmt.Fprintf(&a, "%d,%d\n", i, i%977)
		fmt.Fprintf(&b, "%d,%d\n", i, i%977+min(i/31337, 1))
	}
	got, _ := explain(t, text("id,n¶"+a.String()), text("id,n¶"+b.String()))
	assert.Regexp(t, `^n \| is 1 more than the reference \| where id (>= 31337|> 31336) \| 8,663 of 8,663 such rows$`, got)
}

func TestABoundForCopiesIsExactToo(t *testing.T) {
	var a, b strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&a, "%d,x\n", i)
		b.WriteString(strings.Repeat(fmt.Sprintf("%d,x\n", i), 1+min(i/12345, 1)))
	}
	got, _ := explain(t, text("id,n¶"+a.String()), text("id,n¶"+b.String()))
	assert.Regexp(t, `^7,655 rows \| are repeated \| where id (>= 12345|> 12344) \| from 7,655 such rows$`, got)
}

func TestNestedValuesAreExplainedByPart(t *testing.T) {
	orders := func(factor int64, tags ...table.Value) table.Source {
		data := table.Data{Schema: &table.Schema{Columns: []table.Column{{Name: "id"}, {Name: "items"}, {Name: "tags"}}}}
		for i := range int64(3) {
			item := table.Struct(table.Text("sku"), table.Int(i), table.Text("price"), table.Int(factor*(i+1)))
			data.Rows = append(data.Rows, []table.Value{table.Int(i), table.List(item, item), table.List(tags...)})
		}
		return data.Source("orders")
	}
	got, _ := explain(t, orders(1, table.Int(1), table.Int(2)), orders(100, table.Int(2), table.Int(1)))
	assert.Equal(t, "items.price | is 100 times the reference | in every row\ntags | has its elements in another order | in every row | --ignore-list-order tags", got)
}

func TestNoMaskedValueIsInACause(t *testing.T) {
	a, b := "card,owner,pay,bonus,note¶", "card,owner,pay,bonus,note¶"
	for i := range 60 {
		owner, other := []string{"SECRETa", "SECRETb"}[i%2], []string{"SECRETc", "SECRETb"}[i%2]
		a += fmt.Sprintf("SECRET%d,%s,%d,,n%d¶", i, owner, 7770000+i, i)
		b += fmt.Sprintf("SECRET%d,%s,%d,777,%s¶", i, other, 7770777+i, []string{owner, fmt.Sprint("n", i)}[i%2])
	}
	doc := diff(t, text(a), text(b), compare.Options{Mask: []string{"card", "owner", "pay", "bonus"}})
	requireAccounted(t, doc)
	written, err := json.Marshal([]any{doc.Causes, doc.SuggestedFlags})
	require.NoError(t, err)
	assert.NotRegexp(t, "SECRET|777", string(written))
	assert.Contains(t, lines(doc), "pay | is the reference plus a constant | in every row")
}

func TestAcceptedRowsDoNotCountAgainstACause(t *testing.T) {
	a, b := "k,qty,v¶", "k,qty,v¶"
	for i := range 100 {
		a += fmt.Sprint(i, ",", i%4, ",", i+1, "¶")
		b += strings.Repeat(fmt.Sprint(i, ",", i%4, ",", -i-1, "¶"), min(i%4, 1))
	}
	doc := diff(t, text(a), text(b), compare.Options{Accept: map[string]string{"missing rows where qty = 0": ""}})
	assert.Equal(t, []string{"v | is -1 times the reference | in every row"}, lines(doc))
}

func TestARangeKeepsBothBounds(t *testing.T) {
	a, b := "k,v¶", "k,v¶"
	for i := range 100 {
		a += fmt.Sprint(i, ",", i%7+1, "¶")
		b += fmt.Sprint(i, ",", i%7+1+100*min(i/30, 1)*(1-i/60), "¶")
	}
	got, _ := explain(t, text(a), text(b))
	assert.Equal(t, "v | is 100 more than the reference | where k >= 30 and k < 60 | 30 of 30 such rows", got)
}

func TestASmallTableGetsAnExactCondition(t *testing.T) {
	const rows = "k,r,v¶1,e,3%[1]s¶2,w,5¶3,n,8¶4,e,9%[1]s¶5,w,4¶6,e,2%[1]s¶7,n,7¶8,w,6¶9,e,11%[1]s¶10,n,1¶"
	got, _ := explain(t, text(fmt.Sprintf(rows, "")), text(fmt.Sprintf(rows, "00")))
	assert.Equal(t, "v | is 100 times the reference | where r = 'e' | 4 of 4 such rows", got)
}

func TestRepeatsDoNotMakeABetterKey(t *testing.T) {
	a, b := "id,price,n¶", ""
	for i := range 200 {
		row := fmt.Sprint(i, ",", i%197, ".5,", i%2, "¶")
		a += row
		if i < 190 {
			b = row + b
		}
	}
	doc := diff(t, text(a), text("id,price,n¶"+b), compare.Options{})
	assert.Equal(t, []string{"id"}, doc.Groups[0].Tables[0].InferredKey)
}

func TestScatteredCellsDoNotTakeTheConditionOfAnotherCause(t *testing.T) {
	a, b := "id,qty,net¶", "id,qty,net¶"
	for i := range 3000 {
		qty := i % 9
		net, changed := qty*(100+i%77), qty*(100+i%77)*100
		if qty > 0 && compare.Lottery(i) < 0.03 {
			changed = 7 + i*i%1009
		}
		a, b = a+fmt.Sprintf("%d,%d,%d¶", i, qty, net), b+fmt.Sprintf("%d,%d,%d¶", i, qty, changed)
	}
	got, _ := explain(t, text(a), text(b))
	assert.Regexp(t, `(?m)^net \| differs \| in \d+ rows$`, got)
}

func TestOtherHalvesAreSuspectedOnlyOfManyNumbers(t *testing.T) {
	for evens, want := range map[int]string{2: "is 1 more than the reference", 20: "is 1 larger, as when only halves differ"} {
		var a, b []string
		for i := range 100 {
			a, b = append(a, fmt.Sprint(2+i%evens*2)), append(b, fmt.Sprint(3+i%evens*2))
		}
		got, _ := explain(t, column(strings.Join(a, "|")), column(strings.Join(b, "|")))
		assert.Contains(t, got, want)
	}
}

func TestNoiseIsNotCutIntoCauses(t *testing.T) {
	for name, change := range map[string]func(i, v int) int{
		"small random steps": func(i, v int) int { return v + 1 + int(14*compare.Lottery(i+5000)) },
		"a formula":          func(_, v int) int { return v*v + 3 },
	} {
		var a, b []string
		for i := range 600 {
			v := 900 * int(1+math.Pow(compare.Lottery(i), 3)*60)
			a, b = append(a, fmt.Sprint(v)), append(b, fmt.Sprint(change(i, v)))
		}
		got, _ := explain(t, column(strings.Join(a, "|")), column(strings.Join(b, "|")))
		assert.Equal(t, "v | differs | in every row", got, name)
	}
}

func TestACauseInMostRowsOutsideAConditionGetsNone(t *testing.T) {
	a, b := "k,g,v¶", "k,g,v¶"
	for i := range 4000 {
		g := i % 16 / 15
		a += fmt.Sprint(i, ",", g, ",", i, "¶")
		b += fmt.Sprint(i, ",", g, ",", map[bool]string{true: fmt.Sprint(i)}[compare.Lottery(i+9999) < []float64{0.02, 0.3}[g]], "¶")
	}
	got, _ := explain(t, text(a), text(b))
	assert.Regexp(t, `^v \| is null or empty \| in [\d,]+ rows$`, got)
}

func TestAConditionHasNoNeedlessTest(t *testing.T) {
	a, b := "k,tens,n,v¶", "k,tens,n,v¶"
	for i := range 3000 {
		n := i % 300
		a += fmt.Sprint(i, ",", n/10, ",n", n, ",7¶")
		b += fmt.Sprint(i, ",", n/10, ",n", n, ",", map[bool]string{false: "7"}[i != 1513 && n < 40 && n%12 == 1], "¶")
	}
	got, _ := explain(t, text(a), text(b))
	assert.Equal(t, "v | is null or empty | where n in ('n1', 'n13', 'n25', 'n37') | 39 of 40 such rows", got)
}
