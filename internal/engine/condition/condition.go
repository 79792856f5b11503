// Package condition parses, prints and evaluates conditions on a row, such as
// "region = 'east' and qty > 0", and the rules of --accept that hold them.
//
// The spelling is SQL's, and so is the meaning of null: it meets no comparison.
// Whatever is printed parses back to the same condition.
package condition

import (
	"bytes"
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/decimal"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Condition holds for a row that passes all its tests.
type Condition []Test

// Test compares one column with constants.
type Test struct {
	Column   string
	Operator Operator
	Values   []Constant
}

// Operator is spelled as in SQL.
type Operator string

// The operators. The first two take a list of values, and the last two none.
const (
	In        Operator = "in"
	NotIn     Operator = "not in"
	Equal     Operator = "="
	NotEqual  Operator = "<>"
	Less      Operator = "<"
	AtMost    Operator = "<="
	Greater   Operator = ">"
	AtLeast   Operator = ">="
	IsNull    Operator = "is null"
	IsNotNull Operator = "is not null"
)

// Constant is a number, a boolean, or a text in quotes, which may spell a date or time.
type Constant struct {
	text   string
	quoted bool
	// value is what the text spells, and number its nearest float64, if it has one.
	value  table.Value
	number float64
}

// ConstantOf returns the constant that equals a value, which must be neither null nor nested.
func ConstantOf(v table.Value) Constant {
	finite := v.Kind() == table.KindNumber && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0)
	return newConstant(v.String(), !finite && v.Kind() != table.KindBoolean)
}

func newConstant(text string, quoted bool) Constant {
	c := Constant{text: text, quoted: quoted, value: table.Guess(table.Text(text), 1<<table.KindNumber|1<<table.KindBoolean|table.TemporalKinds)}
	if c.value.Kind() == table.KindNumber {
		c.number = c.value.Float()
	}
	return c
}

func (c Constant) String() string {
	if c.quoted {
		return quote(c.text, "'")
	}
	return c.text
}

func quote(text, mark string) string { return mark + strings.ReplaceAll(text, mark, mark+mark) + mark }

// reserved holds words that SQL takes for a name only in quotes, and that columns are often called.
var reserved = strings.Fields("all as asc by case check column default desc end from group index limit offset on order primary select table to unique user values when")

// QuoteName puts a column's name in double quotes, unless it is a plain word. In SQL
// a word has no dot.
func QuoteName(name string) string {
	if name != "" && wordPattern.FindString(name) == name && !strings.Contains(name, ".") && !slices.Contains(slices.Concat(keywords, reserved), strings.ToLower(name)) {
		return name
	}
	return quote(name, `"`)
}

func (t Test) String() string {
	values := make([]string, len(t.Values))
	for i, value := range t.Values {
		values[i] = value.String()
	}
	text, list := QuoteName(t.Column)+" "+string(t.Operator), strings.Join(values, ", ")
	switch t.Operator {
	case IsNull, IsNotNull:
		return text
	case In, NotIn:
		return text + " (" + list + ")"
	default:
		return text + " " + list
	}
}

func (c Condition) String() string {
	tests := make([]string, len(c))
	for i, test := range c {
		tests[i] = test.String()
	}
	return strings.Join(tests, " and ")
}

// IsNullIn reports whether a cell is null. In a format that lacks null, as CSV
// does, an empty cell is.
func IsNullIn(cell table.Value, lacks table.Kinds) bool {
	return cell.IsNull() || lacks.Has(table.KindNull) && cell.IsEmpty()
}

