package model

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// RulesAgainst returns sections of parity.toml that would rule the needs out, or ""
// if no rule can. A section that is already declared comes whole, to replace it.
func RulesAgainst(needs []Need) string {
	var tables []*Table
	sections := map[*Table]*Rules{}
	for _, n := range needs {
		if n.forbid == nil {
			continue
		}
		if sections[n.table] == nil {
			tables, sections[n.table] = append(tables, n.table), n.table.section()
		}
		n.forbid(sections[n.table])
	}
	var text strings.Builder
	for i, t := range tables {
		if i > 0 {
			text.WriteString("\n")
		}
		sections[t].write(&text)
	}
	return text.String()
}

// section returns a copy of the table's rules that can be added to.
func (t *Table) section() *Rules {
	r := Rules{Name: t.Name, Path: t.Template.Name}
	if len(t.Files) > 1 || t.Dated {
		r.Path = strings.ReplaceAll(t.Template.Series(), "#", "*")
	}
	if t.shape.Name != "" {
		r.Path += "#" + t.shape.Name
	}
	if t.declared != nil {
		r = *t.declared
	}
	r.NotNull = slices.Clone(r.NotNull)
	r.References, r.Values, r.Range, r.Never = copyOf(r.References), copyOf(r.Values), copyOf(r.Range), copyOf(r.Never)
	return &r
}

func copyOf[V any](m map[string]V) map[string]V { return maps.Collect(maps.All(m)) }

// forbidBeyond bounds a column only at the end that x is beyond, and a number at zero
// if that is enough. A narrower rule would hide more than this one difference.
func (c *Column) forbidBeyond(r *Rules, x float64) {
	bounds := []Literal{{"-inf"}, {"inf"}}
	copy(bounds, r.Range[c.Name])
	end, bound := 0, c.Low
	if x > c.High {
		end, bound = 1, c.High
	} else if c.Kind == Number && x <= 0 && c.Low >= 0 {
		bound = min(c.Low, max(0, x+c.Step))
	}
	bounds[end].Text = strconv.FormatFloat(bound, 'f', -1, 64)
	if c.Kind == Moment {
		bounds[end].Text = c.Spell(bound)
	}
	r.Range[c.Name] = bounds
}

func (c *Column) forbidOthers(r *Rules) {
	r.Values[c.Name] = nil
	for _, v := range slices.SortedFunc(slices.Values(c.Seen), func(a, b table.Value) int { return c.Compare(a, b) }) {
		r.Values[c.Name] = append(r.Values[c.Name], Literal{v.String()})
	}
}

func (c *Column) forbidPattern(r *Rules, pattern string) {
	r.Never[c.Name] = strings.TrimPrefix(r.Never[c.Name]+"|"+pattern, "|")
}

// forbidOrphans returns nil if a real row lacks the value, which a reference may not.
func (c *Column) forbidOrphans() func(*Rules) {
	if c.Blanks != nil {
		return nil
	}
	return func(r *Rules) { r.References[c.Name] = c.Parent.String() }
}

// forbidRepeats returns nil if the columns cannot become the table's key.
func (t *Table) forbidRepeats(columns []*Column) func(*Rules) {
	if t.Key != nil || slices.ContainsFunc(columns, func(c *Column) bool { return c.Blanks != nil }) {
		return nil
	}
	return func(r *Rules) {
		r.Key = nil
		for _, c := range columns {
			r.Key = append(r.Key, c.Name)
		}
	}
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// write lays the rules out as TOML, a key to a line.
func (r *Rules) write(text *strings.Builder) {
	line := func(key, value string) {
		if !slices.Contains([]string{`""`, "[]", "{  }"}, value) {
			fmt.Fprintf(text, "%s = %s\n", key, value)
		}
	}
	literals := func(items []Literal) string {
		return list(items, func(l Literal) string {
			if numeral.MatchString(l.Text) && len(l.Text) < 16 || strings.TrimPrefix(l.Text, "-") == "inf" {
				return l.Text
			}
			return tomlString(l.Text)
		})
	}
	fmt.Fprintf(text, "[inputs.%s]\n", tomlKey(r.Name))
	line("path", tomlString(r.Path))
	line("key", list(r.Key, tomlString))
	line("references", inline(r.References, tomlString))
	line("not_null", list(slices.Compact(r.NotNull), tomlString))
	line("values", inline(r.Values, literals))
	line("range", inline(r.Range, literals))
	line("never", inline(r.Never, tomlString))
	line("sorted", tomlString(r.Sorted))
	line("day", tomlString(r.Day))
}

func tomlString(text string) string { return string(table.Text(text).AppendJSON(nil)) }

func tomlKey(name string) string {
	if bareKey.MatchString(name) {
		return name
	}
	return tomlString(name)
}

func list[T any](items []T, spell func(T) string) string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

func inline[V any](entries map[string]V, spell func(V) string) string {
	pairs := list(slices.Sorted(maps.Keys(entries)), func(name string) string { return tomlKey(name) + " = " + spell(entries[name]) })
	return "{ " + pairs[1:len(pairs)-1] + " }"
}
