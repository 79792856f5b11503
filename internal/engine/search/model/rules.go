package model

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// Rules is an [inputs.NAME] section of parity.toml.
type Rules struct {
	Path       string               `toml:"path"`
	Key        []string             `toml:"key"`
	References map[string]string    `toml:"references"`
	NotNull    []string             `toml:"not_null"`
	Values     map[string][]Literal `toml:"values"`
	Range      map[string][]Literal `toml:"range"`
	// Never holds regular expressions that no value may contain a match of.
	Never map[string]string `toml:"never"`
	// Sorted names a column by which each file's rows are in order.
	Sorted string `toml:"sorted"`
	// Day names a column that is always on the day of its file.
	Day string `toml:"day"`

	Name string `toml:"-"`
	// Matches reports whether a file's name fits Path, up to its #.
	Matches func(name string) bool `toml:"-"`
	// Locate puts the place of one of the section's keys before an error.
	Locate func(key string, err error) error `toml:"-"`
}

func (r Rules) file() string {
	file, _, _ := strings.Cut(r.Path, "#")
	return file
}

// Literal is a TOML string, number, boolean or date, as it is written.
type Literal struct{ Text string }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (l *Literal) UnmarshalText(text []byte) error {
	l.Text = string(text)
	return nil
}

// Rule is what must hold of a column: by the declared rules, or by its table's
// own schema. As in SQL, only NotNull says anything about an empty value.
type Rule struct {
	InKey, NotNull    bool
	Sorted, OnFileDay bool
	Parent            *Column
	// InSchema says that the table's schema has [Column.Parent] as a foreign key.
	InSchema bool
	Values   []table.Value
	// Range is nil, or the least and the greatest position.
	Range []float64
	never *regexp.Regexp
}

// Allows reports whether a value obeys the rules that are about one cell.
func (c *Column) Allows(v table.Value) bool { return c.brokenRule(v) == "" }

// brokenRule returns the key of the rule that a value breaks, or "".
func (c *Column) brokenRule(v table.Value) string {
	rule := &c.Rule
	switch {
	case v.IsEmpty() && rule.Parent != nil:
		return "references"
	case v.IsEmpty() && rule.InKey:
		return "key"
	case v.IsEmpty() && rule.NotNull:
		return "not_null"
	case v.IsEmpty():
		return ""
	case rule.Values != nil && !slices.ContainsFunc(rule.Values, func(allowed table.Value) bool { return allowed.String() == v.String() }):
		return "values"
	case rule.never != nil && rule.never.MatchString(v.String()):
		return "never"
	case rule.Range != nil:
		if x, ok := c.Position(v); !ok || x < rule.Range[0] || x > rule.Range[1] {
			return "range"
		}
	}
	return ""
}

