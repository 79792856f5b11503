package tablediff

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/decimal"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// Limit is a tolerance. It is read from text, and stays an exact decimal.
type Limit = decimal.Limit

// Settings are the options as a user gives them, by flags or in parity.toml.
// docs/diff.md describes each.
type Settings struct {
	Key                []string          `toml:"key"`
	IgnoreRowOrder     bool              `toml:"ignore_row_order"`
	IgnoreColumnOrder  bool              `toml:"ignore_column_order"`
	IgnoreColumns      []string          `toml:"ignore_columns"`
	Rename             map[string]string `toml:"rename"`
	Values             bool              `toml:"values"`
	Null               []string          `toml:"null"`
	Tolerances         map[string]Limit  `toml:"tolerance"`
	RelativeTolerances map[string]Limit  `toml:"relative_tolerance"`
	NoHeader           bool              `toml:"no_header"`
	Separator          string            `toml:"separator"`
	Comment            string            `toml:"comment"`
}

// Options say how to compare. The zero value compares exactly.
type Options struct {
	// Key names the columns that identify a row.
	Key               []string
	IgnoreRowOrder    bool
	IgnoreColumnOrder bool
	// IgnoreColumns holds names, and patterns with * and ?.
	IgnoreColumns []string
	// Rename maps a column's name in the reference to its name in the candidate.
	Rename map[string]string
	// Values forgives how a table is written. Parquet and JSON Lines imply it.
	Values bool
	// Null lists the texts that equal an empty cell.
	Null []string
	// The tolerances are by column name or pattern.
	Tolerances, RelativeTolerances map[string]Limit
	NoHeader                       bool
	// Separator is 0 to take it from each side's header.
	Separator byte
	// Comment is the prefix of the lines that are not rows.
	Comment string

	// KnownKeys stand in for a Key that is not given: the first whose columns
	// the reference has is used.
	KnownKeys [][]string
	// MaxDetail is how many differing rows are listed. At least one is.
	MaxDetail int
	// Differences, unless it is nil, receives every difference.
	Differences *Differences
	// Progress, unless it is nil, is called as a comparison reads, never twice
	// at once for one comparison. The total grows if another pass is needed.
	Progress func(doneBytes, totalBytes int64)

	// common lists the names that came from [Options.With].
	common []string
	sizes  sizes
}

// With returns a table's options with those added that were given for every
// table. Where both say something about one column or setting, common wins.
func (o *Options) With(common *Options) *Options {
	both := *o
	if len(common.Key) > 0 {
		both.Key = common.Key
		if len(o.Key) > 0 { // for a table without the common key's columns
			both.KnownKeys = slices.Concat([][]string{o.Key}, o.KnownKeys)
		}
	}
	both.IgnoreRowOrder = o.IgnoreRowOrder || common.IgnoreRowOrder
	both.IgnoreColumnOrder = o.IgnoreColumnOrder || common.IgnoreColumnOrder
	both.IgnoreColumns = slices.Concat(o.IgnoreColumns, common.IgnoreColumns)
	both.Rename = merged(o.Rename, common.Rename)
	both.Values = o.Values || common.Values
	both.Null = slices.Concat(o.Null, common.Null)
	both.Tolerances = merged(o.Tolerances, common.Tolerances)
	both.RelativeTolerances = merged(o.RelativeTolerances, common.RelativeTolerances)
	both.NoHeader = o.NoHeader || common.NoHeader
	both.Separator = cmp.Or(common.Separator, o.Separator)
	both.Comment = cmp.Or(common.Comment, o.Comment)
	both.Differences = cmp.Or(common.Differences, o.Differences)
	both.common = common.names()
	return &both
}

func merged[V any](first, second map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, first)
	maps.Copy(both, second)
	return both
}

// IsCommon reports whether a name or pattern was given for every table, so that
// it need match a column of only one.
func (o *Options) IsCommon(name string) bool { return slices.Contains(o.common, name) }

// Quiet returns options that compare alike, but neither gather differences nor
// report progress.
func (o *Options) Quiet() *Options {
	quiet := *o
	quiet.Differences, quiet.Progress = nil, nil
	return &quiet
}

