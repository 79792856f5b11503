package report

import (
	"fmt"
	"slices"
	"strings"
)

// Forgiven counts the differences of one kind that were ignored because of an
// option.
type Forgiven struct {
	// Option is the flag's name, without dashes in front.
	Option string `json:"option"`
	// What names the things counted, in the plural.
	What  string `json:"what"`
	Count int    `json:"count"`
}

// Forgive adds more.Count to the entry with the same Option and What, creating
// it if needed.
func (t *Tally) Forgive(more Forgiven) {
	i := slices.IndexFunc(t.Forgiven, func(f Forgiven) bool { return f.Option == more.Option && f.What == more.What })
	switch {
	case i >= 0:
		t.Forgiven[i].Count += more.Count
	case more.Count > 0:
		t.Forgiven = append(t.Forgiven, more)
	}
}

// Sum returns the tally of all the groups.
func (r *Report) Sum() Tally {
	var sum Tally
	for i := range r.Groups {
		sum.add("", &r.Groups[i].Tally)
	}
	return sum
}

// Agreement returns the summary of a report that found no difference: which
// options the pass needed, and how often.
func (r *Report) Agreement() (summary string, withinTolerance bool) {
	sum := r.Sum()
	var largest *Column
	for i, column := range sum.Tolerated {
		if column.Largest != nil && (largest == nil || column.Largest.Absolute > largest.Largest.Absolute) {
			largest = &sum.Tolerated[i]
		}
	}
	switch {
	case largest != nil:
		return fmt.Sprintf("equal within tolerance: the largest deviation is %g, in %s; needed %s",
			largest.Largest.Absolute, largest.Name, needed(sum.Forgiven)), true
	case sum.Tolerated != nil: // only in masked columns
		return "equal within tolerance: needed " + needed(sum.Forgiven), true
	case sum.Forgiven != nil:
		return "equal with options: needed " + needed(sum.Forgiven), false
	case sum.Accepted > 0:
		return fmt.Sprintf("equal: the same bytes, except where one side confirmed the other's answer as also right (tables: %d)", sum.Accepted), false
	case sum.ByValue:
		return "equal: both sides have the same values", false
	case r.Terms == Terms{}:
		return "equal: both sides have the same bytes", false
	}
	return "equal: both sides give the same bytes", false
}

// needed formats counts as "--values (line ends: 1, quoted cells: 4), --null
// (cells: 2)".
func needed(forgiven []Forgiven) string {
	var options []string
	counts := map[string][]string{}
	for _, f := range forgiven {
		options = union(options, []string{f.Option})
		counts[f.Option] = append(counts[f.Option], fmt.Sprintf("%s: %d", f.What, f.Count))
	}
	for i, option := range options {
		options[i] = fmt.Sprintf("--%s (%s)", option, strings.Join(counts[option], ", "))
	}
	return strings.Join(options, ", ")
}
