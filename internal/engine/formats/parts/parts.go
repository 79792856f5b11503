// Package parts makes one table of many files, as Spark, Hive and DuckDB write
// them. The parts may be in any format.
package parts

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// Part is one file of a table.
type Part struct {
	// Path is where it is within the table, with slashes. Each folder in it that is
	// named name=value gives a column.
	Path   string
	Source table.Source
}

var marker = regexp.MustCompile(`(^|/)(_SUCCESS(\.crc)?|\.[^/]*\.crc|_(common_)?metadata|_(started|committed)_\w+|\.DS_Store)$`)

// IsMarker reports whether a file is one that writers leave beside the parts, such
// as _SUCCESS or a checksum. It knows them by name, since to skip every file that
// begins with _ or a dot could hide rows.
func IsMarker(path string) bool { return marker.MatchString(path) }

// Join returns the table that the parts make, whose rows have no order. It skips
// markers, and opens one part at a time.
func Join(name string, parts []Part) table.Source {
	return table.Source{Name: name, Open: func(ctx context.Context, hints table.Hints) (table.Table, error) {
		j := joiner{schema: &table.Schema{Unordered: true}}
		joined, err := table.Collect(ctx, j.schema, func(add func([]table.Value) error) error {
			for _, part := range parts {
				if IsMarker(part.Path) {
					continue
				}
				t, err := part.Source.Open(ctx, hints)
				if err != nil {
					return err
				}
				if err := errors.Join(j.addPart(ctx, part.Path, t, add), t.Close()); err != nil {
					return fmt.Errorf("%s: %w", part.Path, err)
				}
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return joined, nil
	}}
}

// joiner grows the schema of the whole table.
type joiner struct {
	schema *table.Schema
	// first is the first part that has columns. Every other must be like it.
	first *shape
}

// shape is what a part's rows are made of.
type shape struct {
	path             string
	columns, folders []string
	lacks            table.Kinds
}

func (j *joiner) addPart(ctx context.Context, path string, t table.Table, add func([]table.Value) error) error {
	own := t.Schema()
	if len(own.Columns) == 0 && !own.Sparse { // an empty file, from a task that had no rows
		return nil
	}
	folders, err := foldersOf(path)
	if err != nil {
		return err
	}
	if err := j.admit(path, own, folders); err != nil {
		return err
	}
	written, isText := t.(table.Written)
	if j.schema.AddTitle(own.Title); isText {
		j.schema.AddTitle(written.Style().Titles)
	}
	places := j.place(own.Columns)
	for i := range folders {
		folders[i].bind(j.schema)
	}
	row := make([]table.Value, len(j.schema.Columns))
	var cells table.Cells
	return table.Each(ctx, t, func(at *table.Row, values []table.Value) error {
		// Each fills a short line up with empty cells, which would hide that it is short.
		if isText && (len(values) > len(places) || values[len(values)-1].IsEmpty()) {
			t.Codec().Split(at, &cells)
			if cells.Len() != len(places) {
				return fmt.Errorf("line %d has %d cells, and the header has %d", at.Line, cells.Len(), len(places))
			}
		}
		for i := range row {
			row[i] = table.Absent()
		}
		for i, value := range values {
			row[places[i]] = value
		}
		for i := range folders {
			if err := folders[i].fill(row); err != nil {
				return fmt.Errorf("row %d: %w", at.Index+1, err)
			}
		}
		return add(row)
	})
}

// admit refuses a part that is unlike the first. Filling in the columns that it
// lacks would hide that a job forgot them. Only JSON may leave columns out.
func (j *joiner) admit(path string, own *table.Schema, folders []folder) error {
	part := &shape{path: path, columns: own.Names(), lacks: table.NotInJSON}
	if len(own.Columns) > 0 {
		part.lacks = own.Columns[0].Lacks
	}
	for _, folder := range folders {
		part.folders = append(part.folders, folder.name)
	}
	if j.first == nil {
		j.first, j.schema.Sparse, j.schema.Document = part, own.Sparse, own.Document
	}
	sameSet := func(a, b []string) bool {
		return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	switch first := j.first; {
	case part.lacks != first.lacks || own.Sparse != j.schema.Sparse:
		return fmt.Errorf("it is in another format than %s, so they are not parts of one table", first.path)
	case !sameSet(part.folders, first.folders):
		return fmt.Errorf("its folders give the columns %q, but those of %s give %q", part.folders, first.path, first.folders)
	case !own.Sparse && !sameSet(part.columns, first.columns):
		return fmt.Errorf("it has the columns %.60q, but %s has %.60q", part.columns, first.path, first.columns)
	}
	return nil
}

// place returns where each of a part's columns is in the whole table, and adds
// those that are new. Columns of the same name are paired in order.
func (j *joiner) place(columns []table.Column) (places []int) {
	free := map[string][]int{}
	for i, name := range j.schema.Names() {
		free[name] = append(free[name], i)
	}
	for _, column := range columns {
		if len(free[column.Name]) == 0 {
			free[column.Name] = []int{len(j.schema.Columns)}
			j.schema.Columns = append(j.schema.Columns, table.Column{Name: column.Name, Lacks: column.Lacks, Unordered: column.Unordered})
		}
		place := free[column.Name][0]
		places, free[column.Name] = append(places, place), free[column.Name][1:]
		if whole := &j.schema.Columns[place]; !j.schema.Sparse { // JSON's types come from all its values
			whole.Type = eitherType(whole.Type, column.Type)
		}
	}
	if !slices.IsSorted(places) { // no order is the table's
		for i := range j.schema.Columns {
			j.schema.Columns[i].Unordered = true
		}
	}
	return places
}

func eitherType(a, b string) string {
	types := slices.Concat(strings.Split(a, " or "), strings.Split(b, " or "))
	slices.Sort(types)
	return strings.TrimPrefix(strings.Join(slices.Compact(types), " or "), " or ")
}
