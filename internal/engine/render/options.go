package render

import (
	"path"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
)

const notesShown = 8

// qualifications returns the sections on the limits of the verdict: the
// options, the differences that they allowed, and what was not compared cell by
// cell.
func qualifications(r *report.Report) []section {
	sum := r.Sum()
	all := []section{optionsSection(r, sum), toleratedSection(sum.Tolerated), notesSection(r, sum)}
	return slices.DeleteFunc(all, func(s section) bool { return s.Lines == nil && s.Grids == nil })
}

func optionsSection(r *report.Report, sum report.Tally) section {
	s := section{Title: "Options"}
	hasOwn := func(group report.Group) bool {
		return group.Options != nil && !slices.Equal(group.Options, sum.Options)
	}
	if slices.ContainsFunc(r.Groups, hasOwn) {
		for _, group := range r.Groups {
			if group.Options != nil {
				s.linef("%s: %s", group.Name, strings.Join(group.Options, " "))
			}
		}
	} else if sum.Options != nil {
		s.linef("%s", strings.Join(sum.Options, " "))
	}
	forgiven := grid{Columns: []column{{Name: "option"}, {Name: "forgave"}, {"count", true}}}
	for _, f := range sum.Forgiven {
		forgiven.add("--"+f.Option, f.What, number(f.Count))
	}
	s.addGrid(forgiven)
	return s
}

func toleratedSection(columns report.Columns) section {
	s := section{Title: "Cells within tolerance"}
	s.addColumns(columns, "largest deviation")
	return s
}

func notesSection(r *report.Report, sum report.Tally) section {
	s := section{Title: "Notes"}
	if keys := sum.RepeatedKeys; keys.Reference+keys.Candidate > 0 {
		s.linef("Repeated keys: %s of the reference and %s of the candidate repeat an earlier row's key, such as %s.",
			count(keys.Reference, "row"), number(keys.Candidate), value(keys.Example))
	}
	if keys := sum.EmptyKeys; keys.Reference+keys.Candidate > 0 {
		s.linef("Empty keys: %s of the reference and %s of the candidate.", count(keys.Reference, "row"), number(keys.Candidate))
	}
	s.addNames(r, "Empty on both sides", func(t *report.Table) bool { return t.Empty })
	s.addNames(r, "Not tables, so compared as bytes", func(t *report.Table) bool { return t.AsBytes })
	s.Lines = append(s.Lines, sum.Notes[:min(len(sum.Notes), notesShown)]...)
	s.cut(len(sum.Notes)-notesShown, "note")
	return s
}

// addNames adds a line that lists the chosen tables, if there are any.
func (s *section) addNames(r *report.Report, label string, chosen func(*report.Table) bool) {
	var names []string
	for _, group := range r.Groups {
		for i := range group.Tables {
			if chosen(&group.Tables[i]) {
				names = append(names, fullName(group, group.Tables[i].Name))
			}
		}
	}
	if rest := len(names) - namesShown; rest > 0 {
		names = append(names[:namesShown], "and "+number(rest)+" more")
	}
	if names != nil {
		s.linef("%s: %s.", label, strings.Join(names, ", "))
	}
}

func fullName(group report.Group, table string) string {
	if group.Name == table {
		return table
	}
	return path.Join(group.Name, table)
}
