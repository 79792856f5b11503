package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// runAgain begins the note on inputs that changed during a check.
const runAgain = "Run it again: "

// judgement is a verdict with its reason.
type judgement struct {
	verdict          report.Verdict
	reason           string
	nothingToCompare bool
}

// conclusion is the judgement on all variants. Its runs are indexes into [report.Facts.Runs].
type conclusion struct {
	judgement
	// decisiveRun is the one that gave the verdict.
	decisiveRun int
	// reportedRun is the one whose failures the report shows: the decisive run, or
	// if no side failed there, the first in which one did.
	reportedRun int
}

func unchecked(format string, args ...any) judgement {
	return judgement{verdict: report.Unchecked, reason: "could not check: " + fmt.Sprintf(format, args...)}
}

func different(format string, args ...any) judgement {
	return judgement{verdict: report.Different, reason: "different: " + fmt.Sprintf(format, args...)}
}

// conclude gives a report its totals and its verdict. It uses only the report
// and the facts, so that merged shards are judged exactly as a single run is.
func conclude(doc *report.Report, facts report.Facts) (decided conclusion) {
	enforceLimits(doc)
	total(doc)
	for i, run := range facts.Runs {
		judged := judgeRun(doc, facts, run)
		hasFirstDifference := doc.First != nil && doc.First.Variant == run.Variant
		isWorse := decided.verdict.And(judged.verdict) != decided.verdict
		if i == 0 || hasFirstDifference || isWorse {
			decided = conclusion{judgement: judged, decisiveRun: i, reportedRun: i}
		}
	}
	if i := slices.IndexFunc(facts.Runs, report.Run.Failed); i >= 0 && !facts.Runs[decided.decisiveRun].Failed() {
		decided.reportedRun = i
	}
	failures := facts.Runs[decided.reportedRun].Failures
	doc.Reference.Failure, doc.Candidate.Failure = failures[0], failures[1]

	doc.Verdict, doc.Summary = decided.verdict, decided.reason
	if len(facts.ChangedInputs) > 0 {
		// The sides may have read data that does not match the fingerprint.
		changed := "the inputs changed while they were checked: " + strings.Join(firstSorted(facts.ChangedInputs, nil), ", ")
		if doc.Verdict == report.Equal {
			doc.Verdict, doc.Summary = report.Unchecked, "could not check: "+changed
		} else {
			doc.Notes = append(doc.Notes, runAgain+changed+".")
		}
	}
	if doc.Verdict == report.Equal {
		doc.Summary, doc.WithinTolerance = doc.Agreement()
		if facts.Uncovered != nil {
			doc.Summary = strings.Replace(doc.Summary, "the same bytes", "the same tables", 1) +
				"; files that no table covers differ, or only one side has them: " + strings.Join(facts.Uncovered, ", ")
		}
	}
	return decided
}

// total counts what was compared, and finds the first difference.
func total(doc *report.Report) {
	days := map[calendar.Day]bool{}
	for _, group := range doc.Groups {
		for _, entry := range group.Tables {
			switch note := report.NotCompared + entry.Error; {
			case entry.Error != "" && !slices.Contains(doc.Notes, note):
				doc.Notes = append(doc.Notes, note)
			case entry.Verdict == report.Unchecked:
			case entry.Day != nil:
				days[*entry.Day] = true
			case entry.Absent == "":
				doc.Compared.Files++
			}
		}
	}
	doc.Compared.Days = len(days)
	doc.Total()
}

// judgeRun applies the rules of the package comment to one variant.
func judgeRun(doc *report.Report, facts report.Facts, run report.Run) judgement {
	groups := slices.DeleteFunc(slices.Clone(doc.Groups), func(g report.Group) bool { return g.Variant != run.Variant })
	for _, group := range groups {
		if entry := group.FirstDifferent(); entry != nil {
			return different("%s", describeDivergence(doc.Terms, group, entry))
		}
	}
	if judged, failed := judgeFailures(doc, run.Failures); failed {
		return judged
	}
	hasRow := slices.ContainsFunc(groups, func(g report.Group) bool { return g.Rows > 0 })
	for _, group := range groups {
		if name, role := neverWritten(group); role != "" && hasRow {
			return different("the %s never wrote %s", role, path.Join(group.Name, name))
		}
	}
	if judged, incomplete := judgeGaps(doc, groups); incomplete {
		return judged
	}
	if reason := tooLittle(facts, groups); reason != "" {
		judged := unchecked("%s", reason)
		judged.nothingToCompare = true
		return judged
	}
	return judgement{verdict: report.Equal}
}

