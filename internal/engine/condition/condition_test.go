package condition_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func TestARulePrintsAsItParses(t *testing.T) {
	for text, want := range map[string]string{
		`net WHERE region='east'AND qty>=-1.5`:           `net where region = 'east' and qty >= -1.5`,
		` missing  rows where a is not null `:            `missing rows where a is not null`,
		`extra rows where a in('it''s',2,TRUE)`:          `extra rows where a in ('it''s', 2, true)`,
		`"a ""b""" where "in" != '' up to 1,000 rows`:    `"a ""b""" where "in" <> '' up to 1000 rows`,
		`items.price up to 0.1 %`:                        `"items.price" up to 0.1%`,
		`Body Mass (g) where Sepal.Length > 1`:           `"Body Mass (g)" where "Sepal.Length" > 1`,
		`order where Group = 1`:                          `"order" where "Group" = 1`,
		`net-amount up to 2 rows`:                        `"net-amount" up to 2 rows`,
		`3 where 枠番 not in (1) up to 1 row`:              `"3" where 枠番 not in (1) up to 1 row`,
		`missing where a = 'x'' or 1=1 --' up to 0 rows`: `missing where a = 'x'' or 1=1 --' up to 0 rows`,
	} {
		rule, err := condition.ParseRule(text)
		require.NoError(t, err)
		assert.Equal(t, want, rule.String())
	}
}

func TestAnErrorGivesThePosition(t *testing.T) {
	for text, want := range map[string]string{
		``:                                    `needs a column, "missing rows" or "extra rows" at position 1`,
		`where a = 1`:                         `needs a column, "missing rows" or "extra rows" at position 1`,
		`up to 3 rows`:                        `at position 4`,
		`枠 where region = east`:               `needs a number, true, false or a text in single quotes at position 18`,
		`net where a = 'x`:                    `needs a closing ' for the one at position 15`,
		`net where a = 1 or b = 2`:            `needs "and", "up to" or the end at position 17`,
		`net where a = null`:                  `at position 15`,
		`net where a = 007`:                   `at position 15`,
		`net where day = 2026-01-02`:          `at position 21`,
		`net where a in ()`:                   `at position 17`,
		`net wher a = 1 up to 2 rows`:         `at position 5`,
		`net where`:                           `needs a column at position 10`,
		`net up to 20`:                        `needs a limit such as "20 rows" or "0.1%" at position 13`,
		`net up to -1 rows`:                   `at position 11`,
		`net up to 2 rows where a = 1`:        `needs the end at position 18`,
		`net up to 99999999999999999999 rows`: `needs a limit`,
	} {
		_, err := condition.ParseRule(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestWhichCellsPass(t *testing.T) {
	const typed, csv = table.Kinds(0), table.AllButText
	for _, c := range []struct {
		test  string
		cell  table.Value
		lacks table.Kinds
		want  bool
	}{
		{"= 0", table.Text("0.0"), csv, true},
		{"= 0", table.Text(""), csv, false},
		{"= 0", table.Text("1e-999"), csv, false},
		{"= 7", table.Text("007"), csv, false},
		{"< 10", table.Text("09"), csv, true},
		{">= 9", table.Text("09"), csv, true},
		{"> 9", table.Text("09"), csv, false},
		{"= 7", table.Text("7"), typed, false},
		{"= '7'", table.Text("7.0"), csv, false},
		{"= '7'", table.Int(7), typed, true},
		{"> '9'", table.Text("10"), csv, true},
		{"< 5", table.Text("abc"), csv, false},
		{"< 5", table.Null(), typed, false},
		{"< 5", table.Float64(math.NaN()), typed, false},
		{"= 'NaN'", table.Float64(math.NaN()), typed, true},
		{"<> 5", table.Text(""), csv, false},
		{"not in (1, 2)", table.Int(3), typed, true},
		{"not in (1, 2)", table.Int(2), typed, false},
		{"= 0.1", table.Float32(0.1), typed, true},
		{"> 0.1", table.Float32(0.1), typed, false},
		{"= 9007199254740993", table.Int(9007199254740992), typed, false},
		{"< 9007199254740993", table.Text("9007199254740992"), csv, true},
		{"is null", table.Text(""), csv, true},
		{"is null", table.Text(""), typed, false},
		{"is not null", table.Absent(), typed, false},
		{"= true", table.Text("True"), csv, true},
		{"= true", table.Int(1), typed, false},
		{"= true", table.Int(1), 1 << table.KindBoolean, true},
		{">= '1970-01-02'", table.Timestamp(86400, 0), typed, true},
		{"< '1970-01-02'", table.Text("1970-01-02 08:00:00+09:00"), csv, true},
		{"< '1970-01-02'", table.Text("10:00:00"), csv, false},
		{"< '1970-01-02'", table.Int(3), typed, false},
		{"= 'x'", table.List(table.Text("x")), typed, false},
	} {
		rule, err := condition.ParseRule("a where b " + c.test)
		require.NoError(t, err)
		assert.Equal(t, c.want, rule.Where[0].Holds(c.cell, c.lacks), "%v %s", c.cell, c.test)
	}
}

func TestALimitIsExact(t *testing.T) {
	assert.True(t, (&condition.Limit{Percent: "0.7"}).Allows(7, 1000))
	assert.False(t, (&condition.Limit{Percent: "0.7"}).Allows(7, 999))
	assert.False(t, (&condition.Limit{Percent: "100"}).Allows(1, 0))
	assert.False(t, (&condition.Limit{}).Allows(1, 1000))
}

func FuzzAnyNameAndTextSurvivePrinting(f *testing.F) {
	f.Add(`a"b`, `it's`)
	f.Add("where", "' or ''='")
	f.Add("", "1.0")
	f.Add("missing rows", "2026-01-02")
	f.Fuzz(func(t *testing.T, name, text string) {
		_, _ = condition.ParseRule(name + text) // must not panic
		test := condition.Test{Column: name, Operator: condition.Equal, Values: []condition.Constant{condition.ConstantOf(table.Text(text))}}
		rule := condition.Rule{Kind: report.Changed, Column: name, Where: condition.Condition{test}}
		parsed, err := condition.ParseRule(rule.String())
		require.NoError(t, err)
		assert.Equal(t, []string{name, name}, parsed.Columns())
		assert.True(t, parsed.Where[0].Holds(table.Text(text), 0))
	})
}
