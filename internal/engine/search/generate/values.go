package generate

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// allowed returns the value that a text spells, if the column's type and its rules
// allow it.
func allowed(c *model.Column, text string) (table.Value, bool) {
	v, ok := c.Parse(text)
	return v, ok && text != "" && c.Allows(v)
}

func (d *draft) orPlausible(c *model.Column, text string) table.Value {
	if v, ok := allowed(c, text); ok {
		return v
	}
	return d.plausible(c)
}

// plausible draws a value such as the real rows have.
func (d *draft) plausible(c *model.Column) table.Value {
	switch {
	case c.Blanks != nil && (c.Seen == nil && c.Rule.Values == nil || d.chance(0.2)):
		return model.Pick(d.r, c.Blanks...)
	case c.Parent != nil && len(d.rows[c.Parent.Table]) > 0:
		key := model.Pick(d.r, d.rows[c.Parent.Table]...).Values[c.Parent.Index]
		if v, ok := c.Parse(key.String()); ok && !key.IsEmpty() {
			return v
		}
		return d.real(c)
	case c.Rule.Values != nil && (!d.opening || c.Seen == nil):
		return model.Pick(d.r, c.Rule.Values...)
	}
	if v, ok := d.fromNamesake(c); ok && (c.Seen == nil || d.chance(0.5)) {
		return v
	}
	for range tries {
		if v, ok := allowed(c, d.spellPlausible(c)); ok {
			return v
		}
	}
	return d.real(c)
}

// fromNamesake draws a label from a column of the same name in another table, with
// which the job may join it.
func (d *draft) fromNamesake(c *model.Column) (table.Value, bool) {
	for _, t := range d.tables {
		other := t.Column(c.Name)
		if other == nil || t == c.Table || len(d.rows[t]) == 0 || c.Seen != nil && (d.opening || c.Unique || !isLabel(c) || other.Kind != c.Kind || other.Step != c.Step || c.Kind == model.Moment) {
			continue
		}
		if v := model.Pick(d.r, d.rows[t]...).Values[other.Index]; !v.IsEmpty() {
			return allowed(c, v.String())
		}
	}
	return table.Null(), false
}

// real returns the value of a real row.
func (d *draft) real(c *model.Column) table.Value {
	if c.Seen == nil {
		return c.Blank()
	}
	return model.Pick(d.r, c.Seen...)
}

// spellPlausible returns "" where only a real value will do.
func (d *draft) spellPlausible(c *model.Column) string {
	x, placed := c.Position(d.real(c))
	switch {
	case c.Seen == nil && c.Kind == model.Text:
		return model.Pick(d.r, "1", "2", "3", "a", "b")
	case c.Kind == model.Moment && placed && !d.opening:
		d.moments = append(d.moments, d.moment(c, x))
		return c.Spell(d.moments[len(d.moments)-1])
	case c.Kind != model.Number, placed && (d.opening || c.IsIdentifier() || c.IsCategory() && d.chance(0.6)):
		return ""
	}
	low, high := c.Low, c.High
	anywhere := low + (high-low)*d.r.Float64()
	round := c.Step * model.Pick(d.r, 5.0, 10, 25, 50, 100, 1000)
	x = model.Pick(d.r, x, x, anywhere, anywhere, anywhere, math.Round(anywhere/round)*round, math.Round(anywhere/round)*round, d.number(c))
	if d.amounts != nil && d.chance(0.2) {
		x = model.Pick(d.r, d.amounts...) + c.Step*model.Pick(d.r, 0.0, 0, 1, -1)
	}
	if x < low || x > high {
		x = anywhere
	}
	x, _ = c.Position(table.Text(c.Spell(x)))
	d.amounts = append(d.amounts, x)
	return c.Spell(x)
}

// moment draws a moment at or near one that the draft already has. One of another
// period, as a date of birth is, comes whole years from it.
func (d *draft) moment(c *model.Column, seen float64) float64 {
	const year = 365.25 * model.Day
	if d.window != nil && c.HasDate() && d.chance(0.4) { // such as a price that changes within the window
		return float64(model.Pick(d.r, d.window.Days()...).Time().Unix()) + math.Mod(seen, model.Day)
	}
	if d.moments == nil || d.chance(0.15) {
		return model.Pick(d.r, seen, seen, d.snap(c, c.Low+(c.High-c.Low)*d.r.Float64()))
	}
	x := model.Pick(d.r, d.moments...)
	if years := int(math.Round((seen - x) / year)); math.Abs(seen-x) > 2*year {
		x = float64(model.Time(x).AddDate(years, 0, 0).Unix())
	}
	return d.snap(c, d.around(c, x))
}