func describeDivergence(terms report.Terms, group report.Group, entry *report.Table) string {
	switch {
	case terms.Table == "" && group.Name == entry.Name:
		return "first in " + entry.Name
	case terms.Table == "":
		return "first in " + path.Join(group.Name, entry.Name)
	}
	text := fmt.Sprintf("%s %s diverges first", terms.Table, group.TableName)
	if entry.Day != nil {
		text += ", on " + entry.Day.String()
	}
	if entry.File != "" {
		text += ", in " + entry.File
	}
	if entry.Absent != "" {
		text += ": the " + string(entry.Absent) + " did not write it"
	}
	if group.Variant != "" {
		text += fmt.Sprintf(" (%s %s)", group.Variant, terms.Variant)
	}
	return text
}

func judgeFailures(doc *report.Report, failures pair[*report.Failure]) (judgement, bool) {
	for i, failure := range failures {
		if failure != nil && failure.Inconclusive {
			return unchecked("%s: %s", sidesOf(doc)[i].Name, failure.Message), true
		}
	}
	if failures[0] != nil && failures[1] != nil {
		return unchecked("both sides failed: %s", failures[0].Message), true
	}
	for i, failure := range failures {
		if failure != nil {
			return different("only the %s failed: %s", roles[i], failure.Message), true
		}
	}
	return judgement{}, false
}

// neverWritten returns a file that one side did not write on any day, and that
// side. The daily comparisons miss this, because they accept an absent file
// when the other side has no rows for the day.
func neverWritten(group report.Group) (file string, role report.Role) {
	absent := map[string]report.Role{}
	for _, entry := range group.Tables {
		if known, seen := absent[entry.File]; entry.Verdict == report.Unchecked || seen && known != entry.Absent {
			entry.Absent = ""
		}
		absent[entry.File] = entry.Absent
	}
	for _, entry := range group.Tables {
		if absent[entry.File] != "" {
			return entry.File, entry.Absent
		}
	}
	return "", ""
}

// judgeGaps returns "unchecked" and true if a partition could not be compared.
func judgeGaps(doc *report.Report, groups []report.Group) (judgement, bool) {
	for _, group := range groups {
		if i := slices.IndexFunc(group.Tables, func(entry report.Table) bool { return entry.Error != "" }); i >= 0 {
			return unchecked("%s", group.Tables[i].Error), true
		}
	}
	for i, role := range roles {
		var lacking []string
		all := 0
		for _, group := range groups {
			all += len(group.Tables)
			for _, entry := range group.Tables {
				if entry.Verdict == report.Unchecked && (entry.Absent == role || entry.Absent == report.Both) {
					lacking = append(lacking, path.Join(group.Name, entry.Name)+".csv")
				}
			}
		}
		if lacking != nil {
			return unchecked("%s lacks %d of %d tables, first %s", sidesOf(doc)[i].Name, len(lacking), all, lacking[0]), true
		}
	}
	for _, group := range groups {
		if group.Count(report.Unchecked) > 0 {
			return unchecked("a table of %s is empty on both sides", group.Name), true
		}
	}
	return judgement{}, false
}

// tooLittle returns the reason why too little was compared for a verdict of
// "equal", such as that there were no rows, or else "".
func tooLittle(facts report.Facts, groups []report.Group) string {
	compared := false
	hasBytes := func(entry report.Table) bool { return entry.AsBytes && !entry.Empty }
	for _, group := range groups {
		switch {
		case len(group.Tables) == 0 && !slices.Contains(facts.MayBeAbsent, group.TableName):
			return "neither side wrote " + group.Name
		case group.Rows == 0 && slices.Contains(facts.NeedRows, group.TableName):
			return "neither side has a row of " + group.Name
		}
		compared = compared || group.Rows > 0 || slices.ContainsFunc(group.Tables, hasBytes)
	}
	if !compared {
		return "neither side has a row"
	}
	return ""
}
