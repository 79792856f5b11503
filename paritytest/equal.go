package paritytest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/structs"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// File is a table outside the program, named as an operand of "parity diff" is:
//
//	paritytest.File("testdata/orders.csv.gz")
//	paritytest.File("out/shop.sqlite#orders")
//	paritytest.File("postgres://localhost/shop#select id, total from orders")
//
// Two folders, databases or workbooks are compared table by table. Against one
// table, a folder is a table in parts.
type File string

// Equal reports whether two tables are equal. If they are not, it marks the test
// as failed and prints the report, in which want is the reference and got is the
// candidate. Each table is a slice of structs or a [File].
func Equal(tb testing.TB, want, got any, options ...Option) bool {
	tb.Helper()
	s, err := newSettings(options)
	if err == nil {
		err = s.requireEqual(want, got)
	}
	if err != nil {
		tb.Errorf("%v", err)
	}
	return err == nil
}

// requireEqual returns the report as an error, unless the tables are equal.
func (s *settings) requireEqual(want, got any) error {
	result, err := s.check(want, got)
	switch {
	case err != nil:
		return couldNotCheck(err)
	case result.Verdict == report.Equal || result.NothingToCompare && s.allowEmpty:
		return nil
	case result.NothingToCompare:
		return fmt.Errorf("%s: add paritytest.AllowEmpty() if that is what you expect", result.Summary)
	}
	var text strings.Builder
	if err := render.Write(&text, render.Text, result.Report); err != nil {
		return err
	}
	if len(result.SuggestedFlags) > 0 {
		text.WriteString("Each flag is an option of paritytest: --tolerance Total=0.01 is Tolerance(\"Total\", 0.01).")
	}
	return errors.New("the tables are not equal:\n" + strings.TrimRight(text.String(), "\n"))
}

func couldNotCheck(err error) error { return fmt.Errorf("could not check: %w", err) }

// check compares two tables. Besides what [Equal] takes, each may be a [table.Source].
func (s *settings) check(want, got any) (_ *engine.Result, err error) {
	diff := engine.Diff{Stdin: os.Stdin, Join: s.join, Options: &s.Options}
	diff.Reference, diff.Given[0], err = operand("want", want)
	if err != nil {
		return nil, err
	}
	diff.Candidate, diff.Given[1], err = operand("got", got)
	if err != nil {
		return nil, err
	}
	run, err := diff.Plan()
	if err != nil {
		return nil, err
	}
	if s.differences == nil {
		return run(context.Background())
	}
	s.Differences = compare.NewDifferences()
	defer s.Differences.Close() //nolint:errcheck // temporary
	result, err := run(context.Background())
	if err == nil {
		_, err = s.Differences.WriteTo(s.differences)
	}
	return result, err
}

// operand returns either the path of a table, or the table itself.
func operand(name string, value any) (path string, _ table.Source, _ error) {
	switch value := value.(type) {
	case File:
		return string(value), table.Source{}, nil
	case table.Source:
		return "", value, nil
	case string:
		return "", table.Source{}, fmt.Errorf("%s is a string: write paritytest.File(%[1]s) if it is a path", name)
	}
	data, err := structs.Table(value)
	if err != nil {
		return "", table.Source{}, fmt.Errorf("%s: %w", name, err)
	}
	return "", data.Source(name), nil
}