// snap rounds down to a whole step, so that one column's fractions of a second do not spread to another.
func (d *draft) snap(c *model.Column, x float64) float64 { return math.Floor(x/c.Step) * c.Step }

// around returns a moment that is x, or a telling distance from it.
func (d *draft) around(c *model.Column, x float64) float64 {
	sign := model.Pick(d.r, 1, 1, -1)
	switch d.r.IntN(10) {
	case 0, 1, 2:
		return x
	case 3:
		return float64(model.Time(x).AddDate(0, sign*model.Pick(d.r, 1, 1, 3, 12), model.Pick(d.r, 0, 0, -1, 1)).Unix())
	case 4: // another time of that day
		return math.Floor(x/model.Day)*model.Day + float64(d.r.IntN(model.Day))
	}
	return x + float64(sign)*d.stride(c) + c.Step*model.Pick(d.r, 0.0, 0, 0, 1, -1)
}

// stride draws a length of time: a few units, or as many as a program names.
func (d *draft) stride(c *model.Column) float64 {
	const longest = 800 * model.Day
	unit := max(c.Step, model.Pick(d.r, 1.0, 1, 60, 60, 3600, 3600, 3600, model.Day, model.Day))
	named := math.Round(d.constants[c]().numbers.draw(d.r).position)
	if named > 0 && named*unit < longest && d.chance(0.5) {
		return named * unit
	}
	return unit * model.Pick(d.r, 1.0, 1, 1, 2, 3, 7, float64(1+d.r.IntN(40)))
}

// number draws a number that a program names, or one beside it. The program may
// count in other units than the column, such as euros for cents.
func (d *draft) number(c *model.Column) float64 {
	x := d.constants[c]().numbers.draw(d.r).position
	if c.IsDuration() { // it counts seconds
		x *= model.Pick(d.r, 1.0, 60, 60, 3600, model.Day)
	} else if d.chance(0.2) {
		x *= model.Pick(d.r, 100, 100, 0.01, 1000, 60, 2, 0.5, -1, -1)
	}
	return x + c.Step*model.Pick(d.r, 0.0, 0, 0, 1, -1)
}

// isMark reports whether a constant is a character at which a program may split a text.
func isMark(text string) bool { return len(text) == 1 && strings.ContainsAny(text, "+-_.:;@#/=&?~!") }

// constant spells a value at or beside something that a program names.
func (d *draft) constant(c *model.Column, base string) string {
	named := d.constants[c]()
	switch x, _ := c.Position(table.Text(base)); {
	case c.Kind == model.Number:
		return c.Spell(d.number(c))
	case c.Kind == model.Moment && c.HasDate() && named.dates.items != nil && d.chance(0.7):
		return c.Spell(d.around(c, named.dates.draw(d.r).position+c.Step*model.Pick(d.r, 0.0, 0, -1, 1, -float64(d.r.IntN(6)))))
	case c.Kind == model.Moment && c.Step < model.Day && d.chance(0.7): // at that time, or hour
		clock := 3600 * math.Mod(named.numbers.draw(d.r).position, 24)
		if d.clocks != nil && d.chance(0.7) {
			clock = model.Pick(d.r, d.clocks...).position
		}
		return c.Spell(math.Floor(x/model.Day)*model.Day + math.Round(clock) + c.Step*model.Pick(d.r, 0.0, 0, -1, 1, 30))
	case c.Kind == model.Moment: // on that day of the month
		t := model.Time(x)
		return c.Spell(float64(t.AddDate(0, 0, int(math.Mod(d.number(c), 32))-t.Day()).Unix()))
	}
	text := named.texts.draw(d.r).text
	if d.chance(0.15) {
		text = model.OtherCase(d.r, text)
	} else if len(text) > 1 && d.chance(0.3) { // a pattern may take these for any character
		text = strings.NewReplacer("_", "x", ".", "x").Replace(text)
	}
	switch {
	case isMark(text) && d.chance(0.8):
		return model.Insert(d.r, base, text)
	case c.IsCategory() && d.chance(0.7):
		return text
	}
	return model.Pick(d.r, text, text, text+base, base+text, text+" "+base, base+" "+text, base+text+base)
}

