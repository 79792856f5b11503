package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// Part is the report of one shard. Name says where it came from.
type Part struct {
	Name string
	*report.Report
}

// Merge joins the reports of all shards of a check into the report that a
// single run gives. It refuses parts that are missing, repeated or from
// different checks.
func Merge(ctx context.Context, parts []Part) (*report.Report, error) {
	if err := validateParts(parts); err != nil {
		return nil, err
	}
	parts = slices.SortedFunc(slices.Values(parts), func(a, b Part) int { return cmp.Compare(a.Shard.Index, b.Shard.Index) })
	head := parts[0]
	doc := &report.Report{
		Version: head.Version, Window: head.Window, Variants: head.Variants, Terms: head.Terms, Inputs: head.Inputs, NotChecked: head.NotChecked,
		Reference: report.Side{Name: head.Reference.Name}, Candidate: report.Side{Name: head.Candidate.Name},
	}
	facts := report.Facts{NeedRows: head.Shard.NeedRows, MayBeAbsent: head.Shard.MayBeAbsent}
	for _, group := range head.Groups {
		doc.Groups = append(doc.Groups, emptyGroup(group.Name, group.Variant, group.TableName))
	}
	for _, run := range head.Shard.Runs {
		facts.Runs = append(facts.Runs, report.Run{Variant: run.Variant})
	}
	for _, part := range parts {
		addPart(doc, &facts, part)
	}
	conclude(doc, facts)
	mergeDiagnoses(doc, parts)
	mergeCauses(ctx, doc, facts, parts)
	return doc, nil
}

func validateParts(parts []Part) error {
	if len(parts) == 0 {
		return errors.New("there is no report to merge")
	}
	byIndex := map[int]string{}
	for _, part := range parts {
		switch shard := part.Shard; {
		case part.Version != report.Version:
			return fmt.Errorf("%s is not a report of version %d", part.Name, report.Version)
		case shard == nil || shard.Index < 1 || shard.Index > shard.Count || len(shard.Runs) == 0:
			return fmt.Errorf("%s is not the report of a run with --shard", part.Name)
		case byIndex[shard.Index] != "":
			return fmt.Errorf("part %d is repeated: it is in %s and in %s", shard.Index, byIndex[shard.Index], part.Name)
		}
		if what := mismatch(parts[0], part); what != "" {
			return fmt.Errorf("%s and %s are parts of different checks: they differ in their %s", parts[0].Name, part.Name, what)
		}
		byIndex[part.Shard.Index] = part.Name
	}
	for index, count := 1, parts[0].Shard.Count; index <= count; index++ {
		if byIndex[index] == "" {
			return fmt.Errorf("part %d/%d is missing", index, count)
		}
	}
	return requireSameFiles(parts)
}

// requireSameFiles returns an error if a side loaded two versions of a file. Shards
// need not load the same set of files, since their days differ.
func requireSameFiles(parts []Part) error {
	for _, role := range roles {
		first := map[string]Part{}
		for _, part := range parts {
			for _, name := range slices.Sorted(maps.Keys(part.Shard.Loaded[role])) {
				earlier, known := first[name]
				if !known {
					first[name] = part
				} else if earlier.Shard.Loaded[role][name] != part.Shard.Loaded[role][name] {
					return fmt.Errorf("%s and %s are parts of different checks: they differ in their code: the %s loaded another %s in each",
						earlier.Name, part.Name, role, name)
				}
			}
		}
	}
	return nil
}

// mismatch names the first property, such as "window", which shows that a and b
// come from different checks. It returns "" if there is none.
func mismatch(a, b Part) string {
	sameGroup := func(x, y report.Group) bool { return x.Name == y.Name }
	switch {
	case a.Shard.Count != b.Shard.Count:
		return "number of shards"
	case !samePointee(a.Window, b.Window):
		return "window"
	case !samePointee(a.Inputs, b.Inputs):
		return "inputs"
	case a.Shard.Sides != b.Shard.Sides:
		return "sides"
	case a.Shard.Code != b.Shard.Code:
		return fmt.Sprintf("code: one ran at %s, and the other at %s", cmp.Or(a.Shard.Code, "no commit"), cmp.Or(b.Shard.Code, "no commit"))
	case a.Shard.Scope != b.Shard.Scope, len(a.Shard.Runs) != len(b.Shard.Runs), !slices.EqualFunc(a.Groups, b.Groups, sameGroup):
		return "tables, options or days"
	}
	return ""
}

func samePointee[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

func addPart(doc *report.Report, facts *report.Facts, part Part) {
	for i, group := range part.Groups {
		for _, entry := range group.Tables {
			doc.Groups[i].Add(entry)
		}
	}
	for i, side := range sidesOf(doc) {
		own := sidesOf(part.Report)[i]
		side.AddCost(own.Cost)
		side.Unlisted = firstSorted(side.Unlisted, own.Unlisted)
		for n, run := range part.Shard.Runs {
			facts.Runs[n].Failures[i] = mergeFailures(facts.Runs[n].Failures[i], run.Failures[i])
		}
	}
	facts.ChangedInputs = append(facts.ChangedInputs, part.Shard.ChangedInputs...)
	facts.Uncovered = firstSorted(facts.Uncovered, part.Shard.Uncovered)
	for _, edge := range part.Edges {
		if i := slices.IndexFunc(doc.Edges, func(known report.Edge) bool { return known.ID == edge.ID }); i < 0 {
			doc.Edges = append(doc.Edges, edge)
		} else {
			doc.Edges[i].Days, doc.Edges[i].FirstDay = doc.Edges[i].Days+edge.Days, cmp.Or(doc.Edges[i].FirstDay, edge.FirstDay)
		}
	}
	for _, note := range part.Notes {
		if !slices.Contains(doc.Notes, note) && !strings.HasPrefix(note, runAgain) { // conclude adds that one
			doc.Notes = append(doc.Notes, note)
		}
	}
}

// mergeFailures returns the earlier failure, with the days of both. If only the
// later one is inconclusive, it returns that one instead.
func mergeFailures(earlier, later *report.Failure) *report.Failure {
	switch {
	case earlier == nil || later != nil && later.Inconclusive && !earlier.Inconclusive:
		return later
	case later == nil:
		return earlier
	}
	merged := *earlier
	merged.Days = slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.Days, later.Days))))
	return &merged
}

// mergeDiagnoses takes the diagnosis of the part that holds the first
// difference, or of the first part if there is none.
func mergeDiagnoses(doc *report.Report, parts []Part) {
	leading := parts[max(0, slices.IndexFunc(parts, func(part Part) bool {
		return doc.First != nil && part.First != nil && part.First.Group == doc.First.Group && part.First.Table == doc.First.Table
	}))]
	doc.ShrinkCommand = leading.ShrinkCommand
	for i, side := range sidesOf(doc) {
		own := sidesOf(leading.Report)[i]
		side.Build, side.Rerun, side.Recording = own.Build, own.Rerun, own.Recording
		for _, part := range parts {
			if other := sidesOf(part.Report)[i].Recording; side.Recording != nil && other != nil {
				side.Recording.SameInputs = cmp.Or(side.Recording.SameInputs, other.SameInputs)
			}
		}
	}
}
