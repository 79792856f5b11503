package causes

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// feature is a column of the sample, with a number in place of each value.
type feature struct {
	column int
	name   string
	// values holds the distinct values from 1, in order if the feature is ordered. 0
	// stands for null, and the last for all values that a condition cannot hold.
	values  []featureValue
	ordered bool
	// ranks has each row's position in values.
	ranks []int32
}

type featureValue struct {
	table.Value
	number float64
	// isCounterexample is true if a counterexample has the value.
	isCounterexample bool
}

func (x featureValue) compare(y featureValue) int {
	if order, ok := condition.OrderTimes(x.Value, y.Value); ok {
		return order
	}
	return cmp.Or(cmp.Compare(x.Kind(), y.Kind()), cmp.Compare(x.number, y.number))
}

// rank fills in a feature, of which only the column is set, from some rows of a side.
func (f *feature) rank(rows []sampled, side int) {
	column := f.column
	f.name, f.ranks = rows[0].Columns()[column].Names[side], make([]int32, len(rows))
	const null, unusable = -1, -2
	var values []featureValue
	ids, kinds := map[string]int32{}, table.Kinds(0)
	var text []byte
	for i, row := range rows {
		v, lacks := row.Value(column), row.Lacks(column)[side]
		f.ranks[i] = null
		if condition.IsNullIn(v, lacks) {
			continue
		}
		f.ranks[i] = unusable
		if v.IsNested() || len(v.Data()) > maxShown || row.IsPrivate(column) {
			continue
		}
		text = v.Append(text[:0])
		id, known := ids[string(text)]
		if !known {
			value := featureValue{Value: table.Guess(v, lacks&(1<<table.KindNumber|table.TemporalKinds))}
			if value.Kind() == table.KindNumber {
				value.number = value.Float()
			}
			if value.Kind() == table.KindText && (!utf8.Valid(v.Data()) || bytes.ContainsFunc(v.Data(), unicode.IsControl)) {
				continue // it would not survive being printed and pasted
			}
			id, values, kinds = int32(len(values)), append(values, value), kinds|1<<value.Kind()
			ids[string(text)] = id
		}
		f.ranks[i], values[id].isCounterexample = id, values[id].isCounterexample || row.isCounterexample
	}
	const moments = 1<<table.KindDate | 1<<table.KindTimestamp
	f.ordered = kinds == 1<<table.KindNumber || kinds&^moments == 0 || kinds == 1<<table.KindTime || kinds == 1<<table.KindDuration
	rankOf := f.sort(values)
	for i, id := range f.ranks {
		switch id {
		case null:
			f.ranks[i] = 0
		case unusable:
			f.ranks[i] = int32(len(f.values) - 1)
		default:
			f.ranks[i] = rankOf[id]
		}
	}
}

// sort fills in f.values, and returns where each value went. Values that are equal, as
// 1 and 1.0 are, share a place.
func (f *feature) sort(values []featureValue) (rankOf []int32) {
	order := func(x, y *featureValue) int {
		switch { // the usual cases first
		case x.Form() != y.Form():
		case x.number < y.number || x.number > y.number:
			return cmp.Compare(x.number, y.number)
		case x.Form() == table.FormText:
			return bytes.Compare(x.Data(), y.Data())
		}
		if order := x.compare(*y); order != 0 || isTime(x.Value) || x.Kind() == table.KindNumber && !(math.Abs(x.number) >= maxExact) {
			return order
		}
		return strings.Compare(x.String(), y.String())
	}
	ids := make([]int32, len(values))
	for i := range ids {
		ids[i] = int32(i)
	}
	slices.SortFunc(ids, func(i, j int32) int { return cmp.Or(order(&values[i], &values[j]), cmp.Compare(i, j)) })
	f.values, rankOf = append(make([]featureValue, 0, len(values)+2), featureValue{}), make([]int32, len(values))
	for n, id := range ids {
		if n == 0 || order(&values[ids[n-1]], &values[id]) != 0 {
			f.values = append(f.values, values[id])
		}
		rankOf[id] = int32(len(f.values) - 1)
	}
	f.values = append(f.values, featureValue{})
	return rankOf
}

// bound returns the test for a bound between two values, of which the first is inside.
// It takes the roundest number or day between them, as a person would have. Next to a
// counterexample, the rows are all known, so the bound is that.
func bound(inside, outside featureValue) (condition.Operator, table.Value) {
	closed, open := condition.AtLeast, condition.Greater
	if inside.compare(outside) < 0 {
		closed, open = condition.AtMost, condition.Less
	}
	low, high := min(inside.number, outside.number), max(inside.number, outside.number)
	switch {
	case inside.isCounterexample:
	case outside.isCounterexample:
		return open, outside.Value
	case inside.Kind() == table.KindNumber && low < high && max(-low, high) < maxExact:
		x := roundest(low, high)
		digits, _ := digitsOf(x, 0)
		insideDigits, _ := digitsOf(inside.number, inside.Form())
		if x == outside.number && (digits < insideDigits || x == 0) {
			return open, outside.Value
		}
		if x != inside.number && x != outside.number {
			return open, table.Float64(x)
		}
	case inside.Kind() == table.KindTimestamp && !inside.IsEndless() && !outside.IsEndless():
		a, _ := inside.Seconds()
		b, _ := outside.Seconds()
		const secondsPerDay = 24 * 60 * 60
		if midnight := max(a, b) / secondsPerDay; midnight*secondsPerDay > min(a, b) && midnight > 0 {
			return map[bool]condition.Operator{true: condition.AtLeast, false: condition.Less}[a > b], table.Date(midnight)
		}
	}
	return closed, inside.Value
}
