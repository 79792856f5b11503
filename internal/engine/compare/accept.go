package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// acceptRule is a rule of [Options.Accept], bound to two tables. Its Column has the
// reference's name.
type acceptRule struct {
	condition.Rule
	text string
	// part is such as ".price" in a rule for a part of a nested column.
	part string
	// of is the side whose row the condition is about, and tested has the position
	// there of each test's column.
	of     side
	tested []int
	lacks  []table.Kinds
	// overLimit is the number of rows that the rule covered, if that was too many.
	// It then accepts none.
	overLimit int
}

// acceptedCell is the outcome of a cell whose difference a rule accepts.
const acceptedCell table.Outcome = 1 << 15

// acceptedNames returns the columns that the rules name.
func (o *Options) acceptedNames() (names []string) {
	for text := range o.Accept {
		rule, _ := condition.ParseRule(text) // Validate has checked it
		names = append(names, rule.Columns()...)
	}
	return names
}

// bindRules adds the rules whose columns the tables have, and notes the columns that
// they lack. Rules without a limit come first, so that they spare the others.
func (l *layout) bindRules(headings [2][]heading, options *Options) error {
	var limited []acceptRule
	for _, text := range sortedKeys(options.Accept) {
		parsed, err := condition.ParseRule(text)
		if err != nil {
			return fmt.Errorf("the accept rule %w", err)
		}
		rule := acceptRule{Rule: parsed, text: text}
		switch lacking := rule.bind(headings); {
		case lacking != nil && l.width != [2]int{}:
			l.unmatched = distinct(append(l.unmatched, lacking...))
		case lacking != nil:
		case rule.Limit != nil:
			limited = append(limited, rule)
		default:
			l.rules = append(l.rules, rule)
		}
	}
	l.rules = append(l.rules, limited...)
	return nil
}

// bind finds the rule's columns, and returns the names that it does not find.
func (r *acceptRule) bind(headings [2][]heading) (lacking []string) {
	if r.Kind == report.Extra {
		r.of = candidate
	}
	for _, test := range r.Where {
		i := indexOfName(headings[r.of], test.Column)
		if i < 0 {
			lacking = append(lacking, test.Column)
			continue
		}
		r.tested, r.lacks = append(r.tested, i), append(r.lacks, headings[r.of][i].Lacks)
	}
	if r.Kind != report.Changed {
		return lacking
	}
	// A column whose own name holds the dot wins over a part of a nested one.
	for name := r.Column; ; name = name[:strings.LastIndexByte(name, '.')] {
		for _, of := range bothSides {
			i, part := indexOfName(headings[of], name), r.Column[len(name):]
			if i >= 0 && (part == "" || slices.Contains(headings[of][i].parts(&Options{IgnoreColumns: []string{name + part}}), part[1:])) {
				r.Column, r.part = [2]string{headings[of][i].name, headings[of][i].alias}[of], part
				return lacking
			}
		}
		if !strings.Contains(name, ".") {
			return append(lacking, r.Column)
		}
	}
}

// indexOfName finds a column by its own name, or else by that on the other side.
func indexOfName(headings []heading, name string) int {
	if i := slices.IndexFunc(headings, func(h heading) bool { return h.name == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(headings, func(h heading) bool { return h.alias == name })
}

// PartAt turns a place in a nested value, such as "[2].price", into the part that
// options name, ".price".
func PartAt(place string) string {
	if strings.IndexByte(place, '[') < 0 {
		return place
	}
	return listIndex.ReplaceAllString(place, "")
}

func (l *layout) hasRuleAbout(c *column) bool {
	return slices.ContainsFunc(l.rules, func(r acceptRule) bool { return r.Kind == report.Changed && r.Column == c.name })
}

func (l *layout) hasRuleFor(kind report.Kind) bool {
	return slices.ContainsFunc(l.rules, func(r acceptRule) bool { return r.Kind == kind })
}

// covers reports whether the rule is about a place in a column, or the value around it.
func (r *acceptRule) covers(column, place string) bool {
	return r.Kind == report.Changed && r.Column == column && (r.part == "" || strings.HasPrefix(PartAt(place)+".", r.part+"."))
}

// unaccepted returns the columns that have no tolerance, and that no rule is about. It
// returns nil if the rules are about none.
func (l *layout) unaccepted() []*column {
	rest := slices.DeleteFunc(slices.Clone(l.exact), l.hasRuleAbout)
	if len(rest) == len(l.exact) {
		return nil
	}
	return rest
}

// acceptCount counts the rows that a rule accepted. last is the latest, plus one.
type acceptCount struct {
	rows int
	last int32
}

// acceptsChange reports whether a rule accepts a change in the pair that is being
// compared. Rows with different keys are no pair, so no rule covers a key.
func (c *comparer) acceptsChange(i int, place string) bool {
	if len(c.layout.rules) == 0 || i >= len(c.layout.columns) || c.layout.columns[i].isKey {
		return false
	}
	c.splitPair()
	return c.accepts(c.pair[reference], func(r *acceptRule) bool { return r.covers(c.layout.columns[i].name, place) })
}

// acceptsLone reports whether a rule accepts a row that only one side has.
func (c *comparer) acceptsLone(of side, row *table.Row) bool {
	if len(c.layout.rules) == 0 {
		return false
	}
	c.cells[of].split(row)
	accepted := c.accepts(row, func(r *acceptRule) bool { return r.Kind != report.Changed && r.of == of })
	if accepted && c.log != nil {
		c.log.excused[of].setShared(row.Index)
	}
	return accepted
}

// accepts counts a row, which has been split, for the first rule that fits and whose
// condition it meets.
func (c *comparer) accepts(row *table.Row, fits func(*acceptRule) bool) bool {
	for n := range c.layout.rules {
		if r := &c.layout.rules[n]; r.overLimit == 0 && fits(r) && r.holds(&c.cells[r.of]) {
			if count := &c.accepted[n]; count.last != row.Index+1 {
				count.rows, count.last = count.rows+1, row.Index+1
			}
			return true
		}
	}
	return false
}

func (r *acceptRule) holds(row *cells) bool {
	for i := range r.Where {
		if !r.Where[i].Holds(row.codec.Value(row.At(r.tested[i])), r.lacks[i]) {
			return false
		}
	}
	return true
}

// withdrawRules withdraws the rules that covered more rows than they allow, and
// reports whether there was one. A share can be judged only of a whole table.
func (c *comparison) withdrawRules(found *findings) (withdrawn bool) {
	for n, count := range found.accepted {
		r := &c.layout.rules[n]
		if !r.Limit.Allows(count.rows, c.tables[reference].rows) && (r.Limit.Percent == "" || !c.options.IsPart) {
			r.overLimit, withdrawn = count.rows, true
		}
	}
	return withdrawn
}

// addAcceptances lists the rules in the result.
func (c *comparison) addAcceptances(result *report.Table, found *findings) {
	for n, r := range c.layout.rules {
		rows := 0
		if n < len(found.accepted) {
			rows = found.accepted[n].rows
		}
		result.Acceptances.Add(report.Acceptance{
			Rule: c.shownRule(r.text), Reason: c.options.Accept[r.text], Rows: rows + r.overLimit, Of: c.tables[reference].rows, OverLimit: r.overLimit > 0,
		})
		result.Forgive(report.Forgiven{Option: "accept", What: "rows", Count: rows})
	}
}
