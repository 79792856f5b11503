package shrink

import (
	"context"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/boatcheck/answers"
	"github.com/boatparity/boatparity/internal/engine/casefile"
)

// refuseForeignCase protects the answers of a case that parity did not write.
func refuseForeignCase(path string) error {
	if old, err := casefile.Read(path); err == nil && !old.Own {
		return fmt.Errorf("%s is a case that parity did not write, and is not replaced", path)
	}
	return nil
}

// save writes the best state as a case.
func (s *search) save(ctx context.Context) (Result, error) {
	c := &casefile.Case{
		Comment: fmt.Sprintf("Shrunk from %s, where %s.\nThe answers are those of %s; the candidate was %s.",
			s.Origin, s.target, s.Reference.Describe().Name, s.Candidate.Describe().Name),
		Window: s.best.window,
		Own:    true,
		Files:  s.best.mapFS(),
	}
	if err := s.addAnswers(ctx, c); err != nil {
		return Result{}, err
	}
	text := c.Format()
	result := Result{Difference: s.target.String(), Window: c.Window, Files: len(c.Files), Bytes: len(text), Trials: s.trials}
	return result, atomicfile.Write(s.Out, text)
}

// addAnswers adds the tables that show the difference. A small case also gets
// whichever of a golden case's six tables the reference can give.
func (s *search) addAnswers(ctx context.Context, c *casefile.Case) error {
	usual := []boatrace.Stage{boatrace.StageSessions, boatrace.StageHistory, boatrace.StageFeatures}
	for _, formulas := range boatrace.AllFormulas() {
		for _, stage := range s.Reference.Describe().Stages {
			needed := formulas == s.target.formulas && s.shows(stage)
			if !needed && (!s.best.isSmall() || !slices.Contains(usual, stage)) {
				continue
			}
			answer, err := answers.Of(ctx, s.Reference, c, formulas, stage)
			switch {
			case err == nil:
				c.Answers = append(c.Answers, answer...)
			case needed || ctx.Err() != nil:
				return fmt.Errorf("the reference gives no %s/%s: %w", formulas, stage, err)
			}
		}
	}
	return nil
}

// shows reports whether the trials compared the stage.
func (s *search) shows(stage boatrace.Stage) bool {
	if stages := s.stages(); len(stages) > 0 {
		return slices.Contains(stages, stage)
	}
	return slices.Contains(s.Candidate.Describe().Stages, stage)
}
