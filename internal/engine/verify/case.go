package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Outcome is how a side did on one case.
type Outcome struct {
	Verdict report.Verdict
	// Reports has the report of each variant that did not pass.
	Reports []*report.Report
	// Checked are the tables that were chosen, and Skipped counts the others.
	Checked []Key
	Skipped int
}

// Case checks the candidate against a case's answers, a variant at a time.
func (v Verifier) Case(ctx context.Context, c *casefile.Case) (*Outcome, error) {
	keys, err := keysOf(v.Pipeline, c)
	if err != nil {
		return nil, err
	}
	if c.Window == nil && v.Pipeline.Inputs.DayOf != nil {
		return nil, errors.New("it has no window, and the pipeline needs one")
	}
	outcome := &Outcome{Verdict: report.Equal, Checked: slices.DeleteFunc(slices.Clone(keys), func(key Key) bool {
		return !isChosen(v.Variants, key.Variant) || !isChosen(v.Tables, key.Table)
	})}
	outcome.Skipped = len(keys) - len(outcome.Checked)
	if len(outcome.Checked) == 0 {
		return nil, fmt.Errorf("it has no answer for the chosen %s and %ss", v.Pipeline.Terms.Variant, v.Pipeline.Terms.Table)
	}
	var rowless []*report.Report
	compared := false
	for _, variant := range v.Pipeline.AllVariants() {
		tables := tablesUnder(variant, outcome.Checked)
		if tables == nil {
			continue
		}
		result, err := engine.Check(ctx, caseSide{c, tables}, joined{v.Candidate, v.Pipeline}, engine.Options{
			Pipeline: asCase(v.Pipeline), Input: inputOf(v.Pipeline, c), Window: c.Window,
			Variants: []report.Variant{variant}, Tables: tables, Quick: true, Explain: true,
		})
		if err != nil {
			return nil, err
		}
		result.Window, result.Notes = nil, nil // they would mislead: a case picks its own tables
		if result.NothingToCompare {
			rowless = append(rowless, result.Report)
			continue
		}
		compared = true
		if result.Verdict != report.Equal {
			outcome.Verdict, outcome.Reports = outcome.Verdict.And(result.Verdict), append(outcome.Reports, result.Report)
		}
	}
	if !compared && !c.Rowless {
		outcome.Verdict, outcome.Reports = report.Unchecked, rowless
	}
	return outcome, nil
}

func isChosen[T comparable](choice []T, value T) bool {
	return len(choice) == 0 || slices.Contains(choice, value)
}

func tablesUnder(variant report.Variant, keys []Key) (tables []report.TableName) {
	for _, key := range keys {
		if key.Variant == variant {
			tables = append(tables, key.Table)
		}
	}
	return tables
}

// takeAnswers replaces the case's answers for some tables with the candidate's.
// It refuses to replace an answer that has rows with one that has none, because
// a broken program would then pass.
func (v Verifier) takeAnswers(ctx context.Context, c *casefile.Case, keys []Key) error {
	for _, variant := range v.Pipeline.AllVariants() {
		tables := tablesUnder(variant, keys)
		if tables == nil {
			continue
		}
		given, err := Answers(ctx, v.Pipeline, v.Candidate, c, variant, tables)
		if err != nil {
			return err
		}
		for _, name := range tables {
			key := Key{variant, name}
			table, _ := v.Pipeline.Table(name)
			had, errOld := engine.HasRows(ctx, table, filesOf(c.Answers, key))
			has, errNew := engine.HasRows(ctx, table, filesOf(given, key))
			if err := errors.Join(errOld, errNew); err != nil {
				return err
			}
			if had && !has {
				return fmt.Errorf("the candidate gives no row of %s, and an answer without rows checks nothing", key)
			}
			belongs := func(answer casefile.Answer) bool { _, ok := key.fileOf(answer.Name); return ok }
			at := slices.IndexFunc(c.Answers, belongs)
			c.Answers = slices.DeleteFunc(c.Answers, belongs)
			if at < 0 {
				at = len(c.Answers)
			}
			c.Answers = slices.Insert(c.Answers, at, slices.DeleteFunc(slices.Clone(given), func(a casefile.Answer) bool { return !belongs(a) })...)
		}
	}
	return nil
}
