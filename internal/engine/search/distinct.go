package search

import (
	"slices"

	"github.com/boatparity/boatparity/internal/engine/search/model"
)

// This file tells a new difference from one that was found before.

// maxRetries is how often a known symptom is shrunk again, in case it has another cause.
const maxRetries = 10

// isNew reports whether a failure may be another than those found so far.
func (l *Loop) isNew(t *tried) bool {
	symptoms := symptomsOf(t.trial.Result)
	if symptoms == nil {
		return !slices.ContainsFunc(l.findings, func(f *Finding) bool { return f.symptoms == nil })
	}
	_, found := l.newSymptom(t)
	return found
}

// newSymptom returns a symptom of the trial that no finding explains. A finding
// explains its symptoms in any input that has all its needs.
func (l *Loop) newSymptom(t *tried) (symptom, bool) {
	var odd []model.Need
	if t.job.madeUp && l.findings != nil {
		odd = t.job.model.Needs(t.job.input)
	}
	for _, s := range symptomsOf(t.trial.Result) {
		explained := slices.ContainsFunc(l.findings, func(f *Finding) bool {
			return slices.Contains(f.symptoms, s) && !slices.ContainsFunc(f.Needs, func(n model.Need) bool {
				return odd != nil && n.Repair == nil && !slices.ContainsFunc(odd, n.IsLike)
			})
		})
		if !explained && l.retries[s] < maxRetries {
			return s, true
		}
	}
	return symptom{}, false
}

// shareAColumn reports whether a need of a is about the same column as one of b.
func shareAColumn(a, b []model.Need) bool {
	return slices.ContainsFunc(a, func(n model.Need) bool {
		return slices.ContainsFunc(b, func(other model.Need) bool { return other.Column == n.Column })
	})
}

// repeats reports whether a shrunk finding seems to be an earlier one again: it has
// all that one's needs in the same table, or else a symptom of that one and not for other needs.
func (f *Finding) repeats(earlier *Finding) bool {
	hasAll := !slices.ContainsFunc(earlier.Needs, func(n model.Need) bool { return !slices.ContainsFunc(f.Needs, n.IsLike) })
	if len(earlier.Needs) > 0 && hasAll && len(earlier.symptoms) > 0 && f.symptoms[0].isInRowsWith(earlier.symptoms[0]) {
		return true
	}
	related := slices.ContainsFunc(f.symptoms, func(s symptom) bool { return slices.Contains(earlier.symptoms, s) })
	return related && (len(f.Needs) == 0 || len(earlier.Needs) == 0 || shareAColumn(f.Needs, earlier.Needs))
}
