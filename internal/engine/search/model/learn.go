package model

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// layouts are the spellings of a moment that are recognized in text.
var layouts = func() (all []string) {
	dates := []string{time.DateOnly, "2006/01/02", "01/02/2006", "02/01/2006", "1/2/2006", "2/1/2006", "02.01.2006", "02-01-2006", "02-Jan-2006", "2 Jan 2006", "Jan 2, 2006"}
	for _, date := range dates {
		all = append(all, date, date+" 15:04:05", date+" 15:04")
	}
	for _, clock := range []string{"15:04:05", "15:04:05.000", "15:04:05.000000", "15:04:05.999999999", "15:04"} {
		for _, zone := range []string{"", "Z07:00", "-07:00", "-0700", "-07"} {
			all = append(all, time.DateOnly+"T"+clock+zone, time.DateOnly+" "+clock+zone, clock+zone)
		}
	}
	return append(all, "2006-01", "20060102", "02/Jan/2006:15:04:05 -0700")
}()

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
	case kind == table.KindNull || kind >= table.KindDuration:
	case c.learnLayout():
		c.Kind = Moment
	case kind == table.KindNumber || kind == table.KindText && c.mostly(c.isNumeral):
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
	return numeral.MatchString(strings.Replace(text, ",", ".", 1))
}

func (c *Column) learnLayout() bool {
	if !c.mostly(func(text string) bool { return len(text) > 4 && strings.ContainsAny(text[:5], "0123456789") }) {
		return false
	}
	for _, layout := range layouts {
		var example time.Time
		fits := c.mostly(func(text string) bool {
			t, err := time.Parse(layout, text)
			if err != nil || t.Format(layout) != text || layout == "20060102" && (t.Year() < 1900 || t.Year() > 2100) {
				return false
			}
			example = t
			return true
		})
		if !fits {
			continue
		}
		_, offset := example.Zone()
		c.layout, c.zone, c.Step = layout, time.FixedZone("", offset), Day
		if strings.Contains(layout, ":05") {
			c.Step = 1
		} else if strings.Contains(layout, ":04") {
			c.Step = 60
		}
		return true
	}
	return false
}

func (c *Column) learnDecimals() {
	const most = 6
	fewest := math.MaxInt
	for _, v := range c.Seen {
		if text := v.String(); c.isNumeral(text) {
			c.comma = c.comma || strings.Contains(text, ",")
			_, fraction, _ := strings.Cut(c.withPoint(text), ".")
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

// learnMoments finds what ties each moment to the rest of its row.
func (t *Table) learnMoments() {
	moments := slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return c.Kind != Moment })
	for i, c := range moments {
		c.OnFileDay = t.Dated && c.HasDate() && !slices.ContainsFunc(t.Real, c.IsOffItsDay)
		for _, earlier := range moments[:i] {
			c.NotBefore = earlier
			if c.HasDate() == earlier.HasDate() && !slices.ContainsFunc(t.Real, c.IsTooEarly) {
				break
			}
			c.NotBefore = nil
		}
	}
}

// IsOffItsDay reports whether the row's value is on another day than its file.
func (c *Column) IsOffItsDay(r Record) bool {
	t, err := time.Parse(c.layout, r.Values[c.Index].String())
	return err == nil && r.File.Day != nil && t.Format(time.DateOnly) != r.File.Day.String()
}

// OnItsDay returns the row's value, moved to the same time on the day of its file.
func (c *Column) OnItsDay(r Record) table.Value {
	t, _ := time.Parse(c.layout, r.Values[c.Index].String())
	year, month, day := r.File.Day.Time().Date()
	v, _ := c.Parse(time.Date(year, month, day, t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), t.Location()).Format(c.layout))
	return v
}

// IsTooEarly reports whether the row's value comes before that of [Column.NotBefore].
func (c *Column) IsTooEarly(r Record) bool {
	if c.NotBefore == nil {
		return false
	}
	x, okX := c.Position(r.Values[c.Index])
	y, okY := c.NotBefore.Position(r.Values[c.NotBefore.Index])
	return okX && okY && x+c.Step <= y
}
