package paritytest

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Option changes how tables are compared. Most have the name of a flag of "parity
// diff", and a report calls them by that: --ignore-row-order is [IgnoreRowOrder].
// An Option may be shared between tests. The zero Option does nothing.
//
// Where an option takes columns, * in a name matches any text and ? any one
// character, except in [Key] and [Rename].
type Option struct{ apply func(*settings) error }

// settings is what the options of one call add up to.
type settings struct {
	compare.Options
	join, allowEmpty bool
	differences      io.Writer
	// These are for [Rewrite]. Each assumption is a func([]In) bool.
	seed        int64
	inputs      int
	assumptions []any
}

// listedRows is how many differing rows a report can list.
const listedRows = 20

func newSettings(options []Option) (*settings, error) {
	s := &settings{seed: 1, inputs: defaultInputs, Options: compare.Options{
		MaxDetail: listedRows, Rename: map[string]string{}, Accept: map[string]string{},
		Tolerances: map[string]table.Limit{}, RelativeTolerances: map[string]table.Limit{},
	}}
	var errs []error
	for _, o := range options {
		if o.apply != nil {
			errs = append(errs, o.apply(s))
		}
	}
	if err := errors.Join(append(errs, s.Validate())...); err != nil {
		return nil, couldNotCheck(err)
	}
	return s, nil
}

// option returns an Option that cannot be wrong.
func option(set func(*settings)) Option {
	return Option{func(s *settings) error {
		set(s)
		return nil
	}}
}

// Key names the columns that identify a row. Rows are then paired by them, and a
// report names a row by its key. It does not forgive the order of rows.
func Key(columns ...string) Option {
	return option(func(s *settings) { s.Key = append(s.Key, columns...) })
}

// IgnoreRowOrder forgives the order of rows. A repeated row still counts.
func IgnoreRowOrder() Option { return option(func(s *settings) { s.IgnoreRowOrder = true }) }

// IgnoreColumnOrder forgives the order of columns, and so of a row's fields.
func IgnoreColumnOrder() Option { return option(func(s *settings) { s.IgnoreColumnOrder = true }) }

// IgnoreColumns leaves out columns, or parts of them. One side may lack them.
func IgnoreColumns(columns ...string) Option {
	return option(func(s *settings) { s.IgnoreColumns = append(s.IgnoreColumns, columns...) })
}

// IgnoreListOrder forgives the order within the lists of these columns. A repeated
// element still counts.
func IgnoreListOrder(columns ...string) Option {
	return option(func(s *settings) { s.IgnoreListOrder = append(s.IgnoreListOrder, columns...) })
}

// Rename says that a column of want has another name in got.
func Rename(inWant, inGot string) Option {
	return Option{func(s *settings) error { return setOnce(s.Rename, inWant, inGot) }}
}

// Tolerance lets a column's numbers be this far apart. With a [time.Duration], it
// applies to times and durations instead.
func Tolerance[Limit int | float64 | time.Duration](column string, limit Limit) Option {
	return Option{func(s *settings) error { return setLimit(s.Tolerances, column, fmt.Sprint(limit)) }}
}

// RelativeTolerance lets a column's numbers differ by this fraction of the number
// in want. If the column also has a [Tolerance], either is enough.
func RelativeTolerance(column string, fraction float64) Option {
	return Option{func(s *settings) error { return setLimit(s.RelativeTolerances, column, fmt.Sprint(fraction)) }}
}

func setLimit(limits map[string]table.Limit, column, text string) error {
	var limit table.Limit
	if err := limit.UnmarshalText([]byte(text)); err != nil {
		return fmt.Errorf("column %q: %w", column, err)
	}
	return setOnce(limits, column, limit)
}

// setOnce refuses two different values for a column, since the looser could win unseen.
func setOnce[V string | table.Limit](values map[string]V, column string, value V) error {
	if earlier, given := values[column]; given && fmt.Sprint(earlier) != fmt.Sprint(value) {
		return fmt.Errorf("column %q is given both %v and %v", column, earlier, value)
	}
	values[column] = value
	return nil
}

// Values forgives how values are written: spaces around text, and the spelling of
// numbers, booleans, dates and times, so that "1.0" equals 1. In CSV it also
// forgives line ends, quoting and the separator.
func Values() Option { return option(func(s *settings) { s.Values = true }) }

// Null makes these texts equal null. Null("") makes an empty string equal nil.
func Null(texts ...string) Option {
	return option(func(s *settings) { s.Null = append(s.Null, texts...) })
}

// TimeZone gives the zone of the timestamps in a [File] that have none. Without it
// they never equal a time.Time. The zone cannot be [time.Local], because the
// result would then depend on the machine.
func TimeZone(zone *time.Location) Option {
	return Option{func(s *settings) error {
		if zone == nil || zone == time.Local {
			return errors.New("TimeZone needs a zone that is the same on every machine, such as time.UTC")
		}
		s.TimeZone.Location = zone
		return nil
	}}
}

// Accept forgives the differences that a rule describes, for a change that is
// meant. The reason is shown with the rule in a report. Rules read like these:
//
//	Net where Region = 'east'
//	missing rows where Qty = 0
//	Tax up to 20 rows
func Accept(rule, reason string) Option {
	return option(func(s *settings) { s.Accept[rule] = reason })
}

// Mask compares these columns as usual, but keeps their values out of a failure's
// message. A golden file still holds them.
func Mask(columns ...string) Option {
	return option(func(s *settings) { s.Mask = append(s.Mask, columns...) })
}

// StrictTypes makes a column's changed type a difference, even where the values are equal.
func StrictTypes() Option { return option(func(s *settings) { s.StrictTypes = true }) }

// AllowEmpty lets two tables without a row be equal. Otherwise that fails the
// test, because it usually means that both sides lost their input.
func AllowEmpty() Option { return option(func(s *settings) { s.allowEmpty = true }) }

// Differences writes every difference to w, as CSV. A report lists only the first.
func Differences(w io.Writer) Option { return option(func(s *settings) { s.differences = w }) }

// As gives the format of a [File] whose name gives none, such as "parquet" or "jsonl".
func As(format string) Option {
	return Option{func(s *settings) error {
		s.As = format
		_, err := formats.Named(format)
		return err
	}}
}

// Join makes each [File] that is a folder one table in parts.
func Join() Option { return option(func(s *settings) { s.join = true }) }

// NoHeader says that the first row of a [File] is data. The columns of both sides
// are then named "1", "2" and so on.
func NoHeader() Option { return option(func(s *settings) { s.NoHeader = true }) }

// Separator gives the character between the cells of CSV, if the header does not make it plain.
func Separator(c rune) Option {
	return Option{func(s *settings) error { return s.Separator.UnmarshalText([]byte(string(c))) }}
}

// Comment says that the lines of CSV that begin with prefix are not rows.
func Comment(prefix string) Option { return option(func(s *settings) { s.Comment = prefix }) }
