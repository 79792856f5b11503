package main

import (
	"cmp"
	"encoding"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// tableFlags are the flags that say how two tables are compared.
type tableFlags struct {
	settings                                compare.Options
	renames, tolerances, relativeTolerances []assignment
	accepted                                []string
	differences                             string
}

// assignment is the value of a flag of the form NAME=VALUE.
type assignment struct{ name, value string }

func (f *tableFlags) register(cmd *cobra.Command) {
	f.registerOptions(cmd)
	cli.NameFlag(cmd, &f.differences, "differences", "FILE", "write every difference to this file, as CSV")
}

// registerOptions adds the flags that parity.toml has for each table.
func (f *tableFlags) registerOptions(cmd *cobra.Command) {
	s, flags := &f.settings, cmd.Flags()
	cli.ListVar(cmd, &s.Key, "key", "COLUMNS", "the columns that identify a row, with commas between", parseColumns)
	flags.BoolVar(&s.IgnoreRowOrder, "ignore-row-order", false, "forgive the order of rows")
	flags.BoolVar(&s.IgnoreColumnOrder, "ignore-column-order", false, "forgive the order of columns")
	cli.ListVar(cmd, &s.IgnoreColumns, "ignore-columns", "COLUMNS", "leave out these columns; * and ? match", parseColumns)
	cli.ListVar(cmd, &f.renames, "rename", "OLD=NEW", "the reference's column OLD is the candidate's NEW", cli.One(parseAssignment))
	flags.BoolVar(&s.Values, "values", false, "forgive line ends, quoting, separator, byte-order mark, outer spaces, and the spelling of numbers, booleans, dates and times")
	flags.StringArrayVar(&s.Null, "null", nil, "`TEXT` equals null, or an empty cell")
	cli.ListVar(cmd, &f.tolerances, "tolerance", "COL=LIMIT", "let a column's numbers be this far apart, or with a unit (2s) its times; * and ? match", cli.One(parseAssignment))
	cli.ListVar(cmd, &f.relativeTolerances, "relative-tolerance", "COL=LIMIT", "the same, as a fraction of the reference's number", cli.One(parseAssignment))
	cli.Var(cmd, &s.TimeZone, "time-zone", "ZONE", "a timestamp without a zone is in this one, such as UTC or Asia/Tokyo", parseText[compare.Zone])
	cli.ListVar(cmd, &s.IgnoreListOrder, "ignore-list-order", "COLUMNS", "forgive the order within these lists", parseColumns)
	flags.BoolVar(&s.StrictTypes, "strict-types", false, "a changed type is a difference even where the values are equal")
	cli.ListVar(cmd, &s.Mask, "mask", "COLUMNS", "compare these columns, but show none of their values; * and ? match", parseColumns)
	flags.StringArrayVar(&f.accepted, "accept", nil, "a `RULE` for differences that are meant, such as \"net where region = 'east'\" or \"missing rows up to 20 rows\"")
	cli.Var(cmd, &s.As, "as", "FORMAT", "the format of a pipe, or of a file whose name gives none: "+strings.Join(formats.Names(), ", "), parseFormat)
	flags.BoolVar(&s.NoHeader, "no-header", false, "the first row is data, and the columns are named 1, 2, ...")
	cli.Var(cmd, &s.Separator, "separator", "C", `the separator, if the header does not make it plain; \t is a tab`, parseText[compare.Separator])
	cli.Var(cmd, &s.Comment, "comment", "PREFIX", "lines that begin so are not rows", notEmpty)
}

// parseColumns reads names as a line of CSV, so that one with a comma can be
// quoted.
func parseColumns(text string) ([]string, error) {
	if text == "" {
		return nil, errors.New("name at least one column")
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.LazyQuotes = true
	lines, err := reader.ReadAll()
	if err != nil || len(lines) != 1 {
		return nil, errors.New("put commas between the columns, and double quotes around a name with a comma")
	}
	return lines[0], nil
}

func parseAssignment(text string) (assignment, error) {
	i := strings.LastIndex(text, "=")
	if i <= 0 {
		return assignment{}, errors.New("write a column's name, then =, then the value")
	}
	return assignment{text[:i], text[i+1:]}, nil
}

func notEmpty(text string) (string, error) {
	if text == "" {
		return "", errors.New("it is empty")
	}
	return text, nil
}

// parseText reads a value as parity.toml would.
func parseText[T any, P interface {
	*T
	encoding.TextUnmarshaler
}](text string) (value T, err error) {
	if text == "" {
		return value, errors.New("it is empty")
	}
	err = P(&value).UnmarshalText([]byte(text))
	return value, err
}

func parseFormat(name string) (string, error) {
	_, err := formats.Named(name)
	return name, err
}

// options checks the flags, and returns them as options. out is the report's file.
func (f *tableFlags) options(out string) (*compare.Options, error) {
	if f.differences != "" && out != "" && (filetree.SamePlace(f.differences, out) || filetree.Holds(f.differences, out)) {
		return nil, cli.Usagef("--differences and --out both name %s", out)
	}
	s := f.settings
	s.Accept = map[string]string{}
	for _, rule := range f.accepted {
		s.Accept[rule] = ""
	}
	var errs [3]error
	s.Rename, errs[0] = byName("--rename", f.renames, notEmpty)
	s.Tolerances, errs[1] = byName("--tolerance", f.tolerances, parseText[table.Limit])
	s.RelativeTolerances, errs[2] = byName("--relative-tolerance", f.relativeTolerances, parseText[table.Limit])
	if err := cmp.Or(errors.Join(errs[:]...), s.Validate()); err != nil {
		return nil, cli.Usagef("%v", err)
	}
	return &s, nil
}

// byName parses a flag's values, and refuses two different ones for a name.
func byName[T any](flag string, assignments []assignment, parse func(string) (T, error)) (map[string]T, error) {
	values, given := map[string]T{}, map[string]string{}
	for _, a := range assignments {
		if earlier, repeated := given[a.name]; repeated && earlier != a.value {
			return nil, fmt.Errorf("%s gives %q both %q and %q", flag, a.name, earlier, a.value)
		}
		value, err := parse(a.value)
		if err != nil {
			return nil, fmt.Errorf("%s %s=%s: %w", flag, a.name, a.value, err)
		}
		values[a.name], given[a.name] = value, a.value
	}
	return values, nil
}

// compare runs a comparison that uses the options and, if it gives a result,
// replaces the file that --differences names.
func (f *tableFlags) compare(options *compare.Options, run func() (*engine.Result, error)) (*engine.Result, error) {
	if f.differences == "" {
		return run()
	}
	file, err := atomicfile.Create(f.differences) // first, so that a bad path costs no comparison
	if err != nil {
		return nil, err
	}
	defer file.Discard()
	options.Differences = compare.NewDifferences()
	defer options.Differences.Close() //nolint:errcheck // nothing in it is needed any more
	result, err := run()
	if err != nil {
		return nil, err
	}
	if _, err := options.Differences.WriteTo(file); err != nil {
		return nil, err
	}
	return result, file.Commit()
}

// applyTo returns the pipeline with these options added to each table's own.
func (f *tableFlags) applyTo(pipeline *engine.Pipeline) (*engine.Pipeline, error) {
	common, err := f.options("")
	if err != nil || common.Flags() == nil {
		return pipeline, err
	}
	return withTableOptions(pipeline, common), nil
}

// withTableOptions returns a copy of the pipeline in which every table also has
// the common options.
func withTableOptions(pipeline *engine.Pipeline, common *compare.Options) *engine.Pipeline {
	changed := *pipeline
	changed.ID, changed.Tables = pipeline.ID+strings.Join(common.Flags(), " "), slices.Clone(pipeline.Tables)
	for i, table := range changed.Tables {
		changed.Tables[i].Options = table.Options.With(common)
	}
	return &changed
}
