package table_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/boatparity/boatparity/internal/engine/table" //nolint:revive // the tables below are mostly constructors
)

// cell is a value with what its format lacks.
type cell struct {
	Value
	lacks Kinds
}

func typed(v Value) cell   { return cell{v, 0} }
func csv(text string) cell { return cell{Text(text), AllButText} }
func sheet(v Value) cell   { return cell{v, 1 << KindNull} }
func sqlite(v Value) cell  { return cell{v, TemporalKinds | NestedKinds | 1<<KindBoolean} }
func dec(digits string) Value {
	return Decimal([]byte(digits))
}

func json(text string) cell {
	v, err := ParseJSON([]byte(text))
	if err != nil {
		panic(err)
	}
	return cell{v, NotInJSON}
}

func limit(text string) *Limit {
	l := new(Limit)
	if err := l.UnmarshalText([]byte(text)); err != nil {
		panic(err)
	}
	return l
}

func bind(t *testing.T, rule Rule, a, b cell) *Rule {
	t.Helper()
	var columns [2]*Column
	for i, c := range []cell{a, b} {
		data := Data{Schema: &Schema{Columns: []Column{{Lacks: c.lacks}}}, Rows: [][]Value{{c.Value}}}
		opened, err := data.Source("").Open(t.Context(), Hints{})
		require.NoError(t, err)
		columns[i] = &opened.Schema().Columns[0]
	}
	return rule.Bind(columns[0], columns[1])
}

const noon = 1704110400 // 2024-01-01 12:00

