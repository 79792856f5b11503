package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	tbl "github.com/boatparity/boatparity/internal/engine/table"
)

func accepting(rules ...string) compare.Options {
	options := compare.Options{Accept: map[string]string{}}
	for _, rule := range rules {
		options.Accept[rule] = "meant"
	}
	return options
}

func TestARuleAcceptsOnlyWhatItNames(t *testing.T) {
	const header, a = "id,region,net,qty¶", "1,east,1,0¶2,west,2,5¶3,east,3,5¶4,,4,5¶"
	const net, missing = "net where region = 'east'", "missing rows where qty = 0"
	for name, test := range map[string]struct {
		rule, b string
		want    []string
	}{
		"its cells":                    {net, "1,east,100,0¶2,west,2,5¶3,east,\"3,0\",5¶4,,4,5¶", nil},
		"not another row":              {net, "1,east,100,0¶2,west,9,5¶3,east,3,5¶4,,4,5¶", []string{"changed id=2: net 2 -> 9"}},
		"not another column":           {net, "1,east,100,1¶2,west,2,5¶3,east,3,5¶4,,4,5¶", []string{"changed id=1: qty 0 -> 1"}},
		"not by the candidate's cells": {net, "1,east,1,0¶2,east,9,5¶3,east,3,5¶4,,4,5¶", []string{"changed id=2: region west -> east: net 2 -> 9"}},
		"not a null":                   {"net where region <> 'west'", "1,east,1,0¶2,west,2,5¶3,east,3,5¶4,,9,5¶", []string{"changed id=4: net 4 -> 9"}},
		"not that the row moved":       {net, "2,west,2,5¶3,east,3,5¶4,,4,5¶1,east,100,0¶", []string{"reordered id=1"}},
		"not that the row is missing":  {net, "2,west,2,5¶3,east,3,5¶4,,4,5¶", []string{"missing id=1"}},
		"not the row's quotes":         {net, "1,\"east\",100,0¶2,west,2,5¶3,east,3,5¶4,,4,5¶", []string{`quoting: 1,east,1,0 -> 1,"east",100,0`}},
		"not a cell more":              {net, "1,east,100,0,¶2,west,2,5¶3,east,3,5¶4,,4,5¶", []string{`bytes: line 2: "1,east,1,0" -> line 2: "1,east,100,0,"`}},
		"a missing row":                {missing, "2,west,2,5¶3,east,3,5¶4,,4,5¶", nil},
		"not another missing row":      {missing, "3,east,3,5¶4,,4,5¶", []string{"missing id=2"}},
		"not an extra row":             {missing, a + "5,east,5,0¶", []string{"extra id=5"}},
		"an extra row by its cells":    {"extra rows where qty = 0", a + "5,east,5,0¶6,east,6,1¶", []string{"extra id=6"}},
		"up to the limit":              {"net up to 2 rows", "1,east,9,0¶2,west,9,5¶3,east,3,5¶4,,4,5¶", nil},
		"nothing past the limit":       {"net up to 49%", "1,east,9,0¶2,west,9,5¶3,east,3,5¶4,,4,5¶", []string{"changed id=1: net 1 -> 9", "changed id=2: net 2 -> 9"}},
	} {
		table := compareTexts(t, header+a, header+test.b, accepting(test.rule))
		assert.Equal(t, test.want, describe(table), name)
		assert.Equal(t, test.want == nil, table.Verdict == report.Equal, name)
	}
}

func TestEachRuleIsListedWithItsCount(t *testing.T) {
	table := compareTexts(t, "k,a,b¶1,1,1¶2,2,2¶3,3,3¶", "k,a,b¶1,0,0¶2,0,0¶3,3,3¶", accepting("a up to 1 row", "a where k = 1", "b up to 1 row", "extra rows", "c where d = 1"))
	assert.Equal(t, report.Acceptances{
		{Rule: "a where k = 1", Reason: "meant", Rows: 1, Of: 3},
		{Rule: "extra rows", Reason: "meant", Of: 3},
		{Rule: "a up to 1 row", Reason: "meant", Rows: 1, Of: 3},
		{Rule: "b up to 1 row", Reason: "meant", Rows: 2, Of: 3, OverLimit: true},
	}, table.Acceptances)
	assert.Equal(t, []string{"c", "d"}, table.Unmatched)
	assert.Equal(t, []string{"changed k=1: b 1 -> 0", "changed k=2: b 2 -> 0"}, describe(table))
}

