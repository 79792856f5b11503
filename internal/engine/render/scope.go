package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// The sections here say what the verdict rests on.

const notesShown = 8

// options lists the options in force, and what they forgave.
func options(r *report.Report, sum report.Tally) section {
	s := section{Title: "Options"}
	groups := slices.DeleteFunc(slices.Clone(r.Groups), func(g report.Group) bool { return g.Options == nil })
	if slices.ContainsFunc(groups, func(g report.Group) bool { return !slices.Equal(g.Options, sum.Options) }) {
		for _, group := range groups {
			s.linef("%s: %s", group.Name, strings.Join(group.Options, " "))
		}
	} else if sum.Options != nil {
		s.linef("%s", strings.Join(sum.Options, " "))
	}
	forgiven := newGrid("option", "forgave", "#count")
	for _, f := range sum.Forgiven {
		forgiven.add("--"+f.Option, f.What, report.Grouped(f.Count))
	}
	s.addGrid(forgiven, all, "")
	s.addGrid(columnGrid(sum.Tolerated, "#cells within tolerance", false), columnsShown, "column")
	return s
}

func notes(r *report.Report, sum report.Tally) section {
	s := section{Title: "Notes"}
	if keys := sum.RepeatedKeys; keys.Reference+keys.Candidate > 0 {
		s.linef("Repeated keys: %s of the reference and %s of the candidate repeat an earlier row's key, such as %s.",
			report.CountOf(keys.Reference, "row"), report.Grouped(keys.Candidate), value(keys.Example))
	}
	if keys := sum.EmptyKeys; keys.Reference+keys.Candidate > 0 {
		s.linef("Empty keys: %s of the reference and %s of the candidate.", report.CountOf(keys.Reference, "row"), report.Grouped(keys.Candidate))
	}
	s.addNames(r, "Empty on both sides", func(t report.Table) bool { return t.Empty })
	s.addNames(r, "Not tables, so compared as bytes", func(t report.Table) bool { return t.AsBytes })
	for _, note := range first(sum.Notes, notesShown) {
		s.linef("%s", note)
	}
	s.cut(len(sum.Notes)-notesShown, "note")
	return s
}

// addNames adds a line that lists the chosen days and files, if there are any.
func (s *section) addNames(r *report.Report, label string, chosen func(report.Table) bool) {
	var names []string
	for _, group := range r.Groups {
		for _, part := range group.Tables {
			if chosen(part) {
				names = append(names, fullName(group, part))
			}
		}
	}
	if names != nil {
		s.linef("%s: %s.", label, listed(names, 0, "file"))
	}
}

// scope says how much was compared, on which inputs and with which builds. Unless
// full is set, an equal report with edge conditions leaves out the grids.
func scope(r *report.Report, full bool) section {
	s := section{Title: "Compared"}
	days := when(r.Window != nil, report.CountOf(r.Compared.Days, "day"))
	files := when(r.Window == nil || r.Compared.Files > 0, report.CountOf(r.Compared.Files, "file"))
	s.linef("%s, %s, %s", joined(" and ", days, files), report.CountOf(r.Compared.Rows, "row"), report.CountOf(r.Compared.Cells, "cell"))
	brief := !full && r.Edges != nil && r.Verdict == report.Equal
	if brief {
		var names []report.TableName
		for _, group := range r.Groups {
			names = append(names, group.TableName)
		}
		s.linef("%ss %s", r.Terms.Table, listed(slices.Compact(names), 0, r.Terms.Table))
	}
	s.addProvenance(r)
	if met := slices.DeleteFunc(slices.Clone(r.Edges), func(edge report.Edge) bool { return edge.Days == 0 }); !full && r.Edges != nil {
		s.linef("the data met %d of %d edge conditions, which --edges lists", len(met), len(r.Edges))
	}
	for _, note := range r.Notes {
		if !strings.HasPrefix(note, report.NotCompared) { // those have a section
			s.linef("%s", note)
		}
	}
	if !brief && (r.Window != nil || len(r.Groups) > 1) {
		s.addGrid(groupGrid(r), all, "")
	}
	if !brief && r.Reference.Seconds+r.Candidate.Seconds > 0 {
		g := newGrid("side", "#time", "#CPU time", "#peak memory", "#file opens", "name")
		for _, side := range sides(r) {
			g.add(string(side.role), seconds(side.Seconds), seconds(side.CPUSeconds), mebibytes(side.PeakBytes), when(side.Opens > 0, report.Grouped(int(side.Opens))), side.Name)
		}
		s.addGrid(g.dropEmptyColumns(), all, "")
	}
	return s
}

func (s *section) addProvenance(r *report.Report) {
	if r.Window != nil {
		s.linef("window %s%s", r.Window, when(r.Variants != nil, ", "+r.Terms.Variant+" "+listed(r.Variants, 0, "")))
	}
	if r.Shard != nil {
		s.linef("This is part %d of %d. \"parity merge\" gives the verdict on all of them.", r.Shard.Index, r.Shard.Count)
	}
	if r.Inputs != nil {
		s.linef("inputs' fingerprint sha256:%s (%s)", r.Inputs.SHA256, report.CountOf(r.Inputs.Files, "file"))
	}
	for _, side := range sides(r) {
		if r.Window == nil {
			s.linef("%s: %s", side.role, joined(" ", side.Name, side.Build))
		} else if side.Build != "" {
			s.linef("%s build: %s", side.role, side.Build)
		}
		if side.Unlisted != nil {
			s.linef("The %s also changed files that were not compared: %s.", side.role, strings.Join(side.Unlisted, ", "))
		}
	}
}

func groupGrid(r *report.Report) *grid {
	g := newGrid(cmp.Or(r.Terms.Table, "folder"), cmp.Or(when(r.Window != nil, "#days"), "#files"), "#rows", "#cells", "result")
	for _, group := range r.Groups {
		g.add(group.Name, report.Grouped(len(group.Tables)-group.Count(report.Unchecked)), report.Grouped(group.Rows), report.Grouped(group.Cells), result(r, group))
	}
	return g
}

func result(r *report.Report, group report.Group) string {
	if len(group.Tables) == 0 {
		return cmp.Or(when(r.Shard != nil, "nothing in this part"), "written by neither side")
	}
	differing, unchecked := group.Count(report.Different), group.Count(report.Unchecked)
	return cmp.Or(joined(", ", when(differing > 0, "differs in "+report.CountOf(differing, unitOf(group))),
		when(unchecked > 0, report.CountOf(unchecked, unitOf(group))+" not checked")), "agrees")
}

// edges lists the edge conditions, in a full report only.
func edges(r *report.Report, full bool) (s section) {
	if !full {
		return s
	}
	reached, never := newGrid("exercised", "#days", "first", "condition"), newGrid("never reached", "condition")
	for _, edge := range r.Edges {
		if edge.Days == 0 {
			never.add(edge.ID, edge.Description)
		} else {
			reached.add(edge.ID, report.Grouped(edge.Days), edge.FirstDay.String(), edge.Description)
		}
	}
	s.Title = fmt.Sprintf("Edge conditions: %d exercised, %d never reached", len(reached.Rows), len(never.Rows))
	s.addGrid(never, all, "")
	s.addGrid(reached, all, "")
	return s
}