func TestWhenTwoCellsAreEqual(t *testing.T) {
	tokyo := time.FixedZone("Tokyo", 9*3600)
	values := Rule{Values: true}
	for _, test := range []struct {
		rule Rule
		a, b cell
		want Outcome
	}{
		{a: typed(Null()), b: typed(Text("")), want: Differs},
		{a: typed(Text("1")), b: typed(Int(1)), want: Differs},
		{a: typed(Bool(true)), b: typed(Int(1)), want: Differs},
		{a: typed(Text("1.0")), b: typed(Text("1")), want: Differs},
		{a: typed(Text(" x")), b: typed(Text("x")), want: Differs},
		{a: typed(Float32(0.1)), b: typed(Float64(0.1)), want: Differs},
		{a: typed(dec("0.1")), b: typed(Float64(0.1)), want: Differs},
		{a: typed(Int(3)), b: typed(dec("3.00"))},
		{a: typed(Float64(3)), b: typed(dec("3.00"))},
		{a: typed(Float64(math.NaN())), b: typed(Float32(float32(math.NaN())))},
		{a: typed(Float64(math.Copysign(0, -1))), b: typed(Int(0))},
		{a: typed(Int(1<<53 + 1)), b: typed(Float64(1 << 53)), want: Differs},
		{a: typed(Duration(0, 5, 0)), b: typed(Duration(0, 0, 5e9))},
		{a: typed(Duration(0, 5, 0)), b: typed(Duration(0, 0, 5e6)), want: Differs},
		{a: typed(Duration(1, 0, 0)), b: typed(Duration(0, 30*86400, 0)), want: Differs},
		{a: typed(Timestamp(noon, 0)), b: typed(Instant(noon, 0)), want: Differs},
		{a: typed(Date(19723)), b: typed(Timestamp(19723*86400, 0)), want: Differs},
		{a: typed(List(Int(1), Int(2))), b: typed(List(Int(2), Int(1))), want: Differs},
		{a: typed(List()), b: typed(Null()), want: Differs},
		{a: typed(Struct(Text("a"), Int(1), Text("b"), Int(2))), b: typed(Struct(Text("b"), Float64(2), Text("a"), Int(1)))},
		{a: typed(Struct(Text("a"), Null())), b: typed(Struct()), want: Differs},
		{a: typed(Struct(Text("a"), Int(1))), b: typed(Map(Text("a"), Int(1))), want: Differs},
		{a: typed(Map(Text("1"), Int(1))), b: typed(Map(Int(1), Int(1))), want: Differs},

		{a: json(`"2024-01-01T13:00:00+01:00"`), b: typed(Instant(noon, 0))},
		{a: json(`"2024-01-01T12:00:00"`), b: sqlite(Text("2024-01-01 12:00:00")), want: Differs},
		{a: json(`"1"`), b: typed(Int(1)), want: Differs},
		{a: json(`"[1]"`), b: typed(List(Int(1))), want: Differs},
		{a: json(`0.1`), b: typed(Float32(0.1))},
		{a: json(`1.0`), b: json(`1`)},
		{a: json(`16777217`), b: typed(Float32(16777216)), want: Differs},
		{a: json(`{"a":null,"b":["2024-01-01"]}`), b: typed(Struct(Text("b"), List(Date(19723))))},
		{a: json(`{"1":2}`), b: typed(Map(Int(1), Int(2)))},
		{a: json(`"\ud800"`), b: json(`"\ud801"`), want: Differs},
		{a: json(`"\ud83d\ude00\u00e9\n"`), b: typed(Text("😀é\n"))},
		{a: sqlite(Int(1)), b: typed(Bool(true))},
		{a: sqlite(Int(2)), b: typed(Bool(true)), want: Differs},
		{a: sqlite(Int(1)), b: sqlite(Text("true")), want: Differs},
		{a: sqlite(Int(0)), b: csv("false")},
		{a: sqlite(Text("[1]")), b: json(`[1.0]`)},
		{a: sheet(Text("")), b: typed(Null())},

		{a: csv(""), b: typed(Null())},
		{a: csv(""), b: typed(Text(""))},
		{a: csv("1.0"), b: typed(Text("1")), want: Differs},
		{a: csv("007"), b: typed(Int(7)), want: Differs},
		{a: csv("1"), b: typed(Bool(true)), want: Differs},
		{a: csv("True"), b: typed(Bool(true))},
		{a: csv("0.1"), b: typed(Float16(0.1))},
		{a: csv("16777217.0"), b: typed(Float32(16777216)), want: Differs},
		{a: csv("1.2345679e+08"), b: typed(Float32(123456792))},
		{a: csv("9007199254740993"), b: typed(Float64(1 << 53)), want: Differs},
		{a: csv("1e-400"), b: typed(Float64(0)), want: Differs},
		{a: csv("-inf"), b: typed(Float64(math.Inf(-1)))},
		{a: csv("infinity"), b: typed(Instant(Infinity, 0))},
		{a: csv("2024-02-30"), b: typed(Date(19783)), want: Differs},
		{a: csv("2024-01-01 12:00:00.0000000001"), b: typed(Timestamp(noon, 0)), want: Differs},
		{a: csv("12:00:00+00"), b: typed(UTCTime(12 * time.Hour))},
		{a: csv("12:00:00"), b: typed(Duration(0, 12*3600, 0))},
		{a: csv("1 year 2 mons -3 days +04:05:06.5"), b: typed(Duration(14, -3*86400+4*3600+306, 5e8))},
		{a: csv("PT-0.5S"), b: typed(Duration(0, 0, -5e8))},
		{a: csv(`\x6100`), b: typed(Bytes([]byte("a\x00")))},
		{a: csv(`a\x00`), b: typed(Bytes([]byte("a\x00")))},
		{a: csv(`{"a": [0.1]}`), b: typed(Struct(Text("a"), List(Float32(0.1))))},
		{a: csv(`["1"]`), b: typed(List(Int(1))), want: Differs},
		{a: csv("1.0"), b: csv("1"), want: Differs},

		{values, csv(" a"), csv("a"), OtherSpaces},
		{values, csv("1.0"), csv("1e0"), OtherSpelling},
		{values, csv("NaN"), csv("nan"), OtherSpelling},
		{values, csv("t"), csv("TRUE"), OtherSpelling},
		{values, csv("2024-01-01 13:00:00+0100"), csv("2024-01-01T12:00:00.000 UTC"), OtherSpelling},
		{values, csv("2024-01-01"), typed(Timestamp(19723*86400, 0)), OtherSpelling},
		{values, typed(Text("1.10")), typed(Text("1.1")), OtherSpelling},
		{values, typed(Text("")), typed(Null()), Differs},
		{values, csv("a "), typed(Bytes([]byte("a"))), Differs},
		{values, csv("[1, 2]"), csv("[1,2.0]"), OtherSpelling},
		{Rule{Nulls: []string{""}}, typed(Text("")), typed(Null()), BothNull},
		{Rule{Nulls: []string{"NA"}}, csv("NA"), csv(""), BothNull},
		{Rule{Nulls: []string{"NA"}}, typed(Text("NA")), typed(Text("")), Differs},
		{Rule{Nulls: []string{"NaN"}}, typed(Float64(math.NaN())), typed(Null()), BothNull},
		{Rule{Nulls: []string{"-9"}, Absolute: limit("1")}, csv("-9"), csv("-8"), Differs},
		{Rule{Zone: tokyo}, typed(Timestamp(noon+9*3600, 0)), typed(Instant(noon, 0)), InZone},
		{Rule{Zone: tokyo}, csv("2024-01-01 21:00:00"), csv("2024-01-01T12:00:00Z"), InZone},
		{Rule{Zone: tokyo}, typed(Timestamp(noon+9*3600, 0)), typed(Timestamp(noon, 0)), Differs},
		{Rule{Absolute: limit("1e-4")}, typed(Float64(0.3783)), csv("0.3784"), WithinAbsolute},
		{Rule{Absolute: limit("1")}, typed(Text("1")), typed(Text("2")), Differs},
		{Rule{Absolute: limit("2")}, typed(Instant(noon, 0)), typed(Instant(noon+1, 0)), Differs},
		{Rule{Absolute: limit("2s")}, typed(Int(1)), typed(Int(2)), Differs},
		{Rule{Absolute: limit("2s")}, csv("2024-01-01 12:00:00"), csv("2024-01-01 12:00:02"), WithinAbsolute},
		{Rule{Absolute: limit("2s")}, typed(Instant(noon, 0)), typed(Instant(noon+2, 1)), Differs},
		{Rule{Nulls: []string{""}, Values: true}, typed(Text(" ")), typed(Null()), BothNull},
		{Rule{Nulls: []string{""}}, typed(Bytes([]byte{})), typed(Null()), Differs},
		{Rule{Nulls: []string{"-9"}}, csv("-9.0"), typed(Float64(-9)), Same},
		{a: json(`"-PT3600.5S"`), b: typed(Duration(0, -3600, -5e8))},
		{a: json(`"-PT3600S"`), b: typed(Duration(0, 3600, 0)), want: Differs},
		{Rule{Parts: map[string]*Rule{"a": {Parts: map[string]*Rule{"b": {Ignore: true}}}}}, json(`{"a.b":1}`), json(`{"a.b":2}`), Ignored},
		{Rule{Parts: map[string]*Rule{"a": {Ignore: true}}}, json(`{"a.b":1}`), json(`{"a.b":2}`), Differs},
		{Rule{IgnoreListOrder: true, Absolute: limit("1")}, json(`[9,10,11]`), json(`[12,11,10]`), OtherListOrder | WithinAbsolute},
		{Rule{IgnoreListOrder: true}, json(`[1,2,2]`), json(`[2,1,2]`), OtherListOrder},
		{Rule{IgnoreListOrder: true}, json(`[1,2,2]`), json(`[2,1,1]`), Differs},
		{Rule{IgnoreListOrder: true}, json(`[[1,2],[3]]`), json(`[[3],[2,1]]`), Differs},
		{Rule{IgnoreListOrder: true}, json(`[{"a":[1,2]}]`), json(`[{"a":[2,1]}]`), Differs},
		{Rule{Parts: map[string]*Rule{"id": {Ignore: true}}}, json(`{"id":1,"n":{"id":1}}`), json(`{"n":{"id":1}}`), Ignored},
		{Rule{Parts: map[string]*Rule{"id": {Ignore: true}}}, json(`{"n":{"id":1}}`), json(`{"n":{"id":2}}`), Differs},
	} {
		for _, pair := range [][2]cell{{test.a, test.b}, {test.b, test.a}} {
			a, b := pair[0], pair[1]
			rule := bind(t, test.rule, a, b)
			assert.Equal(t, test.want, rule.Compare(a.Value, b.Value), "%s against %s", a, b)
			if test.want.Agrees() && !rule.Tolerant() {
				assert.Equal(t, string(rule.AppendKey(nil, a.Value)), string(rule.AppendKey(nil, b.Value)), "the keys of %s and %s", a, b)
			}
		}
	}
}

