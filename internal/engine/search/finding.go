package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// minShrinkTime is the least time that a search has for shrinking each finding.
const minShrinkTime = 20 * time.Second

// Finding is an input on which the sides do not agree.
type Finding struct {
	// N is the number of the input, counting from 0.
	N int
	// Job holds the input as it was found, and Trial is its check. Once a made-up
	// input is shrunk, Trial is the check of that.
	Job
	*Trial
	// Shrunk is nil if it was not shrunk. WhyNoCase is nil unless it should have been.
	Shrunk    *Result
	WhyNoCase error
	// Needs is what the shrunk input has that the real rows never had.
	Needs []model.Need

	symptoms []symptom
}

// maxRetries is how often a known symptom is shrunk again, in case it has another cause.
const maxRetries = 10

// isNew reports whether a failure may be another than those found so far.
func (l *Loop) isNew(t *tried) bool {
	symptoms := symptomsOf(t.trial.Result)
	if symptoms == nil {
		return !slices.ContainsFunc(l.findings, func(f *Finding) bool { return f.symptoms == nil })
	}
	_, found := l.newSymptom(t)
	return found
}

// newSymptom returns a symptom of the trial that no finding explains. A finding
// explains its symptoms in any input that has all its needs.
func (l *Loop) newSymptom(t *tried) (symptom, bool) {
	var odd []model.Need
	if t.job.madeUp && l.findings != nil {
		odd = t.job.model.Needs(t.job.input)
	}
	for _, s := range symptomsOf(t.trial.Result) {
		explained := slices.ContainsFunc(l.findings, func(f *Finding) bool {
			return slices.Contains(f.symptoms, s) && !slices.ContainsFunc(f.Needs, func(n model.Need) bool {
				return odd != nil && n.Repair == nil && !slices.ContainsFunc(odd, n.IsLike)
			})
		})
		if !explained && l.retries[s] < maxRetries {
			return s, true
		}
	}
	return symptom{}, false
}

// shareAColumn reports whether a need of a is about the same column as one of b.
func shareAColumn(a, b []model.Need) bool {
	return slices.ContainsFunc(a, func(n model.Need) bool {
		return slices.ContainsFunc(b, func(other model.Need) bool { return other.Column == n.Column })
	})
}

// repeats reports whether a shrunk finding seems to be an earlier one again: it has
// all that one's needs in the same table, or else a symptom of that one and not for other needs.
func (f *Finding) repeats(earlier *Finding) bool {
	hasAll := !slices.ContainsFunc(earlier.Needs, func(n model.Need) bool { return !slices.ContainsFunc(f.Needs, n.IsLike) })
	if len(earlier.Needs) > 0 && hasAll && len(earlier.symptoms) > 0 && f.symptoms[0].isInRowsWith(earlier.symptoms[0]) {
		return true
	}
	related := slices.ContainsFunc(f.symptoms, func(s symptom) bool { return slices.Contains(earlier.symptoms, s) })
	return related && (len(f.Needs) == 0 || len(earlier.Needs) == 0 || shareAColumn(f.Needs, earlier.Needs))
}

// examine looks into a failure, and reports it if it is real. It reports whether
// the search is over.
func (l *Loop) examine(ctx context.Context, t *tried) (done bool, err error) {
	l.show(nil)
	stands, unsteady := l.confirm(ctx, t)
	f := &Finding{N: t.n, Job: t.job, Trial: t.trial}
	switch {
	case !stands:
		return false, nil
	case t.trial.Err != nil:
		return true, uncompared{f}
	}
	if l.Announce != nil {
		if err := l.Announce(f); err != nil {
			return true, err
		}
	}
	verdict := t.trial.Verdict
	f.symptoms, f.WhyNoCase = symptomsOf(t.trial.Result), unsteady
	if verdict == report.Different && unsteady == nil && !l.NoShrink {
		target, _ := l.newSymptom(t)
		l.retries[target]++
		f.WhyNoCase = l.shrink(ctx, f, target, t.Name)
		if l.Workers > 1 && (errors.Is(f.WhyNoCase, errGone) || errors.Is(f.WhyNoCase, errUnproven)) { // its trials may have disturbed one another
			l.Workers = 1
			f.WhyNoCase = l.shrink(ctx, f, target, t.Name)
		}
	}
	if errors.Is(f.WhyNoCase, errRepeated) {
		return false, nil
	}
	if errors.Is(f.WhyNoCase, errUnsteady) && f.madeUp { // for a fuzz, "different" promises a case
		verdict = report.Unchecked
	}
	l.findings, l.tally.Findings, l.tally.Verdict = append(l.findings, f), l.tally.Findings+1, l.tally.Verdict.And(verdict)
	return !l.KeepGoing || errors.Is(f.WhyNoCase, errUnsteady), l.Report(f)
}

