package parquet

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// applyExtension gives a node the meaning of its Arrow extension type, if the stored
// values alone would mislead. Any other extension is compared as it is stored.
func (n *node) applyExtension() {
	var details struct {
		Freq, Closed       string
		Shape, Permutation []int
	}
	const prefix = metadataPrefix + "ARROW:extension:"
	_ = json.Unmarshal([]byte(n.traits[prefix+"metadata"]), &details) // some extensions have none
	// fastparquet writes no Arrow schema, and names a period only in pandas' metadata.
	frequency, isPeriod := strings.CutPrefix(strings.TrimSuffix(n.traits[pandasType], "]"), "period[")
	switch name := n.traits[prefix+"name"]; {
	case n.scalar.name == "int64" && (name == "pandas.period" || isPeriod):
		n.setPeriod(cmp.Or(details.Freq, frequency))
	case n.scalar.name == "int8" && name == "arrow.bool8":
		n.scalar.name, n.form, n.layout = "boolean", table.FormBool, asBool
	case name == "pandas.interval":
		n.meaning = "interval(" + details.Closed + ")"
	case name == "arrow.fixed_shape_tensor", name == "arrow.variable_shape_tensor":
		if slices.IsSorted(details.Permutation) { // the default
			details.Permutation = nil
		}
		n.meaning = "tensor(" + strings.TrimSuffix(fmt.Sprint(details.Shape, details.Permutation), " []") + ")"
	}
}

// storedType returns the type that holds an extension's values, given the one that
// [node.applyExtension] named.
func storedType(name string, has traits) string {
	switch extension := has[metadataPrefix+"ARROW:extension:name"]; {
	case extension == "pandas.period", strings.HasPrefix(has[pandasType], "period["):
		return "int64"
	case extension == "arrow.bool8":
		return "int8"
	}
	return name
}

// period is the frequency of pandas' periods, which are stored as a count of units
// since 1970. They are read as the text that pandas prints, and so writes to CSV.
type period struct {
	unit string
	// anchor is the last month of a year, or the last day of a week.
	anchor string
}

var frequencyParts = regexp.MustCompile(`(?s)^(\d*)([^-]*)-?(.*)$`)

func (n *node) setPeriod(frequency string) {
	parts := frequencyParts.FindStringSubmatch(frequency)
	// These are the units' names before pandas 2.2.
	old := map[string]string{"A": "Y", "H": "h", "T": "min", "S": "s", "L": "ms", "U": "us", "N": "ns"}
	n.period = period{unit: cmp.Or(old[parts[2]], parts[2]), anchor: parts[3]}
	n.scalar.name, n.form, n.layout = "text", table.FormText, asPeriod
	// The text does not say how many units long a period is, nor when its year ends.
	n.meaning = "period(" + strings.TrimSuffix(parts[1]+n.period.unit+"-"+n.period.anchor, "-") + ")"
}

func (p period) text(count int64) string {
	day := func(days int64) string { return time.Unix(days*secondsPerDay, 0).UTC().Format(time.DateOnly) }
	month := func(months int64) time.Time { return time.Date(1970, time.Month(months+1), 1, 0, 0, 0, 0, time.UTC) }
	switch size := max(count, -count); {
	case p.unit == "ns":
		return time.Unix(0, count).UTC().Format(time.DateTime + ".000000000")
	case p.unit == "us":
		return time.UnixMicro(count).UTC().Format(time.DateTime + ".000000")
	case p.unit == "ms":
		return time.UnixMilli(count).UTC().Format(time.DateTime + ".000")
	case size < 0 || size > maxPeriods: // the arithmetic below would overflow
	case p.unit == "s":
		return time.Unix(count, 0).UTC().Format(time.DateTime)
	case p.unit == "min", p.unit == "h":
		return time.Unix(count*map[string]int64{"min": 60, "h": 3600}[p.unit], 0).UTC().Format("2006-01-02 15:04")
	case p.unit == "D":
		return day(count)
	case p.unit == "B": // business days, of which 1970-01-01 is a week's fourth
		weekday := ((count+3)%5 + 5) % 5
		return day((count+3-weekday)/5*7 + weekday - 3)
	case p.unit == "W": // week 1 ends on the first such day from Sunday, 1970-01-04
		last := 7*count - 4 + int64(strings.Index("SUNMONTUEWEDTHUFRISAT", p.anchor)/3)
		return day(last-6) + "/" + day(last)
	case p.unit == "M":
		return month(count).Format("2006-01")
	case p.unit == "Q":
		return fmt.Sprint(month(3*count).Format("2006Q"), count&3+1)
	case p.unit == "Y":
		return month(12 * count).Format("2006")
	}
	return fmt.Sprint(count, " ", p.unit)
}

// maxPeriods is more seconds than there are up to the year 9999.
const maxPeriods = 1 << 38

// count returns the count that has a text, if there is one in the years 0 to 9999.
func (p period) count(text string) int64 {
	// The texts of those years sort as their counts do, so the bits are found one by one.
	count, origin := int64(0), p.text(0)
	sign := int64(strings.Compare(text, origin))
	for step := int64(1) << 62; step > 0; step /= 2 {
		next := p.text(count + sign*step)
		if len(next) == len(origin) && fourDigitYear.MatchString(next) && int64(strings.Compare(next, text)) != sign {
			count += sign * step
		}
	}
	return count
}

var fourDigitYear = regexp.MustCompile(`^\d{4}($|[-Q])`)