// Options checks the settings, and returns them as options.
func (s Settings) Options() (*Options, error) {
	separator, err := parseSeparator(s.Separator)
	if err := errors.Join(err, s.checkKey(), s.checkRenames()); err != nil {
		return nil, err
	}
	if strings.ContainsAny(s.Comment, "\r\n") {
		return nil, fmt.Errorf("the comment prefix %q holds a line break", s.Comment)
	}
	for _, limits := range []map[string]Limit{s.Tolerances, s.RelativeTolerances} {
		for name, limit := range limits {
			if limit.String() == "" {
				return nil, fmt.Errorf("the tolerance of %q must be a number", name)
			}
		}
	}
	return &Options{
		Key: s.Key, IgnoreRowOrder: s.IgnoreRowOrder, IgnoreColumnOrder: s.IgnoreColumnOrder,
		IgnoreColumns: s.IgnoreColumns, Rename: s.Rename, Values: s.Values, Null: s.Null,
		Tolerances: s.Tolerances, RelativeTolerances: s.RelativeTolerances,
		NoHeader: s.NoHeader, Separator: separator, Comment: s.Comment,
	}, nil
}

func parseSeparator(text string) (byte, error) {
	switch {
	case text == "":
		return 0, nil
	case text == `\t` || text == "tab":
		return '\t', nil
	case len(text) > 1 || text[0] >= 0x80 || strings.ContainsAny(text, "\x00\"\r\n"):
		return 0, fmt.Errorf(`the separator %q must be one ASCII character, or \t, and not a quote or a line break`, text)
	}
	return text[0], nil
}

func (s Settings) checkKey() error {
	for _, name := range s.Key {
		if slices.Contains(s.IgnoreColumns, name) {
			return fmt.Errorf("column %q is in the key, so it cannot be ignored", name)
		}
	}
	return nil
}

func (s Settings) checkRenames() error {
	olds := map[string]string{}
	for _, old := range sortedKeys(s.Rename) {
		if other, taken := olds[s.Rename[old]]; taken {
			return fmt.Errorf("columns %q and %q are both renamed to %q", other, old, s.Rename[old])
		}
		olds[s.Rename[old]] = old
	}
	return nil
}

func sortedKeys[V any](m map[string]V) []string {
	if len(m) == 0 {
		return nil
	}
	return slices.Sorted(maps.Keys(m))
}

// exactNames returns the column names that the options hold, and patterns the
// texts that may be either names or patterns.
func (o *Options) exactNames() []string {
	names := slices.Clone(o.Key)
	for _, old := range sortedKeys(o.Rename) {
		names = append(names, old, o.Rename[old])
	}
	return names
}

func (o *Options) patterns() []string {
	return slices.Concat(o.IgnoreColumns, sortedKeys(o.Tolerances), sortedKeys(o.RelativeTolerances))
}

// names returns every name and pattern, each once.
func (o *Options) names() []string { return distinct(append(o.exactNames(), o.patterns()...)) }

func distinct(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}

// Flags spells the options in force as a user would type them.
func (o *Options) Flags() []string {
	var flags []string
	add := func(given bool, flag string, argument ...string) {
		if given {
			flags = append(flags, strings.Join(append([]string{"--" + flag}, argument...), " "))
		}
	}
	add(len(o.Key) > 0, "key", process.Quote(strings.Join(o.Key, ",")))
	add(o.IgnoreRowOrder, "ignore-row-order")
	add(o.IgnoreColumnOrder, "ignore-column-order")
	add(len(o.IgnoreColumns) > 0, "ignore-columns", process.Quote(strings.Join(o.IgnoreColumns, ",")))
	for _, old := range sortedKeys(o.Rename) {
		add(true, "rename", process.Quote(old+"="+o.Rename[old]))
	}
	add(o.Values, "values")
	for _, text := range o.Null {
		add(true, "null", process.Quote(text))
	}
	for _, name := range sortedKeys(o.Tolerances) {
		add(true, "tolerance", process.Quote(name+"="+o.Tolerances[name].String()))
	}
	for _, name := range sortedKeys(o.RelativeTolerances) {
		add(true, "relative-tolerance", process.Quote(name+"="+o.RelativeTolerances[name].String()))
	}
	add(o.NoHeader, "no-header")
	add(o.Separator != 0, "separator", process.Quote(string(rune(o.Separator))))
	add(o.Comment != "", "comment", process.Quote(o.Comment))
	return flags
}
