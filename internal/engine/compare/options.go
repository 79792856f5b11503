package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Options say how to compare. The zero value compares exactly. Those with a TOML
// name are a user's, and the manual describes each.
type Options struct {
	// Key names the columns that identify a row.
	Key               []string `toml:"key"`
	IgnoreRowOrder    bool     `toml:"ignore_row_order"`
	IgnoreColumnOrder bool     `toml:"ignore_column_order"`
	// IgnoreColumns, IgnoreListOrder and the tolerances take names, patterns with
	// * and ?, and the parts of nested columns, such as items.price.
	IgnoreColumns      []string               `toml:"ignore_columns"`
	IgnoreListOrder    []string               `toml:"ignore_list_order"`
	Tolerances         map[string]table.Limit `toml:"tolerance"`
	RelativeTolerances map[string]table.Limit `toml:"relative_tolerance"`
	// Rename maps a column's name in the reference to its name in the candidate.
	Rename map[string]string `toml:"rename"`
	// Values forgives how a table and its values are written.
	Values bool `toml:"values"`
	// Null lists the texts that equal null.
	Null        []string `toml:"null"`
	TimeZone    Zone     `toml:"time_zone" json:",omitzero"`
	StrictTypes bool     `toml:"strict_types"`
	// Mask takes names as IgnoreColumns does. Their values are compared, but not shown.
	Mask []string `toml:"mask"`
	// Accept maps each rule for differences that are meant to its reason, which may be "".
	Accept map[string]string `toml:"accept"`
	// These four are [table.Hints].
	As        string    `toml:"as"`
	NoHeader  bool      `toml:"no_header"`
	Separator Separator `toml:"separator" json:",omitzero"`
	Comment   string    `toml:"comment"`

	// DefaultKey stands in for a Key that is not given, or whose columns the tables lack.
	DefaultKey []string `toml:"-"`
	// IsPart says that the tables are one day or file of several, so that the caller
	// must see to it that the limits of Accept hold for all together.
	IsPart bool `toml:"-"`
	// SameSpacing says that the tables were cut from two texts with as many blank lines,
	// and the same end. Which part got those depends on the order of rows.
	SameSpacing bool `toml:"-" json:"-"`
	// Observer, unless it is nil, is shown what the comparison found.
	Observer Observer `toml:"-" json:"-"`
	// MaxDetail is how many differing rows are listed. At least one is.
	MaxDetail int `toml:"-"`
	// Differences, unless it is nil, receives every difference.
	Differences *Differences `toml:"-" json:"-"`
	// Progress, unless it is nil, is called as a comparison reads, never twice
	// at once for one comparison. The total grows if another pass is needed.
	Progress func(doneBytes, totalBytes int64) `toml:"-" json:"-"`

	// common lists the names that came from [Options.With].
	common []string
	sizes  sizes
}

// Separator is the character between cells, or 0 to take it from the header.
type Separator byte

// UnmarshalText reads one character, or \t for a tab.
func (s *Separator) UnmarshalText(text []byte) error {
	switch {
	case len(text) == 0:
		*s = 0
	case string(text) == `\t` || string(text) == "tab":
		*s = '\t'
	case len(text) > 1 || text[0] >= 0x80 || strings.ContainsAny(string(text), "\x00\"\r\n"):
		return fmt.Errorf(`the separator %q must be one ASCII character, or \t, and not a quote or a line break`, text)
	default:
		*s = Separator(text[0])
	}
	return nil
}

// MarshalText returns the character.
func (s Separator) MarshalText() ([]byte, error) { return []byte{byte(s)}, nil }

// Zone is the zone of timestamps that have none. Its Location is nil if it is not known.
type Zone struct{ *time.Location }

// UnmarshalText reads a zone's name. It refuses "Local", which would make the
// verdict depend on the machine.
func (z *Zone) UnmarshalText(text []byte) (err error) {
	z.Location, err = time.LoadLocation(string(text))
	if err != nil || len(text) == 0 || z.Location == time.Local {
		return fmt.Errorf("%q is not the name of a time zone, such as UTC or Asia/Tokyo", text)
	}
	return nil
}

// MarshalText returns the zone's name.
func (z Zone) MarshalText() ([]byte, error) { return []byte(z.String()), nil }