func TestWalkGivesThePlaceInsideANestedValue(t *testing.T) {
	a, b := json(`[{"price":1,"n":2},{"price":3}]`), json(`[{"n":2,"price":1},{"price":4,"x":true}]`)
	var found []string
	bind(t, Rule{}, a, b).Walk(a.Value, b.Value, func(place string, x, y Value, _ Outcome) {
		found = append(found, place+" "+x.String()+" "+y.String())
	})
	assert.Equal(t, []string{"[1].price 3 4", "[1].x null true"}, found)
}

func TestEveryValueReadsBackFromItsTextAndItsEncoding(t *testing.T) {
	for _, v := range []Value{
		Bool(false), Int(math.MinInt64), Float64(1e300), Float64(-1e-7), Float32(0.1), Float64(1 << 62), dec("-1.50"),
		Date(-800000), Date(-Infinity), Time(24 * time.Hour), UTCTime(-time.Nanosecond), Timestamp(-1, 5), Instant(3e11, 0),
		Duration(-14, -5, 1), Duration(0, 0, 0), Bytes([]byte{0, 0xab}), List(Text("\"\n\x01"), Null()), Struct(Text("a"), List()),
	} {
		text := csv(v.String())
		assert.Equal(t, Same, bind(t, Rule{}, text, typed(v)).Compare(text.Value, v), v.String())
		decoded, rest := Decode(v.Append(nil))
		assert.True(t, decoded.Identical(v) && len(rest) == 0, v.String())
	}
}

func TestBadJSONIsRefused(t *testing.T) {
	for _, text := range []string{``, `[1,]`, `{"a":1,"a":2}`, `{"a" 1}`, `[01]`, `"\q1234"`, `"a`, `1 2`, `[1 2]`, `{,}`, `nul`} {
		_, err := ParseJSON([]byte(text))
		assert.Error(t, err, text)
	}
}
