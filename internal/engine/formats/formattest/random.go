package formattest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// Type is a type of column, and how to make its values.
type Type struct {
	// Name is a [table.Column.Type].
	Name string
	// Random returns a value that is not null. It favours those that are easily confused.
	Random func(*rand.Rand) table.Value
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func text(r *rand.Rand) table.Value {
	return table.Text(oneOf(r, "", " ", "a", "A", "a ", "1", "1.0", "01", "true", "TRUE", "null", "2024-02-29", "[]",
		"a,b", "a\tb", "\"a\"", "a\nb", "a\r\nb", `a\nb`, "é", "e\u0301", "東京", "#", "-- a --"))
}

func integer(r *rand.Rand) table.Value {
	return table.Int(oneOf(r, 0, 1, -1, 1<<53, 1<<53+1, math.MaxInt64, math.MinInt64, r.Int64N(1000)))
}

func float(r *rand.Rand) table.Value {
	return table.Float64(oneOf(r, 0, 1, 0.1, math.Nextafter(0.1, 1), 1<<53, 1e300, 5e-324, r.NormFloat64()))
}

// micros returns up to a day in whole microseconds, as nanoseconds.
func micros(r *rand.Rand) int64 { return 1000 * oneOf(r, 0, 1, 5e3, 5e6, r.Int64N(86400e6)) }

func seconds(r *rand.Rand) int64 { return oneOf[int64](r, 0, -86400, 1709164800) }

func orNull(r *rand.Rand, random func(*rand.Rand) table.Value) table.Value {
	if r.IntN(6) == 0 {
		return table.Null()
	}
	return random(r)
}

// Types has a type for each form that a column can declare. The first is text.
var Types = []Type{
	{"text", text},
	{"int64", integer},
	{"float64", float},
	{"float64", func(r *rand.Rand) table.Value { return table.Float64(oneOf(r, math.NaN(), math.Inf(1), math.Inf(-1))) }},
	{"float32", func(r *rand.Rand) table.Value { return table.Float32(oneOf(r, 0, 0.1, 1<<24, r.Float32())) }},
	{"float16", func(r *rand.Rand) table.Value { return table.Float16(oneOf(r, 0, 0.1, 2048, r.Float64())) }},
	{"decimal(22,2)", func(r *rand.Rand) table.Value {
		return table.Decimal(fmt.Appendf(nil, "%s.%02d", oneOf(r, "0", "19", "-3", "12345678901234567890"), r.IntN(100)))
	}},
	{"boolean", func(r *rand.Rand) table.Value { return table.Bool(r.IntN(2) == 0) }},
	{"bytes", func(r *rand.Rand) table.Value { return table.Bytes([]byte(oneOf(r, "", "a", "\x00", "\xff", "\xfe"))) }},
	{"date", func(r *rand.Rand) table.Value { return table.Date(oneOf(r, 0, -1, 19782, r.Int64N(30000))) }},
	{"time(us)", func(r *rand.Rand) table.Value { return table.Time(time.Duration(micros(r))) }},
	{"timetz(us)", func(r *rand.Rand) table.Value { return table.UTCTime(time.Duration(micros(r))) }},
	{"timestamp(us)", func(r *rand.Rand) table.Value { return table.Timestamp(seconds(r), micros(r)) }},
	{"timestamptz(us)", func(r *rand.Rand) table.Value { return table.Instant(seconds(r), micros(r)) }},
	{"duration(us)", func(r *rand.Rand) table.Value { return table.Duration(0, seconds(r), micros(r)) }},
	{"list<int64>", func(r *rand.Rand) table.Value {
		return table.List([]table.Value{orNull(r, integer), orNull(r, integer)}[:r.IntN(3)]...)
	}},
	{"struct<a: text, b: list<float64>>", func(r *rand.Rand) table.Value {
		return table.Struct(table.Text("a"), orNull(r, text), table.Text("b"), table.List(float(r)))
	}},
	{"map<text, int64>", func(r *rand.Rand) table.Value {
		return table.Map([]table.Value{table.Text("a"), integer(r), table.Text("b"), integer(r)}[:2*r.IntN(3)]...)
	}},
}

// RandomTable returns a small table whose columns, c1, c2 and so on, have some of
// the types. It also returns a copy in which one cell has another value. The change
// is never one between null and an empty text or bytes, which CSV cannot show.
func RandomTable(r *rand.Rand, types []Type) (data, changed table.Data) {
	chosen := make([]Type, 1+r.IntN(5))
	for i := range chosen {
		chosen[i] = oneOf(r, types...)
	}
	data = tableOf(r, chosen, 1+r.IntN(12))
	row, column := r.IntN(len(data.Rows)), r.IntN(len(chosen))
	isEmpty := func(v table.Value) bool { return v.IsEmpty() || v.Identical(table.Bytes(nil)) }
	before := data.Rows[row][column]
	after := before
	for after.Identical(before) || isEmpty(before) && isEmpty(after) {
		after = orNull(r, chosen[column].Random)
	}
	changed = data
	changed.Rows = slices.Clone(data.Rows)
	changed.Rows[row] = slices.Clone(data.Rows[row])
	changed.Rows[row][column] = after
	return data, changed
}

func tableOf(r *rand.Rand, types []Type, rows int) table.Data {
	data := table.Data{Name: "random", Schema: new(table.Schema), Rows: make([][]table.Value, rows)}
	for i, columnType := range types {
		data.Schema.Columns = append(data.Schema.Columns, table.Column{Name: fmt.Sprint("c", i+1), Type: columnType.Name})
		for row := range data.Rows {
			data.Rows[row] = append(data.Rows[row], orNull(r, columnType.Random))
		}
	}
	return data
}
