package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/model"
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

// uncompared is the error for an input whose outputs could not be compared, as when
// one of them is malformed.
type uncompared struct{ *Finding }

func (u uncompared) Error() string { return fmt.Sprintf("%s: %v", u.Origin, u.Err) }
func (u uncompared) Unwrap() error { return u.Err }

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
	symptoms := symptomsOf(t.Result)
	if err != nil || symptoms == nil {
		return cmp.Or(err, t.Err, errGone)
	}
	for role, side := range map[report.Role]*report.Side{report.Reference: &t.Reference, report.Candidate: &t.Candidate} {
		if side.Rerun != nil && side.Rerun.DisagreesWithItself {
			return unsteadyError(role, side.Name)
		}
		if side.Rerun != nil && !side.Rerun.DependsOnWindow { // there is nothing to tell
			side.Rerun = nil
		}
	}
	f.Trial, f.symptoms, f.Needs = t, slices.Concat(symptoms, []symptom{s.target}), s.needs(ctx)
	if !slices.Contains(symptoms, s.target) {
		s.target = f.symptoms[0]
	}
	return nil
}
