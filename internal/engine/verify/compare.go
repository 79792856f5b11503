package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/boatcheck/answers"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/subprocess"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

const rowsListed = 20

// comparison is the candidate's answers held against a case's.
type comparison struct {
	report.Report
	given map[int]casefile.Answer // by the index of the case's answer
}

// compare returns an error if the case cannot be checked. The candidate's
// failure is no such error, but a difference.
func (v Verifier) compare(ctx context.Context, c *casefile.Case) (*comparison, error) {
	candidate := v.Candidate.Describe()
	result := &comparison{given: map[int]casefile.Answer{}}
	result.Verdict = harness.Equal
	result.Reference.Name, result.Candidate = "the case", report.Side{Name: candidate.Name, Build: candidate.Build}
	for _, formulas := range boatrace.AllFormulas() {
		indexes, stages := v.choose(c, formulas)
		if len(stages) == 0 {
			continue
		}
		if i := slices.IndexFunc(stages, func(s boatrace.Stage) bool { return !slices.Contains(candidate.Stages, s) }); i >= 0 {
			return nil, fmt.Errorf("%s has no stage %s: choose the others with --stage", candidate.Name, stages[i])
		}
		given, err := answers.Of(ctx, v.Candidate, c, formulas, stages...)
		if err != nil {
			if candidate.Method == harness.ByLookUp {
				return nil, err
			}
			result.fail(formulas, err)
			return result, nil
		}
		for k, i := range indexes {
			result.given[i] = given[k]
			result.add(c.Answers[i], given[k])
		}
	}
	if len(result.given) == 0 {
		return nil, errors.New("it has no answer for the chosen formulas and stages")
	}
	return result, nil
}

// choose returns the chosen answers of one formula set, and their stages.
func (v Verifier) choose(c *casefile.Case, formulas boatrace.Formulas) (indexes []int, stages []boatrace.Stage) {
	for i, answer := range c.Answers {
		if answer.Formulas == formulas && isChosen(v.Formulas, formulas) && isChosen(v.Stages, answer.Stage) {
			indexes, stages = append(indexes, i), append(stages, answer.Stage)
		}
	}
	return indexes, stages
}

func isChosen[T comparable](choice []T, value T) bool {
	return len(choice) == 0 || slices.Contains(choice, value)
}

func (c *comparison) add(want, got casefile.Answer) {
	// Only a key that is given can make Compare fail.
	table, _ := tablediff.Compare(string(want.Stage)+".csv", want.Table, got.Table, tablediff.Options{MaxDetail: rowsListed})
	group := report.Group{Name: fmt.Sprintf("%s/%s", want.Formulas, want.Stage), Formulas: want.Formulas, Stage: want.Stage}
	group.Add(table)
	c.Groups = append(c.Groups, group)
	c.Compared.Files++
	c.Compared.Rows += group.Rows
	c.Compared.Cells += group.Cells
	if c.Verdict == harness.Equal && table.Verdict != harness.Equal {
		c.Verdict, c.Summary = harness.Different, "different: "+want.Name()+" is not what the candidate gives"
	}
}

func (c *comparison) fail(formulas boatrace.Formulas, err error) {
	c.Verdict, c.Summary = harness.Different, fmt.Sprintf("different: the candidate failed (%s formulas)", formulas)
	c.Candidate.Failure = &report.Failure{Message: err.Error()}
	if crash, ok := errors.AsType[*subprocess.Error](err); ok {
		c.Candidate.Failure.Stderr = crash.Stderr
	}
}