// Validate returns an error if the options contradict themselves.
func (o *Options) Validate() error {
	if strings.ContainsAny(o.Comment, "\r\n") {
		return fmt.Errorf("the comment prefix %q holds a line break", o.Comment)
	}
	for _, name := range o.Key {
		if slices.Contains(o.IgnoreColumns, name) {
			return fmt.Errorf("column %q is in the key, so it cannot be ignored", name)
		}
	}
	for _, text := range sortedKeys(o.Accept) {
		if _, err := condition.ParseRule(text); err != nil {
			return fmt.Errorf("the accept rule %w", err)
		}
	}
	olds := map[string]string{}
	for _, old := range sortedKeys(o.Rename) {
		if other, taken := olds[o.Rename[old]]; taken {
			return fmt.Errorf("columns %q and %q are both renamed to %q", other, old, o.Rename[old])
		}
		olds[o.Rename[old]] = old
	}
	for name, limit := range o.Tolerances {
		if limit.String() == "" {
			return fmt.Errorf("the tolerance of %q must be a number, or a time such as 2s", name)
		}
	}
	for name, limit := range o.RelativeTolerances {
		if limit.String() == "" || !limit.Kinds().Has(table.KindNumber) {
			return fmt.Errorf("the relative tolerance of %q must be a number", name)
		}
	}
	return nil
}

// Hints returns how the tables are to be read.
func (o *Options) Hints() table.Hints {
	return table.Hints{As: o.As, NoHeader: o.NoHeader, Separator: byte(o.Separator), Comment: o.Comment, Padded: o.Values, IsHeader: o.hasKey}
}

// hasKey reports whether some names include all of a key's. A renamed column goes
// by either name.
func (o *Options) hasKey(names []string) bool {
	for old, name := range o.Rename {
		if slices.Contains(names, old) || slices.Contains(names, name) {
			names = append(slices.Clip(names), old, name)
		}
	}
	hasAll := func(key []string) bool {
		return len(key) > 0 && !slices.ContainsFunc(key, func(name string) bool { return !slices.Contains(names, name) })
	}
	return hasAll(o.Key) || hasAll(o.DefaultKey)
}

// With returns a table's options with those added that were given for every
// table. Where both say something about one column or setting, common wins.
func (o *Options) With(common *Options) *Options {
	both := *o
	if len(common.Key) > 0 {
		both.Key = common.Key
		if len(o.Key) > 0 {
			both.DefaultKey = o.Key
		}
	}
	both.IgnoreRowOrder = o.IgnoreRowOrder || common.IgnoreRowOrder
	both.IgnoreColumnOrder = o.IgnoreColumnOrder || common.IgnoreColumnOrder
	both.IgnoreColumns = slices.Concat(o.IgnoreColumns, common.IgnoreColumns)
	both.IgnoreListOrder = slices.Concat(o.IgnoreListOrder, common.IgnoreListOrder)
	both.Tolerances = merged(o.Tolerances, common.Tolerances)
	both.RelativeTolerances = merged(o.RelativeTolerances, common.RelativeTolerances)
	both.Rename = merged(o.Rename, common.Rename)
	both.Accept = merged(common.Accept, o.Accept) // a table's own rule has a reason
	both.Values = o.Values || common.Values
	both.Null = slices.Concat(o.Null, common.Null)
	both.TimeZone = cmp.Or(common.TimeZone, o.TimeZone)
	both.StrictTypes = o.StrictTypes || common.StrictTypes
	both.Mask = slices.Concat(o.Mask, common.Mask)
	both.As = cmp.Or(common.As, o.As)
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
// report progress, and have no observer.
func (o *Options) Quiet() *Options {
	quiet := *o
	quiet.Differences, quiet.Progress, quiet.Observer = nil, nil, nil
	return &quiet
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
	return slices.Concat(o.IgnoreColumns, o.IgnoreListOrder, o.Mask, sortedKeys(o.Tolerances), sortedKeys(o.RelativeTolerances))
}

// names returns every name and pattern, each once.
func (o *Options) names() []string {
	return distinct(slices.Concat(o.exactNames(), o.patterns(), o.acceptedNames()))
}

func distinct(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}
