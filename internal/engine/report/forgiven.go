package report

import "fmt"

// Agreement returns the sentence for a pass, and whether the pass needed a
// tolerance.
func (r *Report) Agreement() (summary string, withinTolerance bool) {
	var deviation *Column
	for _, group := range r.Groups {
		for _, column := range group.Tolerated {
			if deviation == nil || column.Largest.Absolute > deviation.Largest.Absolute {
				deviation = &column
			}
		}
	}
	switch {
	case deviation != nil:
		return fmt.Sprintf("equal within tolerance: the largest deviation is %g, in %s", deviation.Largest.Absolute, deviation.Name), true
	case r.Terms == Terms{}:
		return "equal: both sides have the same bytes", false
	}
	return "equal: both sides give the same bytes", false
}
