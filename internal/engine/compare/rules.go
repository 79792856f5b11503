package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// ruleMaker turns the options into a rule for each column. It also notices
// options that can apply to no cell, such as a plain tolerance on timestamps.
type ruleMaker struct {
	nameMatcher
	options *Options
	isText  [2]bool
	// useful says, for the remark on each option that some column has met, whether
	// the option could apply to one of them.
	useful map[string]bool
}

// parts returns the parts of a nested column that an option can name. Where the
// names inside are data, as a map's keys are, any name is one.
func (h heading) parts(options *Options) []string {
	parts := slices.Clip(h.Parts)
	if h.Forms.Has(table.FormMap) || len(parts) >= table.MaxParts || parts == nil && strings.Contains(h.Type, "json") {
		for _, text := range options.patterns() {
			if part, inside := strings.CutPrefix(text, h.name+"."); inside && !strings.ContainsAny(part, "*?") {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

func (m *ruleMaker) base() table.Rule {
	return table.Rule{Values: m.options.Values, Nulls: m.options.Null, Zone: m.options.TimeZone.Location}
}

func (m *ruleMaker) hasTolerance(h heading) bool {
	return m.best(slices.Concat(sortedKeys(m.options.Tolerances), sortedKeys(m.options.RelativeTolerances)), h) != nil
}

// forColumn returns the rule for two columns. A key has no tolerance.
func (m *ruleMaker) forColumn(pair [2]heading, isKey bool) *table.Rule {
	a, b := pair[reference], pair[candidate]
	// The kinds that the cells can be or spell.
	kinds := (a.Forms | b.Forms).Kinds()
	if kinds.Has(table.KindText) {
		kinds |= a.Lacks & b.Lacks
	}
	if m.options.Values && kinds.Has(table.KindText) || kinds == 0 {
		kinds = table.AllButText
	}
	rule := m.base()
	if rule.Zone != nil {
		m.note("--time-zone was not used, because no column has timestamps.", kinds.Has(table.KindTimestamp))
	}
	m.apply(&rule, a, kinds, isKey)
	// Sorting puts a part before the parts inside it.
	for _, path := range distinct(slices.Concat(a.parts(m.options), b.parts(m.options))) {
		h := heading{name: a.name + "." + path, alias: a.alias + "." + path, isPart: true}
		if m.best(m.options.patterns(), h) != nil {
			part := partOf(&rule, path)
			part.Ignore = part.Ignore || m.ignores(m.options, h)
			m.apply(part, h, kinds, isKey)
		}
	}
	return rule.Bind(a.Column, b.Column)
}

// partOf returns the rule for a path such as "size.width", and adds it if need
// be. A new rule starts with the tolerances of the value around it.
func partOf(rule *table.Rule, path string) *table.Rule {
	for name := range strings.SplitSeq(path, ".") {
		if rule.Parts == nil {
			rule.Parts = map[string]*table.Rule{}
		}
		if rule.Parts[name] == nil {
			part := *rule
			part.Parts, part.IgnoreListOrder = nil, false
			rule.Parts[name] = &part
		}
		rule = rule.Parts[name]
	}
	return rule
}

// apply gives a rule the options that name a column or a part of one.
func (m *ruleMaker) apply(rule *table.Rule, h heading, kinds table.Kinds, isKey bool) {
	for _, text := range m.best(m.options.IgnoreListOrder, h) {
		rule.IgnoreListOrder = true
		spelledOnly := m.isText[reference] && m.isText[candidate] && !m.options.Values
		m.note(fmt.Sprintf("--ignore-list-order %s was not used, because it names no list. For JSON in CSV, add --values.", clip(text)),
			kinds.Has(table.KindList) && !spelledOnly)
	}
	if isKey {
		return
	}
	limitOf := func(limits map[string]table.Limit) *table.Limit {
		limit, text := m.limit(limits, h)
		if limit != nil {
			m.note(noteUselessLimit(text, limit), limit.Kinds()&kinds != 0)
		}
		return limit
	}
	rule.Absolute = cmp.Or(limitOf(m.options.Tolerances), rule.Absolute)
	rule.Relative = cmp.Or(limitOf(m.options.RelativeTolerances), rule.Relative)
}

func noteUselessLimit(name string, limit *table.Limit) string {
	if limit.Kinds().Has(table.KindNumber) {
		return fmt.Sprintf("The tolerance of %q was not used, because %s applies only to numbers. For times, give it a unit, as in 2s.", clip(name), limit)
	}
	return fmt.Sprintf("The tolerance of %q was not used, because %s applies only to times. For numbers, leave out the unit.", clip(name), limit)
}

func (m *ruleMaker) note(remark string, useful bool) {
	if m.useful == nil {
		m.useful = map[string]bool{}
	}
	m.useful[remark] = m.useful[remark] || useful
}

// uselessOptions returns a remark on each option that can apply to no cell.
func (m *ruleMaker) uselessOptions() []string {
	if m.options.StrictTypes {
		m.note("--strict-types was not used, because neither side has types.", !m.isText[reference] || !m.isText[candidate])
	}
	return slices.DeleteFunc(sortedKeys(m.useful), func(remark string) bool { return m.useful[remark] })
}

// forCellsBeyond returns the rule for the cells that a long row has beyond its header.
func (m *ruleMaker) forCellsBeyond() *table.Rule {
	rule, text := m.base(), &table.Column{Forms: 1 << table.FormText, Lacks: table.AllButText}
	return rule.Bind(text, text)
}
