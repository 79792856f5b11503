package shrink

import (
	"context"
	"errors"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// search holds the state of one call of [Run].
type search struct {
	Job
	target symptom
	// first and day are where the whole input showed the difference, if known.
	first *report.Difference
	day   *calendar.Day
	// tables are those that the check compared.
	tables []report.TableName

	best *state
	// hasRows says that the reference outputs at least one row for best. Once
	// that is true, a cut that leaves no rows is rejected, because a case without
	// rows checks nothing.
	hasRows bool
	trials  int
	err     error // ends the search: no trial is made after it

	saved  *state // what the case file holds
	result Result
}

func (s *search) stopped() bool { return s.err != nil }

// begin sets the first state to the whole input, and checks that it reproduces
// the difference.
func (s *search) begin(ctx context.Context) error {
	files, err := ListFiles(s.Check.Pipeline, s.Check.Input.Files)
	if err != nil {
		return err
	}
	s.best = &state{files: files, window: s.Check.Window}
	s.log("listed: %s", s.best)
	if s.day != nil && s.try(ctx, s.best.upTo(*s.day)) || s.try(ctx, s.best) || s.stopped() {
		return s.err
	}
	return errors.New("the difference does not come back on a copy of the input files: " +
		"a side may disagree with itself, or read other files")
}

// trialTables returns the tables to compare in a trial, usually just the
// differing one. For an external command it returns all: they cost nothing
// extra, and the reference may have no rows in the differing one.
func (s *search) trialTables() []report.TableName {
	if s.target.Table == "" || s.Reference.Describe().JoinsDays {
		return s.tables
	}
	return []report.TableName{s.target.Table}
}

// try checks both sides on next. If the symptom is still there, next becomes
// the best state and try returns true.
func (s *search) try(ctx context.Context, next *state) bool {
	if s.stopped() {
		return false
	}
	s.trials++
	reference := &rowWatcher{Side: s.Reference}
	result, err := engine.Check(ctx, reference, s.Candidate, engine.Options{
		Pipeline: s.Check.Pipeline, Input: engine.Input{Files: View(next.files)}, Window: next.window,
		Variants: []report.Variant{s.target.Variant}, Tables: s.trialTables(), Sample: next.sample(), Quick: true,
	})
	switch s.err = ctx.Err(); {
	case err != nil: // for example, the cut removed a column that an option names
		return false
	case result.Verdict != report.Different, result.ReferenceErr != nil, s.hasRows && !reference.hasRows:
		return false
	case symptomOf(result) != s.target, result.CandidateErr != nil && s.target.Table != "":
		return false
	}
	s.best, s.hasRows = next, reference.hasRows
	return true
}

// rowWatcher is a side that notes whether it has given any row.
type rowWatcher struct {
	engine.Side
	hasRows bool
}

func (w *rowWatcher) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	return w.Side.Run(ctx, job, func(output engine.Output) error {
		for _, table := range job.Tables {
			if !w.hasRows {
				w.hasRows, _ = engine.HasRows(ctx, table, output.Tables[table.Name]) // the check reports an error
			}
		}
		return emit(output)
	})
}

// minimize removes as many of the items as it can while keeping the symptom. It
// tries all at once, then halves, and so on down to single items. cut must
// return the state without the given items, which come in their original order.
func minimize[T any](ctx context.Context, s *search, items []T, cut func(from *state, items []T) *state) {
	from, gone := s.best, make([]bool, len(items))
	for size := len(items); size > 0 && !s.stopped(); size = half(size) {
		left := indexesOf(gone, false)
		for start := 0; start < len(left) && !s.stopped(); start += size {
			group := left[start:min(start+size, len(left))]
			mark(gone, group, true)
			var chosen []T
			for _, i := range indexesOf(gone, true) {
				chosen = append(chosen, items[i])
			}
			if !s.try(ctx, cut(from, chosen)) {
				mark(gone, group, false)
			}
		}
	}
}

// half returns n/2 rounded up, except that half(1) is 0, which ends the loop.
func half(n int) int { return min(n-1, (n+1)/2) }

func indexesOf(flags []bool, value bool) []int {
	var indexes []int
	for i, flag := range flags {
		if flag == value {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func mark(flags []bool, indexes []int, value bool) {
	for _, i := range indexes {
		flags[i] = value
	}
}
