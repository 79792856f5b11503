package project

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

// Turns help only a side whose build puts its code in place. If the other side's build
// overwrites any other code, nothing brings that back. So one side runs ahead of the
// other's build. If it answers otherwise afterwards, that build has changed it, wherever
// it wrote.

// Check is [engine.Check] for the project's sides.
func (p *Project) Check(ctx context.Context, reference, candidate engine.Side, options engine.Options) (*engine.Result, error) {
	result, err := p.checkInOrder(ctx, reference, candidate, options)
	if err == nil && result.Verdict == report.Equal {
		err = p.leftovers.misuse
	}
	return result, err
}

func (p *Project) checkInOrder(ctx context.Context, reference, candidate engine.Side, options engine.Options) (*engine.Result, error) {
	first := p.firstToRun()
	if first == nil {
		return engine.Check(ctx, reference, candidate, options)
	}
	early, err := first.runAhead(ctx, options)
	if err != nil {
		return nil, err
	}
	if early == nil {
		return engine.Check(ctx, reference, candidate, options)
	}
	defer early.discard()
	if reference == first {
		reference = &replay{batch: early}
	} else {
		candidate = &replay{batch: early}
	}
	result, err := engine.Check(ctx, reference, candidate, options)
	// Where the sides agree, it is the same whose code runs, so a second run shows nothing.
	if err != nil || result.Verdict != report.Different || isSteady(result.Reference) && isSteady(result.Candidate) {
		return result, err
	}
	if failure := result.Candidate.Failure; failure != nil && len(failure.Days) > 0 && !early.failed() {
		early.job.Days = failure.Days[:1] // if it runs the candidate's code, it fails there too
	}
	return result, early.requireUnharmed(ctx)
}

// isSteady reports whether the diagnosis ran a side again, and got the same rows.
func isSteady(side report.Side) bool {
	return side.Rerun != nil && side.Rerun.Error == "" && (!side.Rerun.DisagreesWithItself || side.Rerun.OnlyInOrder)
}

// firstToRun returns the side that is ready while the other's build waits, or nil.
func (p *Project) firstToRun() *side {
	for _, s := range p.sides {
		if p.comparesBuilds() && s.ready && !s.other().ready {
			return s
		}
	}
	return nil
}

// runAhead runs the side, and then the other's build. It returns the side's answer,
// which the caller must discard, or nil if the side has to run again.
func (s *side) runAhead(ctx context.Context, options engine.Options) (*batch, error) {
	jobs, err := options.Jobs(s.Describe())
	if err != nil {
		return nil, err
	}
	job := options.Shard.Narrow(jobs[0])
	if options.Progress != nil {
		job.Progress = func(days int) { options.Progress(days/2, max(1, len(job.Days))) } // it is half of the work
	}
	early := s.answer(ctx, job)
	usable, err := early.buildOther(ctx)
	if err != nil || !usable {
		early.discard()
		return nil, err
	}
	return early, nil
}

// buildOther runs the other side's build, and reports whether b is still this side's answer.
func (b *batch) buildOther(ctx context.Context) (usable bool, err error) {
	if err := b.other().makeReady(ctx); err != nil {
		return false, err
	}
	p := b.project
	entries, _ := p.list(b.job.Input.Files) // the check reports an error
	switch {
	case engine.IsInconclusive(b.err) || b.timedOut():
		return true, nil // the check reports it
	case !p.InputHoldsProject() && len(workspace.Changed(b.entries, entries)) > 0:
		b.observed = false
		return false, nil // the build makes the input
	case b.build == nil && (b.failed() || b.missedWritesOf(b.other()) || b.other().isReference()):
		b.observed = false
		err := b.requireUnharmed(ctx)
		return !b.failed() && !b.dependsOnOthersBuild(), err
	}
	return true, nil
}

// dependsOnOthersBuild reports whether the side opened a file that the other's build is
// meant to give it: a library that it lacked, or whatever the reference's build makes, as
// when make compiles both programs. [side.judgeBuilds] sees to it that they share no code.
func (b *batch) dependsOnOthersBuild() bool {
	other := b.other()
	for path := range b.opened {
		if other.wrote[path] && (other.isReference() || b.failed() && footprint.IsInstalled(path)) {
			return true
		}
	}
	return false
}

// requireUnharmed returns an error if the other side's build, which ran after b, has
// changed this side's answer.
func (b *batch) requireUnharmed(ctx context.Context) error {
	if b.timedOut() { // that depends on the machine
		return nil
	}
	b.project.looksSeparate = false // the side's own build may bring its code back
	again := b.answer(ctx, b.job)
	defer again.discard()
	changed, err := b.differ(ctx, &replay{batch: b}, &replay{batch: again})
	if err != nil || !changed || b.dependsOnOthersBuild() {
		return err
	}
	// The answer may also change by chance, or hold the time. Then it changes once more.
	awaitTick(ctx, b.began)
	unsteady, err := b.differ(ctx, &replay{batch: again}, b.side)
	if err != nil || unsteady {
		return err
	}
	harm := fmt.Sprintf("the build of %s changed what %s answers, so both may run the same code: "+
		"let that build write to a place of its own and put the code of %[2]s back, or give %[2]s a build that does", b.other().description.Name, b.description.Name)
	// The code stays overwritten, so the next check would find the sides equal.
	note := b.harmNote()
	_, _ = os.MkdirAll(filepath.Dir(note), 0o700), os.WriteFile(note, []byte(harm), 0o600) // this check is refused either way
	return cmp.Or(b.requireNoEarlierHarm(), fmt.Errorf("could not check: %s", harm))
}

// awaitTick waits until the clock shows another minute, if it has done so since a time,
// and otherwise another second.
func awaitTick(ctx context.Context, since time.Time) {
	now, unit := time.Now(), time.Second
	if now.Truncate(time.Minute).After(since) {
		unit = time.Minute
	}
	select {
	case <-time.After(now.Truncate(unit).Add(unit).Sub(now)):
	case <-ctx.Done():
	}
}

// requireNoEarlierHarm returns an error if [batch.requireUnharmed] has left a note.
func (s *side) requireNoEarlierHarm() error {
	harm, _ := os.ReadFile(s.harmNote()) // there is seldom one
	if len(harm) == 0 {
		return nil
	}
	return fmt.Errorf("could not check: %s; once its code is back, delete %s", harm, s.harmNote())
}

// harmNote returns the file that says that the side's code was overwritten.
func (s *side) harmNote() string {
	return notePath("overwritten", fmt.Sprint(s.project.Dir, s.build, s.words()))
}

// notePath returns a file in the user's cache folder, for what a later check has to know.
func notePath(kind, about string) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		dir = os.TempDir()
	}
	key := sha256.Sum256([]byte(about))
	return filepath.Join(dir, "boatparity", fmt.Sprintf("%s-%x", kind, key[:8]))
}
