package compare

import (
	"cmp"
	"slices"
	"sort"
)

// Bounds on the search for partners within tolerance, which could otherwise try
// every row against every row.
const (
	triesPerRow = 512
	spareTries  = 1 << 20
)

// toleranceSearch finds a maximum matching among rows that differ only in
// columns with a tolerance. Taking the nearest partner is not enough: within
// 0.01, the rows 1.00 and 1.01 agree with 1.01 and 1.02 only if neither takes
// its equal.
type toleranceSearch struct {
	*matcher
	// lead is the column by which both sides are sorted first.
	lead   *column
	as, bs []numberedRow
	// holder has, for each of bs, the one of as that it is paired with.
	holder []int
	// visited marks those of bs that the search for a row, plus one, has tried.
	visited []int
	tries   int
}

type numberedRow struct {
	item int32
	// numbers has a value for each tolerant column, the lead's first. It is -Inf
	// for a cell that is no number.
	numbers []float64
}

func (m *matcher) pairWithinTolerance(as, bs []int32) {
	if len(as) == 1 && len(bs) == 1 {
		if m.agree(as[0], bs[0]) {
			m.link(as[0], bs[0])
		}
		return
	}
	s := toleranceSearch{matcher: m, as: m.numbered(reference, as), bs: m.numbered(candidate, bs)}
	s.sort()
	s.holder, s.visited = slices.Repeat([]int{unpaired}, len(bs)), make([]int, len(bs))
	// With one tolerant column, giving each row in turn the least free partner
	// is best. With several, a row may have to take another's partner.
	var left []int
	firstFree := 0
	for a := range s.as {
		for firstFree < len(bs) && s.holder[firstFree] != unpaired {
			firstFree++
		}
		s.tries = triesPerRow
		if !s.takeFree(a, firstFree) {
			left = append(left, a)
		}
	}
	s.tries = spareTries
	free := len(bs) - (len(as) - len(left))
	for _, a := range left {
		if free > 0 && len(m.layout.tolerant) > 1 && s.takeAny(a, a+1) {
			free--
		}
	}
	for b, a := range s.holder {
		if a != unpaired {
			m.link(s.as[a].item, s.bs[b].item)
		}
	}
}

func (m *matcher) numbered(of side, items []int32) []numberedRow {
	rows, cells := make([]numberedRow, len(items)), &m.cells[of]
	for i, item := range items {
		cells.split(m.row(of, item))
		rows[i] = numberedRow{item, make([]float64, len(m.layout.tolerant))}
		for n, column := range m.layout.tolerant {
			rows[i].numbers[n] = column.rule.Magnitude(cells.value(column))
		}
	}
	return rows
}

// sort leads with the column that has the most distinct values, since that
// leaves a row the fewest others to try.
func (s *toleranceSearch) sort() {
	lead, most := 0, 0
	for n := range s.layout.tolerant {
		values := make([]float64, len(s.as))
		for i := range s.as {
			values[i] = s.as[i].numbers[n]
		}
		slices.Sort(values)
		if distinct := len(slices.Compact(values)); distinct > most {
			lead, most = n, distinct
		}
	}
	s.lead = s.layout.tolerant[lead]
	for _, rows := range [][]numberedRow{s.as, s.bs} {
		for _, r := range rows {
			r.numbers[0], r.numbers[lead] = r.numbers[lead], r.numbers[0]
		}
		slices.SortFunc(rows, func(a, b numberedRow) int {
			return cmp.Or(slices.Compare(a.numbers, b.numbers), cmp.Compare(a.item, b.item))
		})
	}
}

// near returns the part of bs whose lead may be within tolerance of a row's.
func (s *toleranceSearch) near(a int) (from, to int) {
	value := s.as[a].numbers[0]
	reach := s.lead.rule.Reach(value)
	from = sort.Search(len(s.bs), func(b int) bool { return s.bs[b].numbers[0] >= value-reach })
	to = sort.Search(len(s.bs), func(b int) bool { return s.bs[b].numbers[0] > value+reach })
	return from, to
}

func (s *toleranceSearch) try(a, b int) bool {
	s.tries--
	return s.agree(s.as[a].item, s.bs[b].item)
}

// takeFree pairs a row with the first free one from start on that agrees.
func (s *toleranceSearch) takeFree(a, start int) bool {
	from, to := s.near(a)
	for b := max(from, start); b < to && s.tries > 0 && s.ctx.Err() == nil; b++ {
		if s.holder[b] == unpaired && s.try(a, b) {
			s.holder[b] = a
			return true
		}
	}
	return false
}

// takeAny pairs a row with one that is free, or whose holder can find another.
func (s *toleranceSearch) takeAny(a, search int) bool {
	if s.takeFree(a, 0) {
		return true
	}
	from, to := s.near(a)
	s.tries -= (to - from) / 64 // passing over a row is not free
	for b := from; b < to && s.tries > 0; b++ {
		if s.holder[b] != unpaired && s.visited[b] != search && s.try(a, b) {
			s.visited[b] = search
			if s.takeAny(s.holder[b], search) {
				s.holder[b] = a
				return true
			}
		}
	}
	return false
}
