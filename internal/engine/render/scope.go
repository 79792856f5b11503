package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/report"
)

type roleSide struct {
	role report.Role
	report.Side
}

func sides(r *report.Report) []roleSide {
	return []roleSide{{report.Reference, r.Reference}, {report.Candidate, r.Candidate}}
}

// pageSections returns the sections of a Markdown or HTML report, which follow
// the verdict.
func pageSections(r *report.Report, full bool) []section {
	return slices.Concat(impactSections(r), findings(r), []section{scope(r, full)}, edgeSections(r, full))
}

// scope returns the "Compared" section: how much was compared, on which inputs
// and with which builds. Unless full is set, it gives the edge conditions as a
// count, and an "equal" report with edge conditions omits the grids.
func scope(r *report.Report, full bool) section {
	s := section{Title: "Compared"}
	var parts []string
	if r.Window != nil {
		parts = append(parts, count(r.Compared.Days, "day"))
	}
	if r.Window == nil || r.Compared.Files > 0 {
		parts = append(parts, count(r.Compared.Files, "file"))
	}
	s.linef("%s, %s, %s", strings.Join(parts, " and "), count(r.Compared.Rows, "row"), count(r.Compared.Cells, "cell"))
	switch {
	case r.Window != nil && r.Variants != nil:
		s.linef("window %s, %s %s", r.Window, r.Terms.Variant, join(r.Variants, " and "))
	case r.Window != nil:
		s.linef("window %s", r.Window)
	}
	if r.Shard != nil {
		s.linef("This is part %d of %d. \"parity merge\" gives the verdict on all of them.", r.Shard.Index, r.Shard.Count)
	}
	if r.Inputs != nil {
		s.linef("inputs' fingerprint sha256:%s (%s)", r.Inputs.SHA256, count(r.Inputs.Files, "file"))
	}
	for _, side := range sides(r) {
		switch {
		case r.Window == nil:
			s.linef("%s: %s", side.role, strings.TrimSpace(side.Name+" "+side.Build))
		case side.Build != "":
			s.linef("%s build: %s", side.role, side.Build)
		}
		if side.Unlisted != nil {
			s.linef("The %s also changed files that were not compared: %s.", side.role, strings.Join(side.Unlisted, ", "))
		}
	}
	brief := !full && r.Edges != nil
	if brief {
		met := slices.DeleteFunc(slices.Clone(r.Edges), func(edge report.Edge) bool { return edge.Days == 0 })
		s.linef("the data met %d of %d edge conditions, which --edges lists", len(met), len(r.Edges))
	}
	if brief && r.Verdict == report.Equal {
		s.Lines = slices.Concat(s.Lines[:1], []string{r.Terms.Table + "s " + join(tableNamesOf(r), ", ")}, s.Lines[1:], r.Notes)
		return s
	}
	s.Lines = append(s.Lines, r.Notes...)
	if r.Window != nil || len(r.Groups) > 1 {
		s.addGrid(groupGrid(r))
	}
	if r.Window != nil {
		s.addGrid(sideGrid(r))
	}
	return s
}

func tableNamesOf(r *report.Report) (names []report.TableName) {
	for _, group := range r.Groups {
		if !slices.Contains(names, group.TableName) {
			names = append(names, group.TableName)
		}
	}
	return names
}

func groupGrid(r *report.Report) grid {
	g := grid{Columns: []column{{Name: cmp.Or(r.Terms.Table, "folder")}, {unit(r) + "s", true}, {"rows", true}, {"cells", true}, {Name: "result"}}}
	for _, group := range r.Groups {
		var results []string
		differing, unchecked := group.Count(report.Different), group.Count(report.Unchecked)
		if differing > 0 {
			results = append(results, "differs in "+count(differing, unitOf(group)))
		}
		if unchecked > 0 {
			results = append(results, count(unchecked, unitOf(group))+" not checked")
		}
		switch {
		case len(group.Tables) == 0 && r.Shard != nil:
			results = []string{"nothing in this part"}
		case len(group.Tables) == 0:
			results = []string{"written by neither side"}
		case results == nil:
			results = []string{"agrees"}
		}
		g.add(group.Name, number(len(group.Tables)-unchecked), number(group.Rows), number(group.Cells), strings.Join(results, ", "))
	}
	return g
}

func sideGrid(r *report.Report) grid {
	g := grid{Columns: []column{{Name: "side"}, {"time", true}, {"file opens", true}, {Name: "name"}}}
	for _, side := range sides(r) {
		opens := "-"
		if side.Opens > 0 {
			opens = number(side.Opens)
		}
		elapsed := time.Duration(side.Seconds * float64(time.Second)).Round(time.Millisecond)
		g.add(string(side.role), elapsed.String(), opens, side.Name)
	}
	return g
}

// edgeSections lists the edge conditions, in a full report only.
func edgeSections(r *report.Report, full bool) []section {
	if len(r.Edges) == 0 || !full {
		return nil
	}
	reached := grid{Columns: []column{{Name: "exercised"}, {"days", true}, {Name: "first"}, {Name: "condition"}}}
	never := grid{Columns: []column{{Name: "never reached"}, {Name: "condition"}}}
	for _, edge := range r.Edges {
		if edge.Days == 0 {
			never.add(edge.ID, edge.Description)
		} else {
			reached.add(edge.ID, number(edge.Days), edge.FirstDay.String(), edge.Description)
		}
	}
	s := section{Title: fmt.Sprintf("Edge conditions: %d exercised, %d never reached", len(reached.Rows), len(never.Rows))}
	s.addGrid(never)
	s.addGrid(reached)
	return []section{s}
}

func join[S ~string](items []S, separator string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return strings.Join(texts, separator)
}