// confirm runs a failure again, with nothing else running. It is not real if it was
// the machine's, or came from runs that disturbed one another. It also returns
// an error if a side disagrees with itself.
func (l *Loop) confirm(ctx context.Context, t *tried) (stands bool, unsteady error) {
	shared := l.Workers > 1 && t.job.Check.Pipeline.TakeTurns // commands may share a file
	if !shared && !t.job.madeUp {
		return true, nil
	}
	job := t.job
	job.limit *= patience
	again := job.try(ctx)
	class, stopped := l.Judge(again), ctx.Err() != nil
	switch {
	case stopped:
		return !t.trial.mayBeTheMachine(), nil //nolint:nilerr // the finding is kept, and the loop reports the interruption
	case class == Failed && t.trial.mayBeTheMachine():
		t.trial = again
		return true, nil
	case t.trial.mayBeTheMachine():
		t.trial, t.class = again, class
		return false, nil
	}
	if class == Failed { // a run that was disturbed may have shown another difference than the real one
		t.trial = again
		if !l.isNew(t) {
			return false, nil
		}
	}
	if !t.job.madeUp && class == Failed {
		return true, nil
	}
	if unsteady := job.requireSteady(ctx); unsteady != nil || class == Failed {
		return true, unsteady
	}
	if !shared {
		return true, errGone
	}
	t.trial, t.class, l.Workers, l.tally.Serial = again, class, 1, true
	return false, nil
}

// mayBeTheMachine reports whether a trial failed as on a machine that is busy, full
// or out of memory.
func (t *Trial) mayBeTheMachine() bool {
	if t.Err != nil || t.Verdict == report.Unchecked {
		return true
	}
	return errors.Is(t.CandidateErr, process.ErrTimeout) || t.CandidateErr != nil && strings.Contains(t.CandidateErr.Error(), "signal: killed")
}

// requireSteady checks each side against itself: several times if that is quick,
// because a few rows in random order often come out the same twice.
func (j Job) requireSteady(ctx context.Context) error {
	const rounds, enough = 12, time.Second
	sides := map[report.Role]engine.Side{report.Reference: j.Reference, report.Candidate: j.Candidate}
	j.needsReference = false
	for round, start := 0, time.Now(); round < rounds && (round == 0 || time.Since(start) < enough); round++ {
		for _, role := range []report.Role{report.Candidate, report.Reference} {
			j.Reference, j.Candidate = sides[role], sides[role]
			if t := j.try(ctx); t.Err == nil && t.Verdict == report.Different && !t.mayBeTheMachine() {
				return unsteadyError(role, j.Reference.Describe().Name)
			}
		}
	}
	return nil
}

// uncompared is the error for an input whose outputs could not be compared, as when
// one of them is malformed.
type uncompared struct{ *Finding }

func (u uncompared) Error() string { return fmt.Sprintf("%s: %v", u.Origin, u.Err) }
func (u uncompared) Unwrap() error { return u.Err }

func unsteadyError(role report.Role, name string) error {
	return fmt.Errorf("the %s, %s, %w: two runs on the same input gave different answers", role, name, errUnsteady)
}

var (
	errUnsteady = errors.New("disagrees with itself")
	errGone     = fmt.Errorf("a side %w: the same input gave no difference when it was run again", errUnsteady)
	errRepeated = errors.New("it is an earlier finding again")
)

// shrink shrinks a finding and writes its case.
func (l *Loop) shrink(ctx context.Context, f *Finding, target symptom, name string) error {
	if f.ReferenceErr != nil {
		return fmt.Errorf("the reference fails, so a case would have no answers: %w", f.ReferenceErr)
	}
	s := &shrinker{Job: f.Job, hasRows: f.reference.hasRows, anyRow: f.madeUp && l.findings == nil}
	s.Workers, s.Budget, s.mayLackRows = l.Workers, max(l.Budget, minShrinkTime), true
	s.aimAt(target, f.Result)
	given, err := s.learn()
	if err != nil {
		return err
	}
	if err := s.shrink(ctx, given); err != nil && s.madeUp {
		return errGone
	} else if err != nil {
		return err
	}
	ctx, cancel := withGrace(ctx)
	defer cancel()
	if s.madeUp {
		if err := f.explain(ctx, s); err != nil {
			return err
		}
		if i := slices.IndexFunc(l.findings, f.repeats); i >= 0 {
			l.findings[i].symptoms = append(l.findings[i].symptoms, f.symptoms...)
			return errRepeated
		}
	}
	if !l.NoCase {
		if l.OutDir == "" {
			l.OutDir, err = os.MkdirTemp("", "parity-cases-")
		}
		s.Out = filepath.Join(l.OutDir, name+casefile.Extension)
		err = cmp.Or(err, refuseForeignFile(s.Out))
	}
	if err == nil {
		err = s.save(ctx)
	}
	f.Out, f.Shrunk = s.Out, new(s.describe())
	return err
}

// explain checks the shrunk input once more, for its outputs and their cause.
func (f *Finding) explain(ctx context.Context, s *shrinker) error {
	job, err := s.on(s.best.Input)
	job.Check.Quick = false
	t := job.try(ctx)
	if err != nil || t.Err != nil {
		return cmp.Or(err, t.Err)
	}
	if symptomsOf(t.Result) == nil {
		return errGone
	}
	for role, side := range map[report.Role]*report.Side{report.Reference: &t.Reference, report.Candidate: &t.Candidate} {
		if side.Rerun != nil && side.Rerun.DisagreesWithItself {
			return unsteadyError(role, side.Name)
		}
		if side.Rerun != nil && !side.Rerun.DependsOnWindow { // there is nothing to tell
			side.Rerun = nil
		}
	}
	f.Trial, f.symptoms, f.Needs = t, append(symptomsOf(t.Result), s.target), s.needs(ctx)
	if !slices.Contains(symptomsOf(t.Result), s.target) {
		s.target = f.symptoms[0]
	}
	return nil
}
