package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// parsed is a flag value that is parsed with the command line, so that bad text
// is a usage error.
type parsed[T any] struct {
	target      *T
	parse       func(string) (T, error)
	text        string
	placeholder string
}

func (p *parsed[T]) String() string { return p.text }
func (p *parsed[T]) Type() string   { return p.placeholder }

func (p *parsed[T]) Set(text string) error {
	value, err := p.parse(text)
	if err != nil {
		return err
	}
	*p.target, p.text = value, text
	return nil
}

// Var adds a flag without a default, which parse reads into target. The help
// shows placeholder for its value. cmd.Flags().Changed(name) tells whether it
// was given. Giving it two values is an error; [ListVar] takes several.
func Var[T any](cmd *cobra.Command, target *T, name, placeholder, usage string, parse func(string) (T, error)) {
	cmd.Flags().Var(&parsed[T]{target: target, parse: parse, placeholder: placeholder}, name, usage)
	must(cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions))
}

// list is a flag that may be repeated. Its GetSlice method is how cobra and
// [refuseRepeats] recognise such a flag.
type list[S any] struct {
	parsed[S]
	texts []string
}

func (l *list[S]) Set(text string) error {
	l.texts = append(l.texts, text)
	return l.parsed.Set(text)
}

func (l *list[S]) GetSlice() []string { return l.texts }

// ListVar is [Var] for a flag that may be repeated. Each time, what parse
// returns is appended to target. See [One] and [CommaSeparated].
func ListVar[S ~[]T, T any](cmd *cobra.Command, target *S, name, placeholder, usage string, parse func(string) ([]T, error)) {
	add := func(text string) (S, error) {
		values, err := parse(text)
		return append(*target, values...), err
	}
	cmd.Flags().Var(&list[S]{parsed: parsed[S]{target: target, parse: add, placeholder: placeholder}}, name, usage)
	must(cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions))
}

// One adapts parse for a [ListVar] that takes one value each time.
func One[T any](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		value, err := parse(text)
		return []T{value}, err
	}
}

// CommaSeparated adapts parse for a [ListVar] that takes "a,b" as two values.
func CommaSeparated[T any](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		var values []T
		for field := range strings.SplitSeq(text, ",") {
			value, err := parse(strings.TrimSpace(field))
			if err != nil {
				return nil, err
			}
			values = append(values, value)
		}
		return values, nil
	}
}

// ChoiceFlag adds a flag that takes one of the choices, which the shell can
// complete. Its default is what target holds.
func ChoiceFlag[T ~string](cmd *cobra.Command, target *T, name, usage string, choices ...T) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	parse := func(text string) (T, error) {
		if !slices.Contains(names, text) {
			return "", fmt.Errorf("use one of %s", strings.Join(names, ", "))
		}
		return T(text), nil
	}
	value := &parsed[T]{target: target, parse: parse, text: string(*target), placeholder: strings.Join(names, "|")}
	cmd.Flags().Var(value, name, usage)
	must(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}

// NameFlag adds a flag that names a file, a folder or a side. It refuses an empty
// name, so that an unset variable in a script does not silently select the default.
func NameFlag(cmd *cobra.Command, target *string, name, placeholder, usage string) {
	parse := func(text string) (string, error) {
		if text == "" {
			return "", errors.New("the name is empty")
		}
		return text, nil
	}
	cmd.Flags().Var(&parsed[string]{target: target, parse: parse, placeholder: placeholder}, name, usage)
}

// Require makes it an error to leave out any of the named flags.
func Require(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		must(cmd.MarkFlagRequired(name))
	}
}

// PredictorsFlag adds --predictors.
func PredictorsFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "predictors", "", "a JSON `FILE` that adds or overrides predictors")
}

// RepoFlag adds --repo, which is also spelled --repo-root. Its default is the
// current folder.
func RepoFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "repo", ".", "the checkout or its data folder; --repo-root `DIR` is the same flag")
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "repo-root" {
			return "repo"
		}
		return pflag.NormalizedName(name)
	})
	must(cmd.MarkFlagDirname("repo"))
}

// FormulasFlag adds --formulas, whose default is current.
func FormulasFlag(cmd *cobra.Command, formulas *boatrace.Formulas) {
	*formulas = boatrace.Current
	ChoiceFlag(cmd, formulas, "formulas", "the formula set", boatrace.AllFormulas()...)
}

// StrictFlag adds --strict, and --allow for its exceptions.
func StrictFlag(cmd *cobra.Command, strict *problems.Strictness) {
	cmd.Flags().BoolVar(&strict.On, "strict", false, "make every warning an error, unless --allow names it")
	ListVar(cmd, &strict.Allowed, "allow", "KIND[:FAMILY]",
		"let this warning pass, such as absent-month:title; may be repeated", CommaSeparated(problems.ParseAllowance))
}

// WindowFlag adds --window, which takes A..B or a single day.
func WindowFlag(cmd *cobra.Command, window *boatrace.Window, usage string) {
	Var(cmd, window, "window", "A..B", usage, boatrace.ParseWindow)
}

// MonthFlag adds --month.
func MonthFlag(cmd *cobra.Command, month *boatrace.Month, usage string) {
	Var(cmd, month, "month", "YYYY-MM", usage, boatrace.ParseMonth)
}

// MonthsFlag adds a --month that takes a month or a range of them, and sets
// days to all their days.
func MonthsFlag(cmd *cobra.Command, days *boatrace.Window, usage string) {
	Var(cmd, days, "month", "YYYY-MM[..YYYY-MM]", usage, ParseMonths)
}

// ParseMonths reads YYYY-MM or a range A..B of months, and returns their days.
func ParseMonths(text string) (boatrace.Window, error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		to = from
	}
	first, err := boatrace.ParseMonth(from)
	if err != nil {
		return boatrace.Window{}, err
	}
	last, err := boatrace.ParseMonth(to)
	if err != nil {
		return boatrace.Window{}, err
	}
	days := boatrace.Window{First: first.First(), Last: last.Last()}
	return days, days.Validate()
}

// DatesFlag adds --date, which takes a day or a range of days.
func DatesFlag(cmd *cobra.Command, days *boatrace.Window, usage string) {
	Var(cmd, days, "date", "YYYY-MM-DD[..YYYY-MM-DD]", usage, boatrace.ParseWindow)
}

// must panics on a programming mistake in setting up a command. No input can
// cause one.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
