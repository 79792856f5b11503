package search

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing/fstest"
	"time"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/verify"
)

// proofTries is how many times a nondeterministic candidate is run to see it fail
// the case.
const proofTries = 5

var errUnproven = errors.New("no case is written")

// refuseForeignFile returns an error if path is a non-empty file other than a
// case that parity wrote, so that it is not overwritten.
func refuseForeignFile(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil //nolint:nilerr // nothing is there to lose
	}
	switch old, err := casefile.Read(path); {
	case err != nil:
		return fmt.Errorf("%s exists and is not a case, so it is not replaced", path)
	case !old.Own:
		return fmt.Errorf("%s is a case that parity did not write, and is not replaced", path)
	}
	return nil
}

// save writes the best state as a case, after checking that the reference
// passes the case and the candidate fails it.
func (s *shrinker) save(ctx context.Context) error {
	if s.saved == s.best || s.Out == "" {
		return nil
	}
	text, unsteady, err := s.provenCase(ctx, true)
	if err != nil && ctx.Err() == nil && slices.ContainsFunc(s.best.Files, func(f *input.File) bool { return casefile.HasTextForm(f.Name) }) {
		text, unsteady, err = s.provenCase(ctx, false) // the difference may need the file's very bytes
	}
	if err == nil && unsteady && s.madeUp {
		return errGone
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errUnproven, err)
	}
	if err := atomicfile.Write(s.Out, text); err != nil {
		return err
	}
	s.saved, s.savedAt = s.best, time.Now()
	s.result.Bytes, s.result.Unsteady = len(text), unsteady
	return nil
}

// provenCase returns the text of the best state's case. With readable, it holds
// files such as Parquet as text.
func (s *shrinker) provenCase(ctx context.Context, readable bool) (text []byte, unsteady bool, err error) {
	c := &casefile.Case{
		Comment: fmt.Sprintf("Shrunk from %s, where %s.\nThe answers are those of %s; the candidate was %s.",
			s.Origin, s.target, s.Reference.Describe().Name, s.Candidate.Describe().Name),
		Window: s.best.Window, Own: true, Files: fstest.MapFS{}, Rowless: s.mayLackRows && !s.hasRows,
	}
	for _, f := range s.best.Files {
		name := s.Check.Pipeline.Inputs.CasePrefix + f.Name
		data, err := f.Bytes()
		if err != nil {
			return nil, false, err
		}
		c.Files[name] = &fstest.MapFile{Data: data}
		if readable {
			c.StoreAsText(ctx, name)
		}
	}
	if err := s.addAnswers(ctx, c); err != nil {
		return nil, false, err
	}
	text = c.Format()
	unsteady, err = s.prove(ctx, text)
	return text, unsteady, err
}

// addAnswers adds the reference's answers for the tables that show the
// difference. A small case also gets the hints' extra tables.
func (s *shrinker) addAnswers(ctx context.Context, c *casefile.Case) error {
	pipeline, needed := s.Check.Pipeline, s.trialTables()
	for _, variant := range pipeline.AllVariants() {
		var groups [][]report.TableName // each is one run of the reference
		if variant == s.target.Variant {
			groups = append(groups, needed)
		}
		for _, table := range s.Hints.Extra {
			if s.best.isSmall() && (variant != s.target.Variant || !slices.Contains(needed, table)) {
				groups = append(groups, []report.TableName{table})
			}
		}
		for i, tables := range groups {
			answers, err := verify.Answers(ctx, pipeline, s.Reference, c, variant, tables)
			switch {
			case err == nil:
				c.Answers = append(c.Answers, answers...)
			case i == 0 && variant == s.target.Variant || ctx.Err() != nil:
				return fmt.Errorf("the reference gives no answer for the case: %w", err)
			}
		}
	}
	if s.Reference.Describe().JoinsDays { // such a side may write no file for a table
		for _, table := range needed {
			c.Tables = append(c.Tables, verify.Key{Variant: s.target.Variant, Table: table}.String())
		}
	}
	return nil
}

// prove runs both sides on the case as it will be stored. The reference must
// pass, and the candidate must fail. unsteady says that the candidate passed at
// least once before it failed.
func (s *shrinker) prove(ctx context.Context, text []byte) (unsteady bool, err error) {
	c, err := casefile.Parse(s.Out, text)
	if err != nil {
		return false, err
	}
	run := func(side engine.Side, tables []report.TableName) (*verify.Outcome, error) {
		return verify.Verifier{Pipeline: s.Check.Pipeline, Candidate: &watcher{Side: side, limit: s.limit * patience}, Variants: []report.Variant{s.target.Variant}, Tables: tables}.Case(ctx, c)
	}
	if outcome, err := run(s.Reference, nil); err != nil {
		return false, err
	} else if outcome.Verdict != report.Equal {
		return false, fmt.Errorf("the reference does not pass its own answers (%s)", outcome.Reports[0].Summary)
	}
	for try := range proofTries {
		if outcome, err := run(s.Candidate, s.trialTables()); err != nil || outcome.Verdict == report.Different {
			return try > 0, err
		}
	}
	return false, errors.New("the candidate passes the shrunk case: the difference comes and goes, or disappears when the days are joined into one table")
}
