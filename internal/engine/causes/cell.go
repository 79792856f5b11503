package causes

import (
	"bytes"
	"math"
	"strings"

	"github.com/boatparity/boatparity/internal/base/decimal"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// cell is a changed cell or, in a nested one, the first value in it that changed.
type cell struct {
	compare.Change
	row  *compare.Row
	rule *table.Rule
	// part is such as ".price". more holds the other changed values of that part.
	part string
	more []cell
	// old and new are as the sides have them, and x and y what they spell.
	old, new, x, y table.Value
	// a and b are x and y if those are finite numbers, and otherwise NaN.
	a, b float64
	// fitting holds the explanations that fit a cell of the sample.
	fitting []*explanation
}

// read sets c to a change. A nested cell is taken whole if several of its parts
// changed, or only the order in it.
func (c *cell) read(row *compare.Row, change compare.Change, changed table.Value) *cell {
	c.Change, c.row, c.rule, c.part, c.more = change, row, row.Rule(change.Column), "", nil
	old := row.Value(change.Column)
	c.set(old, changed)
	if !old.IsNested() && !changed.IsNested() || change.Private || isReordered(c) {
		return c
	}
	var parts []cell
	whole := false
	c.rule.Walk(old, changed, func(place string, x, y table.Value, outcome table.Outcome) {
		if !outcome.Agrees() {
			parts = append(parts, cell{Change: change, row: row, rule: c.rule, part: compare.PartAt(place)})
			parts[len(parts)-1].set(x, y)
			whole = whole || parts[0].part != parts[len(parts)-1].part
		}
	})
	if !whole && parts != nil {
		*c, c.more = parts[0], parts[1:]
	}
	return c
}

func (c *cell) set(old, changed table.Value) {
	c.old, c.new = old, changed
	if old.IsFloat() && changed.IsFloat() { // the usual change in a table with types
		c.x, c.y, c.a, c.b = old, changed, floatOf(old), floatOf(changed)
		return
	}
	if lacks := c.row.Lacks(c.Column); (lacks[0] & lacks[1]).Has(table.KindNumber) { // the usual change in CSV, in one parse
		c.a = spelledFloat(old)
		c.b = c.a
		if !math.IsNaN(c.a) && !old.Identical(changed) { // wouldShow gives one value twice
			c.b = spelledFloat(changed)
		}
		if !math.IsNaN(c.a + c.b) {
			c.x, c.y = table.Numeral(old.Data()), table.Numeral(changed.Data())
			return
		}
	}
	c.x, c.y = c.rule.Meet(old, changed)
	c.a, c.b = floatOf(c.x), floatOf(c.y)
}

// maxExact is the size below which a float64 holds every whole number.
const maxExact = 1 << 53

// floatOf returns NaN for all but a finite number. So it does for an integer that a
// float64 cannot hold, since arithmetic on that would find patterns that are not there.
func floatOf(v table.Value) float64 {
	if v.Kind() != table.KindNumber {
		return math.NaN()
	}
	x := v.Float()
	if math.IsInf(x, 0) || math.Abs(x) >= maxExact && !v.IsFloat() && !strings.ContainsAny(v.String(), ".eE") {
		return math.NaN()
	}
	return x
}

func spelledFloat(v table.Value) float64 {
	var number decimal.Number
	if v.Form() != table.FormText || !number.Parse(v.Data()) || number.ZeroPadded() {
		return math.NaN()
	}
	if x, ok := number.Float(); ok && math.Abs(x) < maxExact {
		return x
	}
	return floatOf(table.Numeral(v.Data()))
}

// isNumbers reports whether both values are finite numbers.
func (c *cell) isNumbers() bool { return !math.IsNaN(c.a) && !math.IsNaN(c.b) }

// isShortText reports whether both values are numerals of so few digits that a and b
// are equal only if they are.
func (c *cell) isShortText() bool {
	const digits = 15
	isShort := func(v table.Value) bool {
		return v.Form() == table.FormNumeral && len(v.Data()) <= digits && !bytes.ContainsAny(v.Data(), "eE")
	}
	return isShort(c.x) && isShort(c.y)
}

// cutOff returns the end of the old text, if the new one is the rest and is not empty.
func (c *cell) cutOff() []byte {
	if end, found := bytes.CutPrefix(c.old.Data(), c.new.Data()); found && c.old.Kind() == table.KindText && c.new.Kind() == table.KindText && !c.new.IsEmpty() {
		return end
	}
	return nil
}

// anyValueAt reports whether a value passes a test, or one within it at a part such
// as ".size.width".
func anyValueAt(v table.Value, part string, test func(table.Value) bool) bool {
	switch {
	case part == "" && test(v):
		return true
	case v.Form() == table.FormList:
		for element := range v.Elements() {
			if anyValueAt(element, part, test) {
				return true
			}
		}
	case v.IsNested() && part != "":
		for key, member := range v.Members() {
			if rest, found := strings.CutPrefix(part, "."+key.String()); found && anyValueAt(member, rest, test) {
				return true
			}
		}
	}
	return false
}
