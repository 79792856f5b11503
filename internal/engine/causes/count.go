package causes

import (
	"context"
	"math"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// counts has an entry for each explanation of each subject.
type counts [][]explanationCount

type explanationCount struct {
	// groups has an entry for each condition, and a last one for the rows that meet none.
	groups []groupCount
	// mistakes counts the rows that have the pattern and meet no condition, and those
	// that meet one and lack it. counterexamples holds the first of each sort.
	mistakes        int
	counterexamples [2][]sampled
}

const maxCounterexamples = 8192

type groupCount struct {
	// rows have the pattern. whereRows meet the condition, and of those that lack the
	// pattern, it would have shown on missed and not on unaffected.
	rows, whereRows, missed, unaffected int
	// example is of the row with the number first.
	example report.Example
	first   int
	column  string
	private bool
	option  optionCheck
}

func (a *analysis) newCounts() counts {
	all := make(counts, len(a.subjects))
	for i, s := range a.subjects {
		for _, e := range s.explanations {
			all[i] = append(all[i], explanationCount{groups: make([]groupCount, len(e.wheres)+1)})
		}
	}
	return all
}

func (c counts) add(more counts) {
	for i := range c {
		for j := range c[i] {
			own, other := &c[i][j], &more[i][j]
			own.mistakes += other.mistakes
			for label, rows := range other.counterexamples {
				own.counterexamples[label] = append(own.counterexamples[label], rows...)
			}
			for k := range own.groups {
				own.groups[k].add(&other.groups[k])
			}
		}
	}
}

func (g *groupCount) add(other *groupCount) {
	if other.rows > 0 && (g.rows == 0 || other.first < g.first) {
		g.example, g.first, g.column = other.example, other.first, other.column
	}
	g.rows, g.whereRows, g.missed, g.unaffected = g.rows+other.rows, g.whereRows+other.whereRows, g.missed+other.missed, g.unaffected+other.unaffected
	g.private = g.private || other.private
	g.option.add(&other.option)
}

// count counts every cause exactly.
func (a *analysis) count(ctx context.Context) (counts, error) {
	var counters []*counter
	for side := range roles {
		newVisitor := func() func(sampled) {
			counters = append(counters, a.newCounter(side))
			return counters[len(counters)-1].visit
		}
		if a.sampleSuffices(side) {
			visit := newVisitor()
			for _, row := range a.sample[side] {
				visit(row)
			}
		} else if err := a.scan(ctx, side, compare.Need{Columns: a.columnsNeeded()}, newVisitor); err != nil {
			return nil, err
		}
	}
	all := a.newCounts()
	for _, c := range counters {
		all.add(c.counts)
	}
	return all, nil
}

// isWatched reports whether the rows that lack the pattern must be counted too.
func (e *explanation) isWatched() bool { return e.everywhere || e.wheres != nil }

// sampleSuffices reports whether the sample has all the rows of a side that count.
func (a *analysis) sampleSuffices(side int) bool {
	return a.rate[side] >= 1 || !slices.ContainsFunc(a.subjects, func(s *subject) bool {
		return s.of == side && s.rate < 1 || s.among == side && slices.ContainsFunc(s.explanations, (*explanation).isWatched)
	})
}

// columnsNeeded returns the columns that counting reads. It is never nil.
func (a *analysis) columnsNeeded() []int {
	columns := []int{}
	for _, s := range a.subjects {
		if s.column >= 0 {
			columns = append(columns, s.column)
		}
		for _, e := range s.explanations {
			columns = append(columns, e.reads...)
			for _, w := range e.wheres {
				columns = append(columns, w.columns...)
			}
		}
	}
	return columns
}

// counter is one goroutine's part in counting.
type counter struct {
	*analysis
	side   int
	counts counts
	// position finds a column's subject. found has an entry for each subject.
	position []int
	found    []assignment
	cell     cell
}

// assignment is the explanation and the group for which the row with that number was counted.
type assignment struct {
	row                int
	explanation, group int
}

func (a *analysis) newCounter(side int) *counter {
	c := &counter{analysis: a, side: side, counts: a.newCounts(), found: slices.Repeat([]assignment{{row: -1}}, len(a.subjects))}
	for i, s := range a.subjects {
		if s.column >= 0 {
			c.position = append(append(c.position, make([]int, s.column-len(c.position))...), i)
		}
	}
	return c
}

func (c *counter) visit(row sampled) {
	for change, changed := range row.Changes() {
		c.assign(c.position[change.Column], row, c.cell.read(row.Row, change, changed))
	}
	for i, s := range c.subjects {
		if s.column < 0 && s.of == c.side && s.has(c.side, row.Row) {
			c.assign(i, row, nil)
		}
		for j, e := range s.explanations {
			if s.among == c.side && e.isWatched() {
				c.watch(i, j, row)
			}
		}
	}
}

// assign counts a changed cell, or with nil a lone row, for one cause of subject i:
// the first whose pattern and condition fit, or else the first whose pattern does.
func (c *counter) assign(i int, row sampled, changed *cell) {
	s, chosen, group := c.subjects[i], -1, 0
	for j, e := range s.explanations {
		if chosen >= 0 && (e.isLastResort || !e.isWatched()) || changed != nil && !e.explains(changed) {
			continue
		}
		k := slices.IndexFunc(e.wheres, func(w where) bool { return w.holds(row.Row, c.side) })
		if k >= 0 || e.everywhere {
			chosen, group = j, max(k, 0)
			break
		}
		if chosen < 0 {
			chosen, group = j, len(e.wheres)
		}
	}
	e, count := s.explanations[chosen], &c.counts[i][chosen]
	g := &count.groups[group]
	g.rows++
	if g.rows == 1 || g.first > unsampled {
		c.setExample(g, row, changed)
	}
	if changed != nil {
		namesValues := e.kind == report.Mapped || e.kind == report.Other
		g.private = g.private || changed.Private || namesValues && (row.Echoes(changed.old) || row.Echoes(changed.new))
		g.option.check(e.option, changed)
	}
	if e.wheres != nil && group == len(e.wheres) && s.among == c.side {
		count.noteMistake(0, row)
	}
	c.found[i] = assignment{row.number, chosen, group}
}

// unsampled is added to the number of an example that is to come after all others.
const unsampled = math.MaxInt / 2

// setExample offers a changed cell, or with nil a lone row, as a group's example. Counting
// reads only some columns, so a lone row is shown as the sample has it, or else by its key.
func (c *counter) setExample(g *groupCount, row sampled, changed *cell) {
	at, isSampled := slices.BinarySearchFunc(c.sample[c.side], row, byNumber)
	switch {
	case changed != nil:
		g.first, g.example, g.column = row.number, row.Example(changed.Change, changed.old, changed.new), row.ColumnName(changed.Column)+changed.part
	case isSampled:
		g.first, g.example = row.number, c.sample[c.side][at].Clone().Example(compare.Change{}, table.Null(), table.Null())
	case g.rows == 1:
		g.first, g.example = row.number+unsampled+1, report.Example{Key: row.Example(compare.Change{}, table.Null(), table.Null()).Key}
	default:
		return
	}
	g.example.Part = c.partOf(c.side, row.number)
}

// watch counts a row for the conditions that it meets of explanation j of subject i.
func (c *counter) watch(i, j int, row sampled) {
	s, count := c.subjects[i], &c.counts[i][j]
	e := s.explanations[j]
	if e.everywhere && e.wheres == nil && count.groups[0].missed > 0 {
		return // one miss refutes "every row", and the cause then shows none of these counts
	}
	hasIt := c.found[i].row == row.number && c.found[i].explanation == j || s.kind == report.RepeatedRows && row.Repeated
	for k := range max(len(e.wheres), 1) {
		if !e.everywhere && c.found[i] != (assignment{row.number, j, k}) && !e.wheres[k].holds(row.Row, c.side) {
			continue
		}
		g := &count.groups[k]
		g.whereRows++
		switch {
		case hasIt, e.everywhere && row.Unpaired:
		case row.Unpaired, s.column >= 0 && !e.wouldShow(row.Row, s.column, &c.cell):
			g.unaffected++
		case e.everywhere:
			g.missed++
		default:
			count.noteMistake(1, row)
		}
	}
	// assign sees only the copies, and a condition is about the rows that they were made from.
	if s.kind == report.RepeatedRows && row.Repeated && len(e.wheres) == 1 && !e.wheres[0].holds(row.Row, c.side) {
		count.noteMistake(0, row)
	}
}

func (e *explanationCount) noteMistake(label int, row sampled) {
	const memory = 8 << 20
	if e.mistakes++; e.mistakes*row.Size() > memory {
		e.mistakes = max(e.mistakes, maxCounterexamples+1)
	}
	if e.mistakes > maxCounterexamples {
		e.counterexamples = [2][]sampled{}
		return
	}
	e.counterexamples[label] = append(e.counterexamples[label], sampled{row.Clone(), row.number, true})
}

func (a *analysis) causes(counts counts) (causes []report.Cause) {
	for i, s := range a.subjects {
		for j, e := range s.explanations {
			for k := range counts[i][j].groups {
				if g := &counts[i][j].groups[k]; g.rows > 0 {
					causes = append(causes, s.describe(e, k, g))
				}
			}
		}
	}
	return causes
}

// describe returns the cause for group k of an explanation.
func (s *subject) describe(e *explanation, k int, g *groupCount) report.Cause {
	cause := report.Cause{Kind: e.kind, Column: g.column, Phrase: e.phrase, Amount: e.amount, Replacements: e.replacements, Rows: g.rows, Example: g.example}
	rule := condition.Rule{Kind: report.Changed, Column: g.column}
	if s.column < 0 {
		rule.Kind = [2]report.Kind{report.Missing, report.Extra}[s.of]
		cause.Phrase = report.PhraseOfRows(s.kind, g.rows)
	}
	if e.option != nil && (!g.private || e.privately == "" && e.kind != report.Nulled) { // --null would name the old value
		cause.Option = g.option.flag(e.option, g.column)
	}
	if g.private && e.privately != "" {
		cause.Phrase, cause.Amount, cause.Replacements = e.privately, report.Amount{}, nil
	}
	switch {
	case k < len(e.wheres):
		rule.Where = e.wheres[k].Condition
		cause.Where, cause.WhereRows, cause.Unaffected = rule.Where.String(), g.whereRows, g.unaffected
	case e.everywhere && g.missed == 0 && s.column >= 0:
		cause.EveryRow, cause.Unaffected = true, g.unaffected
	default:
		rule.Limit = &condition.Limit{Rows: g.rows}
	}
	cause.Accept = rule.String()
	return cause
}

// holds reports whether a row of a side meets the condition.
func (w *where) holds(row *compare.Row, side int) bool {
	for i, column := range w.columns {
		if !w.Condition[i].Holds(row.Value(column), row.Lacks(column)[side]) {
			return false
		}
	}
	return true
}
