package model

import (
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// formsByType gives the form of a typed column that has no value to tell by.
var formsByType = map[string]table.Form{
	"": table.FormText, "text": table.FormText, "int": table.FormInt, "uint": table.FormInt, "float": table.FormFloat64, "decimal": table.FormDecimal,
}

// learn describes a column by its values in the real rows.
func (c *Column) learn(values []table.Value) {
	c.seen, c.folded = map[string]bool{}, map[string]string{}
	c.form = formsByType[strings.TrimRight(c.declared.Type, "0123456789(,)")]
	longest := 0
	for _, v := range values {
		switch text := v.String(); {
		case v.IsEmpty() && !slices.ContainsFunc(c.Blanks, v.Identical):
			c.Blanks = append(c.Blanks, v)
		case !v.IsEmpty() && !c.seen[text]:
			c.Seen, c.seen[text] = append(c.Seen, v), true
			c.folded[strings.ToLower(text)] = text
			if len(text) > longest { // where integers and floats are mixed, this is a float
				longest, c.form = len(text), v.Form()
			}
		}
	}
	c.learnKind()
	c.Unique = len(values) > 1 && len(c.Seen) == len(values)
	c.Sorted = len(c.Seen) > 2 && c.Kind != Other && c.Blanks == nil && slices.IsSortedFunc(values, c.Compare)
	c.Low, c.High = math.Inf(1), math.Inf(-1)
	for _, v := range slices.Concat(c.Seen, c.Blanks) {
		c.has |= c.EdgesOf(v, c.has)
		if x, ok := c.Position(v); ok {
			c.Low, c.High = min(c.Low, x), max(c.High, x)
		}
	}
	if c.Low > c.High {
		c.Low, c.High = 1, 100
	}
	c.learnParts()
}

func (c *Column) learnKind() {
	kind := c.form.Kind()
	switch {
	case kind == table.KindBoolean:
		c.Seen = []table.Value{table.Bool(false), table.Bool(true)}
	case kind == table.KindNull || kind > table.KindDuration:
	case c.learnLayout() || c.learnEpoch():
		c.Kind = Moment
	case kind == table.KindNumber || (kind == table.KindText || c.IsDuration()) && c.mostly(c.isNumeral):
		c.Kind = Number
		c.learnDecimals()
	case kind == table.KindText:
		c.Kind = Text
	}
}

// mostly reports whether nearly all the values pass a test. A column of numbers
// may also have a word for a missing one.
func (c *Column) mostly(test func(text string) bool) bool {
	allowed := min(len(c.Seen)/4, 1+len(c.Seen)/20)
	for _, v := range c.Seen {
		if !test(v.String()) {
			allowed--
		}
		if allowed < 0 {
			return false
		}
	}
	return len(c.Seen) > 0
}

func (c *Column) isNumeral(text string) bool {
	return numeral.MatchString(strings.Replace(c.bare(text), ",", ".", 1))
}

func (c *Column) learnDecimals() {
	const most = 6
	fewest := math.MaxInt
	for _, v := range c.Seen {
		if text := v.String(); c.isNumeral(text) {
			c.comma = c.comma || strings.Contains(text, ",")
			_, fraction, _ := strings.Cut(c.bare(text), ".")
			c.decimals, fewest = max(c.decimals, len(fraction)), min(fewest, len(fraction))
		}
	}
	c.fixed = fewest == c.decimals
	if table.FormFloat16 <= c.form && c.form <= table.FormFloat64 {
		c.decimals, c.fixed = max(c.decimals, 1), false
	}
	if !c.fixed {
		c.decimals = min(c.decimals, most)
	}
	c.Step = math.Pow10(-c.decimals)
}

// learnParts describes what is inside lists and structs. The one part of a list
// has the list's own name.
func (c *Column) learnParts() {
	var names []string
	values := map[string][]table.Value{}
	add := func(name string, v table.Value) {
		if values[name] == nil {
			names = append(names, name)
		}
		values[name] = append(values[name], v)
	}
	for _, v := range c.Seen {
		switch v.Form() {
		case table.FormList:
			for element := range v.Elements() {
				add(c.Name, element)
			}
		case table.FormStruct:
			for name, member := range v.Members() {
				add(name.String(), member)
			}
		default:
		}
	}
	for _, name := range names {
		part := &Column{Name: name, Table: c.Table, Index: -1}
		part.learn(values[name])
		c.Parts = append(c.Parts, part)
	}
}