// novel spells a value that is like base, but probably in no real row.
func (d *draft) novel(c *model.Column, base string) string {
	x, _ := c.Position(table.Text(base))
	switch letters := []rune(base); {
	case c.Kind == model.Moment:
		return c.Spell(x + d.stride(c)*model.Pick(d.r, 1.0, 1, -1))
	case c.Kind == model.Number:
		return c.Spell(model.Pick(d.r, x, c.High) + c.Step*float64(1+d.r.IntN(1<<d.r.IntN(12))))
	case len(letters) == 0:
		return "x"
	case d.chance(0.2): // a longer or a shorter one sorts otherwise, and is a prefix
		return model.Pick(d.r, string(letters[:len(letters)-1]), base+string(letters[len(letters)-1]), base+"0")
	}
	return d.scramble(base)
}

// scramble replaces the last few digits of a text, or else letters, by others.
func (d *draft) scramble(text string) string {
	letters, hasDigit := []rune(text), strings.ContainsAny(text, "0123456789")
	for i, left := len(letters)-1, 1+d.r.IntN(3); i >= 0 && left > 0; i-- {
		switch letter := letters[i]; {
		case unicode.IsDigit(letter):
			letters[i], left = '0'+d.r.Int32N(10), left-1
		case hasDigit:
		case unicode.IsUpper(letter):
			letters[i], left = 'A'+d.r.Int32N(26), left-1
		case unicode.IsLetter(letter):
			letters[i], left = 'a'+d.r.Int32N(26), left-1
		}
	}
	return string(letters)
}

var digits = regexp.MustCompile(`\d+`)

// withLongerNumber puts a 1 before a number in a text. As a text the result sorts
// before base, and by its number after it, as do v1.19 and v1.9.
func (d *draft) withLongerNumber(_ *model.Column, base string) string {
	numbers := digits.FindAllStringIndex(base, -1)
	if numbers == nil {
		return ""
	}
	at := model.Pick(d.r, numbers...)[0]
	return base[:at] + "1" + base[at:]
}

// ofLength spells a text about as long as a program names, or a long one.
func (d *draft) ofLength(c *model.Column, base string) string {
	length := int(d.constants[c]().numbers.draw(d.r).position) + d.r.IntN(3) - 1
	if length < 1 || length > 2000 {
		length = model.Pick(d.r, 1, 2, 40, 300)
	}
	return strings.TrimSpace(string(slices.Repeat([]rune(base+"x"), length)[:length]))
}

// outlier spells a number outside the real range: a small one, a large one, or a
// declared bound.
func (d *draft) outlier(c *model.Column, base string) string {
	x, _ := c.Position(table.Text(base))
	if bounds := c.Rule.Range; bounds != nil && !math.IsInf(bounds[1]-bounds[0], 0) && d.chance(0.5) {
		return c.Spell(model.Pick(d.r, bounds[0], bounds[1], bounds[0]+(bounds[1]-bounds[0])*d.r.Float64()))
	}
	if c.Kind == model.Moment {
		return c.Spell(float64(model.Time(x).AddDate(model.Pick(d.r, -1, 1, -5, 5, -30), 0, 0).Unix()))
	}
	small := float64(1 + d.r.IntN(12))
	return c.Spell(model.Pick(d.r, small, small, small*c.Step, c.Step*float64(d.r.IntN(200)), x*10, x*small+c.Step, x*1000+small, math.MaxInt32, math.Pow10(len(strconv.Itoa(int(c.High))))))
}

// resized returns a list without elements, or with one of them again.
func (d *draft) resized(list table.Value) (table.Value, bool) {
	if list.Form() != table.FormList {
		return list, false
	}
	elements := slices.Collect(list.Elements())
	if len(elements) == 0 || d.chance(0.5) {
		return table.List(), true
	}
	return table.List(append(elements, model.Pick(d.r, elements...))...), true
}

// within returns a maker of c's values that changes only a part of them.
func within(c, part *model.Column, change maker) maker {
	if c == part {
		return func(d *draft, v table.Value) (table.Value, bool) {
			if v.IsEmpty() {
				v = d.real(part)
			}
			return change(d, v)
		}
	}
	return func(d *draft, v table.Value) (_ table.Value, changed bool) {
		var items []table.Value
		add := func(inner *model.Column, item table.Value) {
			if next, ok := within(inner, part, change)(d, item); ok && (!changed || d.chance(0.5)) {
				item, changed = next, true
			}
			items = append(items, item)
		}
		switch {
		case c.Parts == nil:
		case v.Form() == table.FormList:
			for element := range v.Elements() {
				add(c.Parts[0], element)
			}
			return table.List(items...), changed
		case v.Form() == table.FormStruct:
			for name, member := range v.Members() {
				items = append(items, name)
				i := slices.IndexFunc(c.Parts, func(inner *model.Column) bool { return inner.Name == name.String() })
				add(c.Parts[max(i, 0)], member)
			}
			return table.Struct(items...), changed
		}
		return v, false
	}
}