// Holds reports whether a cell passes the test. lacks is its column's
// [table.Column.Lacks]. A cell that cannot be compared with a constant, such as a
// word with a number, passes no test of it.
func (t *Test) Holds(cell table.Value, lacks table.Kinds) bool {
	if null := IsNullIn(cell, lacks); null || len(t.Values) == 0 {
		return null && t.Operator == IsNull || !null && t.Operator == IsNotNull
	}
	negated := t.Operator == NotIn || t.Operator == NotEqual
	if negated || t.Operator == In || t.Operator == Equal {
		for i := range t.Values {
			order, ok := t.Values[i].order(cell, lacks, false)
			if ok && order == 0 || negated && !ok {
				return !negated
			}
		}
		return negated
	}
	order, ok := t.Values[0].order(cell, lacks, true)
	switch {
	case !ok:
		return false
	case order == 0:
		return t.Operator == AtMost || t.Operator == AtLeast
	}
	return (order < 0) == (t.Operator == Less || t.Operator == AtMost)
}

// order compares a cell with the constant. ranking says that more than equality
// is asked for.
func (c *Constant) order(cell table.Value, lacks table.Kinds, ranking bool) (order int, ok bool) {
	kind := c.value.Kind()
	if cell.Kind() == table.KindText {
		// Text equals only the same characters: '007' and '7.0' are not '7'. But where
		// the format lacks them, times compare as times, and '10' is not below '9', but '09' is below 10.
		spells := lacks.Has(kind) && (!c.quoted || table.TemporalKinds.Has(kind) || ranking && kind == table.KindNumber)
		if !spells {
			return bytes.Compare(cell.Data(), []byte(c.text)), c.quoted
		}
		var number decimal.Number
		if kind == table.KindNumber && number.Parse(cell.Data()) && (ranking || !number.ZeroPadded()) { // the usual case, in one parse
			if x, ok := number.Float(); ok && (x != c.number || number.ZeroPadded()) && !math.IsNaN(c.number) {
				return cmp.Compare(x, c.number), true
			}
		}
		cell = table.Guess(cell, 1<<kind|table.TemporalKinds)
	}
	switch {
	case cell.Kind() == table.KindNumber && kind == table.KindNumber:
		return c.orderNumber(cell, ranking)
	case cell.Form() == table.FormInt && kind == table.KindBoolean && lacks.Has(table.KindBoolean),
		cell.Kind() == table.KindBoolean && kind == table.KindBoolean:
		return cmp.Compare(cell.Int(), c.value.Int()), true
	case cell.Kind() == table.KindBytes:
		return strings.Compare(cell.String(), c.text), c.quoted
	}
	return OrderTimes(cell, c.value)
}

func (c *Constant) orderNumber(cell table.Value, ranking bool) (order int, ok bool) {
	x := cell.Float()
	narrow := cell.IsFloat() && cell.Form() != table.FormFloat64
	switch {
	case math.IsNaN(x) || math.IsNaN(c.number):
		return cmp.Compare(x, c.number), !ranking
	case x != c.number && !narrow:
		return cmp.Compare(x, c.number), true
	case string(cell.Data()) == c.text || new(table.Rule).Compare(cell, c.value) == table.Same:
		return 0, true
	case cell.IsFloat() && x != c.number:
		return cmp.Compare(x, c.number), true
	}
	// They differ in digits that a float64 does not hold.
	digits := string(cell.Digits(nil))
	precision := uint(64 + 4*max(len(digits), len(c.text)))
	a, _, errA := big.ParseFloat(digits, 10, precision, big.ToNearestEven)
	b, _, errB := big.ParseFloat(c.text, 10, precision, big.ToNearestEven)
	if errA != nil || errB != nil {
		return 0, false
	}
	return a.Cmp(b), true
}

// OrderTimes compares two dates or timestamps, or two times or durations. A date
// counts as its midnight, and a missing zone as UTC.
func OrderTimes(a, b table.Value) (order int, ok bool) {
	const moments, lengths table.Kinds = 1<<table.KindDate | 1<<table.KindTimestamp, 1<<table.KindTime | 1<<table.KindDuration
	if both := table.Kinds(1<<a.Kind() | 1<<b.Kind()); both&^moments != 0 && both&^lengths != 0 {
		return 0, false
	}
	secondsA, nanosA := a.Seconds()
	secondsB, nanosB := b.Seconds()
	return cmp.Or(cmp.Compare(secondsA, secondsB), cmp.Compare(nanosA, nanosB)), a.Months() == b.Months()
}
