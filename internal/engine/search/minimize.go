package search

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/parallel"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/input"
)

const (
	// smallBytes is the size of input below which answers are cheap to compute.
	smallBytes = 256 << 10
	// largeBytes is the size above which there is only one copy at a time.
	largeBytes = 32 << 20
)

// state is an input on the way to a case.
type state struct {
	input.Input
	// lastDayDiffers says that the difference is on the window's last day, so a
	// trial can skip the other days.
	lastDayDiffers bool
}

func (s *state) isSmall() bool { return s.Size() < smallBytes }

func (s *state) with(in input.Input) *state { return &state{in, s.lastDayDiffers} }

// upTo returns the state with a window that ends on the day that differs.
func (s *state) upTo(day calendar.Day) *state {
	return &state{s.Within(calendar.Window{First: s.Window.First, Last: day}), true}
}

// key is the same for states whose trials are.
func (s *state) key() uint64 {
	if s.lastDayDiffers {
		return ^s.Hash()
	}
	return s.Hash()
}

// shrinker holds the state of shrinking one input.
type shrinker struct {
	Job
	target symptom
	// anyRow takes any difference in the rows of the target's table for the target. A
	// wrong total then shrinks to the one row that is missing from it.
	anyRow bool
	// first and day are where the whole input showed the difference, if known.
	first *report.Difference
	day   *calendar.Day
	// tables are those that the check compared.
	tables []report.TableName

	best *state
	// hasRows says that the reference outputs at least one row for best. Once
	// that is true, a cut that leaves no rows is rejected, because a case with rows
	// checks more.
	hasRows bool
	// known says of each state that was tried whether it had the symptom.
	known map[uint64]bool
	// taken holds the steps so far, and repeating says that this one is among them.
	taken     map[string]bool
	repeating bool
	err       error // ends the search: no trial is made after it

	savesOften bool
	saved      *state // what the case file holds
	savedAt    time.Time
	result     Result
}

func (s *shrinker) stopped() bool { return s.err != nil }

// trialTables returns the tables to compare in a trial, usually just the
// differing one. For an external command it returns all: they cost nothing
// extra, and the reference may have no rows in the differing one.
func (s *shrinker) trialTables() []report.TableName {
	if s.target.Table == "" || s.Reference.Describe().JoinsDays {
		return s.tables
	}
	return []report.TableName{s.target.Table}
}

// shows runs a trial, and reports whether it has the symptom. It returns no trial
// for an input that breaks a rule, or that its format cannot hold.
func (s *shrinker) shows(ctx context.Context, next *state) (*Trial, bool) {
	job, err := s.on(next.Input)
	if err != nil || s.model.Check(next.Input) != nil {
		return nil, false
	}
	job.Check.Variants, job.Check.Tables = []report.Variant{s.target.Variant}, s.trialTables()
	job.needsReference, job.keepsOutput = true, false
	// In a window of two days both are compared, because a data race could corrupt either.
	if next.lastDayDiffers && next.Window.Len() > 2 {
		job.Check.Sample = 1
	}
	t := job.try(ctx)
	switch {
	case t.Err != nil: // for example, the cut removed a column that an option names
		return t, false
	case t.ReferenceErr != nil, s.hasRows && !t.reference.hasRows, t.CandidateErr != nil && s.target.Table != "":
		return t, false
	}
	return t, slices.ContainsFunc(symptomsOf(t.Result), func(found symptom) bool {
		return found == s.target || s.anyRow && found.isInRowsWith(s.target)
	})
}

// try makes next the best state if it has the symptom.
func (s *shrinker) try(ctx context.Context, next *state) bool { return s.tryFirst(ctx, next) == 0 }

// width is how many trials run at once.
func (s *shrinker) width() int {
	if s.best.Size() > largeBytes {
		return 1
	}
	return max(s.Workers, 1)
}

// tryFirst makes the first of the states that has the symptom the best one, and
// returns its index, or -1. Later states are tried at the same time, in case the
// earlier ones fail. So the result is that of trying one after another.
func (s *shrinker) tryFirst(ctx context.Context, states ...*state) int {
	if s.stopped() {
		return -1
	}
	type outcome struct {
		trial *Trial
		shows bool
	}
	keys, known, found := make([]uint64, len(states)), make([]*outcome, len(states)), -1
	for i := 0; i < len(states); i++ {
		keys[i] = states[i].key()
		if shows, tried := s.known[keys[i]]; tried {
			known[i] = &outcome{shows: shows}
			if shows {
				states = states[:i+1]
			}
		}
	}
	errFound, hasRows := errors.New("found"), s.hasRows
	_ = parallel.Ordered(ctx, len(states), s.width(), // only errFound or the context's error ends it
		func(i int) (o outcome, _ error) {
			if known[i] != nil {
				return *known[i], nil
			}
			o.trial, o.shows = s.shows(ctx, states[i])
			return o, ctx.Err()
		},
		func(i int, o outcome) error {
			if _, again := s.known[keys[i]]; !again && o.trial != nil && o.trial.reference.ran.Load() {
				s.result.Trials++
			}
			s.known[keys[i]] = o.shows
			if !o.shows {
				return nil
			}
			found, hasRows = i, hasRows || o.trial != nil && o.trial.reference.hasRows
			return errFound
		})
	s.err = ctx.Err()
	if found >= 0 {
		s.best, s.hasRows = states[found], hasRows
	}
	return found
}

// group is a range of the items that [minimize] tries to remove together.
type group struct {
	start, end int
	// splitsPair says that it and the next group are the halves of one that could
	// not be removed. If this one can, the next is sure to fail.
	splitsPair bool
}

// afterFailure replaces the first group by its parts, if it has any.
func afterFailure(groups []group) []group {
	const few = 4 // so few are quicker to try one by one
	g := groups[0]
	switch size := g.end - g.start; {
	case size == 1:
		return groups[1:]
	case size == 2 || size > few:
		middle := g.start + size/2
		return slices.Concat([]group{{g.start, middle, true}, {middle, g.end, false}}, groups[1:])
	}
	return slices.Concat(singles(g), groups[1:])
}

func singles(g group) (groups []group) {
	for i := g.start; i < g.end; i++ {
		groups = append(groups, group{start: i, end: i + 1})
	}
	return groups
}

// minimize removes as many of the items as it can while keeping the symptom. It
// tries all at once, and then the halves of whatever it could not remove. cut must
// return the input without the given items, which come in their original order, or
// false if that input is not to be tried.
//
// A step that is taken again tries single items, since nearly all are needed.
func minimize[T any](ctx context.Context, s *shrinker, items []T, cut func(from input.Input, items []T) (input.Input, bool)) {
	if len(items) == 0 {
		return
	}
	from, groups := s.best, []group{{end: len(items)}}
	if s.repeating {
		groups = singles(groups[0])
	}
	var gone []T
	for len(groups) > 0 && !s.stopped() {
		var states []*state
		var stacks [][]group // the groups that were left when each state was made
		for ; len(groups) > 0 && len(states) < s.width(); groups = afterFailure(groups) {
			if next, ok := cut(from.Input, slices.Concat(gone, items[groups[0].start:groups[0].end])); ok {
				states, stacks = append(states, from.with(next)), append(stacks, groups)
			}
		}
		i := s.tryFirst(ctx, states...)
		if i < 0 {
			continue
		}
		removed := stacks[i][0]
		gone, groups = append(gone, items[removed.start:removed.end]...), stacks[i][1:]
		if removed.splitsPair {
			groups = afterFailure(groups)
		}
	}
}
