package tables

import (
	"fmt"
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// Options are the Python scripts' options. Each applies to every chosen table
// that takes it, and the zero value gives every table its defaults.
type Options struct {
	// K is the weight of the prior, in races.
	K         *float64
	ByStadium bool
	Dates     Dates
	// Report also tests the models on the latest races.
	Report bool
}

// option is the name of an option's flag.
type option string

const (
	optionK         option = "--k"
	optionByStadium option = "--by-stadium"
	optionFrom      option = "--from-date"
	optionTo        option = "--to-date"
	optionReport    option = "--report"
)

// Check refuses an option that none of the chosen tables takes, and a value
// that makes no sense.
func (o Options) Check(chosen Set) error {
	for _, flag := range []struct {
		name  option
		given bool
	}{
		{optionK, o.K != nil}, {optionByStadium, o.ByStadium},
		{optionFrom, o.Dates.From != nil}, {optionTo, o.Dates.To != nil}, {optionReport, o.Report},
	} {
		if flag.given && len(chosen.taking(flag.name)) == 0 {
			return fmt.Errorf("none of the chosen tables takes %s: it is for %s", flag.name, All().taking(flag.name))
		}
	}
	if k := o.kOr(0); k < 0 || math.IsNaN(k) || math.IsInf(k, 0) {
		return fmt.Errorf("%s is %v, and must be a number of races, 0 or more", optionK, k)
	}
	return nil
}

// taking returns the tables of the set that take the option.
func (s Set) taking(o option) (takers Set) {
	for _, t := range s.tables() {
		if slices.Contains(t.options, o) {
			takers = append(takers, t.name)
		}
	}
	return takers
}

func (o Options) kOr(fallback float64) float64 {
	if o.K == nil {
		return fallback
	}
	return *o.K
}

// Dates selects rows by their レース日. From is included and To is not; nil is no bound.
type Dates struct {
	From, To *boatrace.Day
}

// noDate is the date of a row without one. It sorts before every day, as the
// empty string does in the Python program, which compares dates as text.
const noDate boatrace.Day = math.MinInt32

func (d Dates) contain(day boatrace.Day) bool {
	return (d.From == nil || day >= *d.From) && (d.To == nil || day < *d.To)
}

// describe returns the bounds for a message, such as " from 2026-01-01", or ""
// if there are none.
func (d Dates) describe() (text string) {
	if d.From != nil {
		text += " from " + d.From.String()
	}
	if d.To != nil {
		text += " before " + d.To.String()
	}
	return text
}
