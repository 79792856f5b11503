package engine

import (
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// enforceLimits makes the limits of accept rules hold for a whole table, although
// its days and files were compared one by one. If a rule covers too many rows in
// all, each entry in which it covers one is different.
func enforceLimits(doc *report.Report) {
	type wholeTable struct {
		name    report.TableName // empty for plain files, for which a limit also holds all together
		variant report.Variant
	}
	totals := map[wholeTable]report.Acceptances{}
	for _, group := range doc.Groups {
		whole := wholeTable{group.TableName, group.Variant}
		total := totals[whole]
		total.Add(group.Acceptances...)
		totals[whole] = total
	}
	for i, group := range doc.Groups {
		for _, total := range totals[wholeTable{group.TableName, group.Variant}] {
			rule, err := condition.ParseRule(total.Rule)
			// A shard has only some of the rows, so its share is judged when the shards are merged.
			if err != nil || !rule.Limit.Allows(total.Rows, total.Of) && (doc.Shard == nil || rule.Limit.Percent == "") {
				doc.Groups[i] = withdrawRule(doc.Groups[i], total)
			}
		}
	}
}

// withdrawRule returns a group in which a rule has accepted nothing.
func withdrawRule(group report.Group, total report.Acceptance) report.Group {
	again := emptyGroup(group.Name, group.Variant, group.TableName)
	for _, entry := range group.Tables {
		i := slices.IndexFunc(entry.Acceptances, func(a report.Acceptance) bool { return a.Rule == total.Rule })
		if i >= 0 && entry.Acceptances[i].Rows > 0 && !entry.Acceptances[i].OverLimit {
			entry.Acceptances = slices.Clone(entry.Acceptances)
			entry.Verdict, entry.Acceptances[i].OverLimit = report.Different, true
			entry.Form = append(slices.Clip(entry.Form), report.Form{
				Kind: report.OverLimit, Reference: total.Rule,
				Candidate: fmt.Sprintf("%s here, and more than the limit in all", report.CountOf(entry.Acceptances[i].Rows, "such row")),
			})
		}
		again.Add(entry)
	}
	return again
}