// declare gives each table its rules.
func (m *Model) declare() error {
	byName := map[string]*Table{}
	for i := range m.rules {
		r := &m.rules[i]
		_, part, _ := strings.Cut(r.Path, "#")
		var fitting []*Table
		for at, t := range m.byPlace {
			if r.Matches(t.Template.Name) && (part == "" || strings.EqualFold(part, at.part)) {
				fitting = append(fitting, t)
			}
		}
		switch {
		case len(fitting) == 0:
			return r.Locate("path", fmt.Errorf("the input has no table at %s that parity can edit", r.Path))
		case len(fitting) > 1:
			return r.Locate("path", fmt.Errorf("%s has several tables: name one after a #", r.Path))
		case fitting[0].declared != nil:
			return r.Locate("path", fmt.Errorf("inputs.%s describes the same table", fitting[0].Name))
		}
		byName[r.Name] = fitting[0]
		fitting[0].Name, fitting[0].declared = r.Name, r
	}
	for _, r := range m.rules {
		if err := byName[r.Name].declare(r, byName); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) declare(r Rules, byName map[string]*Table) (err error) {
	each := func(key string, names []string, apply func(*Column) error) {
		for _, name := range names {
			problem := fmt.Errorf("%s has no column %q, only %q", r.Path, name, t.shape.Schema.Names())
			if c := t.Column(name); c != nil {
				problem = apply(c)
			}
			if problem != nil && err == nil {
				err = r.Locate(key, problem)
			}
		}
	}
	if r.Key != nil {
		t.Key = nil
	}
	each("key", r.Key, func(c *Column) error { t.Key, c.Rule.InKey = append(t.Key, c), true; return nil })
	each("not_null", r.NotNull, func(c *Column) error { c.Rule.NotNull = true; return nil })
	each("sorted", unlessEmpty(r.Sorted), func(c *Column) error { c.Rule.Sorted = true; return nil })
	each("day", unlessEmpty(r.Day), func(c *Column) error {
		c.Rule.OnFileDay = true
		if !t.Dated || !c.HasDate() {
			return errors.New("it must name a column of dates, in dated files")
		}
		return nil
	})
	each("references", slices.Sorted(maps.Keys(r.References)), func(c *Column) error { return c.declareParent(r.References[c.Name], byName) })
	each("values", slices.Sorted(maps.Keys(r.Values)), func(c *Column) error { return c.declareValues(r.Values[c.Name]) })
	each("range", slices.Sorted(maps.Keys(r.Range)), func(c *Column) error { return c.declareRange(r.Range[c.Name]) })
	each("never", slices.Sorted(maps.Keys(r.Never)), func(c *Column) (err error) {
		c.Rule.never, err = regexp.Compile(r.Never[c.Name])
		return err
	})
	return err
}

func unlessEmpty(name string) []string {
	if name == "" {
		return nil
	}
	return []string{name}
}

// declareParent finds a column such as "members.member". Its table needs no section
// of its own if its file has that name.
func (c *Column) declareParent(text string, byName map[string]*Table) error {
	for _, t := range c.Table.model.Tables {
		if name, ok := strings.CutPrefix(text, t.Name+"."); ok && cmp.Or(byName[t.Name], t) == t {
			c.Rule.Parent = cmp.Or(c.Rule.Parent, t.Column(name))
		}
	}
	if c.Rule.Parent == nil {
		return fmt.Errorf(`%q is no column of an input: write it as "NAME.column", for a section [inputs.NAME]`, text)
	}
	return nil
}

func (c *Column) declareValues(literals []Literal) error {
	if len(literals) == 0 {
		return fmt.Errorf("%q needs at least one value", c.Name)
	}
	for _, literal := range literals {
		v, ok := c.Parse(literal.Text)
		if x, placed := c.positionOf(literal); placed && c.Kind == Number && c.fixed && c.decimals > 0 { // 0.5 is saved as 0.50
			v, ok = c.Parse(c.Spell(x))
		}
		if !ok {
			return fmt.Errorf("%q cannot hold %q", c.Name, literal.Text)
		}
		c.Rule.Values = append(c.Rule.Values, v)
	}
	return nil
}

func (c *Column) declareRange(literals []Literal) error {
	if c.Kind == Text && !slices.ContainsFunc(c.Seen, func(v table.Value) bool { return strings.Trim(v.String(), "+-.0123456789eE") != "" }) {
		c.Kind, c.Step = Number, 1 // it has no values, or such as 007
	}
	for _, literal := range literals {
		x, ok := c.positionOf(literal)
		if !ok {
			return fmt.Errorf("%q is no bound for %q: a range is for a column of numbers or of dates", literal.Text, c.Name)
		}
		c.Rule.Range = append(c.Rule.Range, x)
	}
	if len(literals) != 2 || c.Rule.Range[0] > c.Rule.Range[1] {
		return fmt.Errorf("write the range of %q as [least, greatest]", c.Name)
	}
	return nil
}

// positionOf reads a bound. A moment may be spelled as in the column, or as in TOML.
func (c *Column) positionOf(literal Literal) (float64, bool) {
	if x, err := strconv.ParseFloat(strings.ReplaceAll(literal.Text, "_", ""), 64); err == nil && (isNumber(c) || c.Kind == Moment && math.IsInf(x, 0)) {
		if c.tick > 0 && math.Abs(x) < 1e15 { // a further bound, such as inf, is beyond any time as it is
			x = seconds(time.UnixMilli(int64(x * float64(c.tick))))
		}
		return x, !math.IsNaN(x)
	}
	for _, layout := range []string{c.layout, time.DateOnly, time.DateTime, "2006-01-02T15:04:05", time.RFC3339} {
		if t, err := time.Parse(layout, literal.Text); err == nil && c.Kind == Moment {
			return seconds(t), true
		}
	}
	return 0, false
}
