package causes

import (
	"cmp"
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// The sides, as indexes.
const (
	reference = iota
	candidate
)

var roles = [2]report.Role{report.Reference, report.Candidate}

// analysis explains the differences of one table.
type analysis struct {
	parts []part
	// subjects holds one for each column with a changed cell, by its position, and then
	// those for whole rows.
	subjects []*subject
	byColumn map[int]*subject
	rows     [2]int
	// sample holds the sampled rows of each side, in order. rate is the share of all rows
	// that was sampled whether they differ or not.
	sample [2][]sampled
	rate   [2]float64
}

// subject is what a cause can be about: the cells of a column, or one kind of lone row.
type subject struct {
	// column is -1 for rows, which have a kind.
	column int
	kind   report.CauseKind
	// of is the side that has the differing rows, and among the side whose rows a
	// condition counts. They differ only for repeated rows.
	of, among int
	// total counts the differing rows, and rate is the share of them in the sample.
	total int
	rate  float64
	// explanations is ordered: a cell belongs to the first that fits it.
	explanations []*explanation
}

// sampled is a row, and its number in all of the table's parts.
type sampled struct {
	*compare.Row
	number int
	// isCounterexample marks a row that was added because a condition got it wrong.
	isCounterexample bool
}

func newAnalysis(parts []part) *analysis {
	a := &analysis{parts: parts, byColumn: map[int]*subject{}}
	missing, extra := &subject{column: -1, kind: report.MissingRows}, &subject{column: -1, kind: report.ExtraRows, of: candidate, among: candidate}
	repeated := &subject{column: -1, kind: report.RepeatedRows, of: candidate}
	for _, p := range parts {
		for column, cells := range p.Changed {
			if a.byColumn[column] == nil && cells > 0 {
				a.byColumn[column] = &subject{column: column}
				a.subjects = append(a.subjects, a.byColumn[column])
			}
			if cells > 0 {
				a.byColumn[column].total += cells
			}
		}
		missing.total, extra.total, repeated.total = missing.total+p.Lone[reference], extra.total+p.Lone[candidate]-p.Copies, repeated.total+p.Copies
		a.rows[reference], a.rows[candidate] = a.rows[reference]+p.Rows[reference], a.rows[candidate]+p.Rows[candidate]
	}
	slices.SortFunc(a.subjects, func(x, y *subject) int { return x.column - y.column })
	a.subjects = slices.DeleteFunc(append(a.subjects, missing, extra, repeated), func(s *subject) bool { return s.total == 0 })
	return a
}

// has reports whether a row of a side is one of a subject's whole rows. Of the
// reference's rows, repeated has those that were copied.
func (s *subject) has(side int, row *compare.Row) bool {
	switch s.kind {
	case report.RepeatedRows:
		return row.Repeated && row.Lone == (side == candidate)
	case report.ExtraRows:
		return side == candidate && row.Lone && !row.Repeated
	default:
		return s.kind == report.MissingRows && side == reference && row.Lone
	}
}

// chooseRates samples a few thousand rows, and as many more for each subject. It takes
// fewer where rows are long, or many columns differ.
func (a *analysis) chooseRates() {
	const most, usualSubjects, memory, rowOverhead, least = compare.SampleRows, 4, 48 << 20, 1024, 8
	var bytes int64
	for _, p := range a.parts {
		bytes += p.Bytes[reference] + p.Bytes[candidate]
	}
	size := max(most*min(1, usualSubjects/float64(len(a.subjects))), most/8)
	wanted := size
	for _, s := range a.subjects {
		wanted += min(float64(s.total), size)
	}
	all := a.rows[reference] + a.rows[candidate]
	room := float64(memory / (3*bytes/int64(all) + rowOverhead)) // a row comes with its neighbours
	for _, s := range a.subjects {
		s.rate = max(size*min(1, room/min(wanted, float64(all))), least) / float64(s.total)
	}
	for side, rows := range a.rows {
		a.rate[side] = max(min(size, room/2), least) / float64(rows)
	}
}

// needs reports whether a subject has rows of a side.
func (a *analysis) needs(side int) bool {
	return slices.ContainsFunc(a.subjects, func(s *subject) bool { return s.of == side || s.among == side })
}

func (a *analysis) takeSample(ctx context.Context, side int) error {
	rowSubjects := slices.DeleteFunc(slices.Clone(a.subjects), func(s *subject) bool { return s.column >= 0 })
	var highest float64
	for _, s := range a.subjects {
		highest = max(highest, s.rate)
	}
	isWanted := func(row *compare.Row, draw float64) bool {
		for change := range row.Changes() {
			if draw < a.byColumn[change.Column].rate {
				return true
			}
		}
		return slices.ContainsFunc(rowSubjects, func(s *subject) bool { return draw < s.rate && s.has(side, row) })
	}
	var found []*[]sampled
	err := a.scan(ctx, side, compare.Need{Draw: &compare.Draw{Rate: a.rate[side], DifferingRate: highest}}, func() func(sampled) {
		rows := new([]sampled)
		found = append(found, rows)
		return func(row sampled) {
			draw := compare.Lottery(row.number)
			if draw < a.rate[side] || isWanted(row.Row, draw) {
				*rows = append(*rows, sampled{Row: row.Clone(), number: row.number})
			}
		}
	})
	for _, rows := range found {
		a.sample[side] = append(a.sample[side], *rows...)
	}
	slices.SortFunc(a.sample[side], byNumber)
	return err
}

func byNumber(x, y sampled) int { return cmp.Compare(x.number, y.number) }

// scan visits a side's rows in all the parts. Rows are drawn by their number.
func (a *analysis) scan(ctx context.Context, side int, need compare.Need, newVisitor func() func(sampled)) error {
	var visitors []func(sampled) // the parts share them
	first := 0
	for _, p := range a.parts {
		used := 0
		if need.Draw != nil {
			need.Draw.First = first
		}
		err := p.Scan(ctx, roles[side], need, func() func(*compare.Row) {
			if used++; used > len(visitors) {
				visitors = append(visitors, newVisitor())
			}
			visit := visitors[used-1]
			return func(row *compare.Row) { visit(sampled{Row: row, number: first + row.Index}) }
		})
		if err != nil {
			return err
		}
		first += p.Rows[side]
	}
	return nil
}

// partOf names the day or file of a row, if there are several.
func (a *analysis) partOf(side, number int) string {
	for _, p := range a.parts {
		if number -= p.Rows[side]; number < 0 && !p.Alone {
			return p.Name
		}
	}
	return ""
}
