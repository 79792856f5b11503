package report

import "slices"

// Acceptance is a rule of --accept, and what it accepted.
type Acceptance struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason,omitempty"`
	// Rows counts the differing rows that the rule covers, of the reference's Of
	// rows. A rule that covers none is worth pointing out.
	Rows int `json:"rows"`
	Of   int `json:"of"`
	// OverLimit says that Rows is more than the rule allows, so that it accepted none.
	OverLimit bool `json:"over_limit,omitempty"`
}

// Acceptances holds each rule once.
type Acceptances []Acceptance

// Add merges each acceptance with that of the same rule.
func (a *Acceptances) Add(more ...Acceptance) {
	for _, next := range more {
		i := slices.IndexFunc(*a, func(known Acceptance) bool { return known.Rule == next.Rule })
		if i < 0 {
			*a = append(*a, next)
			continue
		}
		known := &(*a)[i]
		known.Rows, known.Of, known.OverLimit = known.Rows+next.Rows, known.Of+next.Of, known.OverLimit || next.OverLimit
	}
}