func TestNoRuleAcceptsAChangedKey(t *testing.T) {
	options := accepting("k")
	options.Key = []string{"k"}
	assert.Equal(t, []string{"missing k=1", "extra k=2"}, describe(compareTexts(t, "k,v¶1,a¶", "k,v¶2,a¶", options)))
}

func TestRowsMaySwapTheValuesThatARuleIsAbout(t *testing.T) {
	const a, b = "rank,name,score¶1,ann,9¶2,bob,7¶3,cy,7¶4,di,5¶", "rank,name,score¶1,ann,9¶2,cy,7¶3,bob,7¶4,di,5¶"
	for _, rule := range []string{"rank", "rank where score = 7", "rank up to 2 rows"} {
		options := accepting(rule)
		options.IgnoreRowOrder = true
		assert.Empty(t, describe(compareTexts(t, a, b, options)), rule)
	}
}

func TestARuleNamesAPartOfANestedColumn(t *testing.T) {
	order := func(price, prices int64) tbl.Source {
		item := tbl.Struct(tbl.Text("price"), tbl.Int(price), tbl.Text("prices"), tbl.Int(prices))
		return tbl.Data{Schema: &tbl.Schema{Columns: []tbl.Column{{Name: "items"}}}, Rows: [][]tbl.Value{{tbl.List(item, item)}}}.Source("orders")
	}
	table := compareSources(t, order(1, 1), order(2, 1), accepting("items.price up to 1 row"))
	assert.Equal(t, report.Equal, table.Verdict)
	table = compareSources(t, order(1, 1), order(2, 2), accepting("items.price", "items.cost"))
	assert.Equal(t, []string{"changed line 2: items[0].prices 1 -> 2: items[1].prices 1 -> 2"}, describe(table))
	assert.Equal(t, []string{"items.cost"}, table.Unmatched)
}

func TestAKeyIsInferred(t *testing.T) {
	const rows = 20000
	// A case spells row i, which stands at a place of a side, or leaves it out.
	for name, test := range map[string]struct {
		header string
		row    func(i, place int, isCandidate bool) string
		want   []string
	}{
		"nearly unique":            {"n,id", func(i, _ int, _ bool) string { return fmt.Sprint(i%7, ",", max(i, 50)) }, []string{"id"}},
		"three columns":            {"a,b,c", func(i, _ int, _ bool) string { return fmt.Sprint(i/600, ",", i/20%30, ",", i%20) }, []string{"a", "b", "c"}},
		"unique in the first half": {"id,day", func(i, _ int, _ bool) string { return fmt.Sprint(i%(rows/2), ",", i/(rows/2)) }, []string{"id", "day"}},
		"not a row number":         {"n,id,x", func(i, place int, _ bool) string { return fmt.Sprint(place, ",k", i, ",", i%3) }, []string{"id"}},
		"not a float that changed": {"x,a,b", func(i, _ int, isCandidate bool) string {
			if isCandidate && i%10 == 0 {
				return fmt.Sprint(i, ".25,", i/200, ",", i%200)
			}
			return fmt.Sprint(i, ".5,", i/200, ",", i%200)
		}, []string{"a", "b"}},
		"none rather than a row number": {"n,a,b,c,d", func(i, place int, _ bool) string {
			return fmt.Sprint(place, ",", i%12, ",", i/12%12, ",", i/144%12, ",", i/1728)
		}, nil},
	} {
		for _, step := range []int{1, 7919} { // in order, and shuffled
			var a, b strings.Builder
			for i := range rows {
				fmt.Fprintf(&a, "%s,1\n", test.row(i, i, false))
				if i < rows-1 { // the candidate lacks a row in the middle
					fmt.Fprintf(&b, "%s,1\n", test.row((i+i/(rows/2))*step%rows, i, true))
				}
			}
			table := compareTexts(t, test.header+",v¶"+a.String(), test.header+",v¶"+b.String(), compare.Options{})
			assert.Equal(t, test.want, table.InferredKey, name)
			assert.Equal(t, [2]int{1, 0}, [2]int{table.Missing, table.Extra}, name)
		}
	}
}
