package compare

import "slices"

// maxEdits is how many changed, missing and extra rows one search looks past.
// Its time grows with the square of this.
const maxEdits = 48

// pairAligned pairs free rows that agree and are in the same order, as a diff of
// two texts does. It is Ukkonen's search for the edit distance, restarted from
// the furthest point whenever it has spent maxEdits.
func (m *matcher) pairAligned() {
	s := alignment{matcher: m, as: m.free(reference), bs: m.free(candidate)}
	for len(s.as) > 0 && len(s.bs) > 0 && m.ctx.Err() == nil {
		if !s.mayAgreeNearby() {
			n := min(maxEdits, len(s.as), len(s.bs))
			s.as, s.bs = s.as[n:], s.bs[n:]
			continue
		}
		edits, diagonal := s.search()
		end := s.at(edits, diagonal).end
		restA, restB := s.as[end:], s.bs[end+diagonal:]
		for ; edits >= 0; edits-- {
			step := s.at(edits, diagonal)
			for i := step.start; i < step.end; i++ {
				m.link(s.as[i], s.bs[i+diagonal])
			}
			diagonal = step.from
		}
		s.as, s.bs = restA, restB
	}
}

type alignment struct {
	*matcher
	as, bs []int32
	// steps has, for each number of edits e, one step for each diagonal from -e
	// to e. On diagonal d, as[i] stands beside bs[i+d].
	steps  []step
	hashes []uint64
}

// step is the furthest that a number of edits gets on a diagonal. The last edit
// came from the diagonal from, and the rows as[start:end] after it agree.
type step struct {
	start, end, from int
}

const unreachable = -1

func (s *alignment) at(edits, diagonal int) step {
	if diagonal < -edits || diagonal > edits {
		return step{end: unreachable}
	}
	return s.steps[edits*edits+edits+diagonal]
}

// mayAgreeNearby reports whether any of the next rows of one side has the hash of
// any of the other's. If none has, a search would find nothing, slowly.
func (s *alignment) mayAgreeNearby() bool {
	s.hashes = s.hashes[:0]
	for _, b := range s.bs[:min(len(s.bs), maxEdits+1)] {
		s.hashes = append(s.hashes, s.exactHash(candidate, b))
	}
	return slices.ContainsFunc(s.as[:min(len(s.as), maxEdits+1)], func(a int32) bool {
		return slices.Contains(s.hashes, s.exactHash(reference, a))
	})
}

// search returns the step that reaches the end of both sides or, after maxEdits,
// the one that passed the most rows.
func (s *alignment) search() (spent, diagonal int) {
	s.steps = s.steps[:0]
	for edits := range maxEdits + 1 {
		for d := -edits; d <= edits; d++ {
			step := s.extend(edits, d)
			s.steps = append(s.steps, step)
			if step.end == len(s.as) && step.end+d == len(s.bs) {
				return edits, d
			}
		}
	}
	furthest := unreachable
	for d := -maxEdits; d <= maxEdits; d++ {
		if end := s.at(maxEdits, d).end; end != unreachable && 2*end+d > furthest {
			furthest, diagonal = 2*end+d, d
		}
	}
	return maxEdits, diagonal
}

// extend makes one more edit onto a diagonal, and follows the rows that agree.
func (s *alignment) extend(edits, diagonal int) step {
	best := step{start: unreachable}
	if edits == 0 {
		best.start = 0
	}
	// A changed row, a missing row, an extra row.
	for _, edit := range [...]struct{ from, advance int }{{diagonal, 1}, {diagonal + 1, 1}, {diagonal - 1, 0}} {
		end := s.at(edits-1, edit.from).end
		if start := end + edit.advance; end != unreachable && start > best.start && start <= len(s.as) && start+diagonal <= len(s.bs) {
			best = step{start: start, from: edit.from}
		}
	}
	best.end = best.start
	for best.end != unreachable && best.end < len(s.as) && best.end+diagonal < len(s.bs) && s.agree(s.as[best.end], s.bs[best.end+diagonal]) {
		best.end++
	}
	return best
}
