package render

import (
	"path"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// table is what a user calls one table: a pipeline's table over all its days, or
// one file of a diff.
type table struct {
	report.Group
	causes []report.Cause
}

// tablesOf returns a report's tables in order. The earliest comes first, since
// later ones may only inherit its differences.
func tablesOf(r *report.Report) (tables []table) {
	causes := map[string][]report.Cause{}
	for _, cause := range r.Causes {
		causes[cause.Table] = append(causes[cause.Table], cause)
	}
	for _, group := range r.Groups {
		if r.Terms.Table != "" {
			tables = append(tables, table{group, causes[group.Name]})
			continue
		}
		for _, file := range group.Tables {
			name := fullName(group, file)
			tables = append(tables, alone(name, file, causes[name]))
		}
	}
	return tables
}

// alone returns one day or file as a table of its own.
func alone(name string, part report.Table, causes []report.Cause) table {
	t := table{report.Group{Name: name}, causes}
	t.Add(part)
	return t
}

func differing(r *report.Report) []table {
	return slices.DeleteFunc(tablesOf(r), func(t table) bool { return t.Verdict != report.Different })
}

func fullName(group report.Group, part report.Table) string {
	if part.File == "" && part.Day == nil {
		return group.Name
	}
	return path.Join(group.Name, part.Name)
}

// unitOf returns the noun for a group's parts: "day" or "file".
func unitOf(group report.Group) string {
	if slices.ContainsFunc(group.Tables, func(t report.Table) bool { return t.Day == nil || t.File != "" }) {
		return "file"
	}
	return "day"
}

// partName names a day or file of the table, unless it is the whole table.
func (t table) partName(part report.Table) string {
	return when(fullName(t.Group, part) != t.Name && (len(t.Tables) > 1 || t.TableName != ""), part.Name)
}
