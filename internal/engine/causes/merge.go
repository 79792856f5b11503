package causes

import (
	"slices"

	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Merge gives a merged report the causes and flags of its shards. Shards hold no rows,
// so causes are added up where the shards found the same pattern and condition. One
// that some shard did not find is [report.Cause.Partial].
func Merge(doc *report.Report, shards []*report.Report) {
	var flags []string
	var found []int // in how many shards each cause is
	forgivable := true
	for _, shard := range shards {
		flags, forgivable = append(flags, shard.SuggestedFlags...), forgivable && (shard.Verdict == report.Equal || shard.SuggestedFlags != nil)
		for _, cause := range shard.Causes {
			i := slices.IndexFunc(doc.Causes, func(known report.Cause) bool {
				return known.Table == cause.Table && known.Column == cause.Column && known.Kind == cause.Kind &&
					known.Where == cause.Where && (known.Phrase == cause.Phrase || cause.Subject() != cause.Column || mapAlike(known.Replacements, cause.Replacements))
			})
			if i < 0 {
				doc.Causes, found = append(doc.Causes, cause), append(found, 1)
			} else {
				found[i]++
				addCause(&doc.Causes[i], &cause)
			}
		}
	}
	for i := range doc.Causes {
		cause := &doc.Causes[i]
		if found[i] < shardsWithRows(shards, cause.Table) {
			cause.Partial = cause.Where != "" || cause.EveryRow
		}
	}
	report.SortCauses(doc.Causes)
	if forgivable && doc.Verdict == report.Different {
		doc.SuggestedFlags = joinFlags(doc, flags)
	}
}

// mapAlike reports whether two causes list the same replacements. Each shard puts its most common first.
func mapAlike(these, those []report.Replacement) bool {
	return len(these) > 0 && len(these) == len(those) && !slices.ContainsFunc(these, func(r report.Replacement) bool { return !slices.Contains(those, r) })
}

func addCause(sum, more *report.Cause) {
	sum.Rows, sum.WhereRows, sum.Unaffected = sum.Rows+more.Rows, sum.WhereRows+more.WhereRows, sum.Unaffected+more.Unaffected
	sum.EveryRow, sum.Partial = sum.EveryRow && more.EveryRow, sum.Partial || more.Partial
	if options := joinFlags(new(report.Report), []string{sum.Option, more.Option}); len(options) == 1 {
		sum.Option = options[0]
	} else {
		sum.Option = ""
	}
	if sum.Subject() != sum.Column {
		sum.Phrase = report.PhraseOfRows(sum.Kind, sum.Rows)
	}
	if rule, err := condition.ParseRule(sum.Accept); err == nil && sum.Where == "" && !sum.EveryRow {
		rule.Limit = &condition.Limit{Rows: sum.Rows}
		sum.Accept, sum.Unaffected, sum.Partial = rule.String(), 0, false
	}
}

func shardsWithRows(shards []*report.Report, table string) (n int) {
	for _, shard := range shards {
		if slices.ContainsFunc(shard.Groups, func(g report.Group) bool { return g.Name == table && g.Rows > 0 }) {
			n++
		}
	}
	return n
}
