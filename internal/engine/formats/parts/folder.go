package parts

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// nullFolder is the value in the name of the folder for rows where the column is null.
const nullFolder = "__HIVE_DEFAULT_PARTITION__"

// folder is a folder named name=value.
type folder struct {
	name  string
	value table.Value
	// place is the column's position in the whole table. rule compares the
	// folder's value with a cell there, for files that hold the column too.
	place int
	rule  *table.Rule
}

func foldersOf(file string) (folders []folder, _ error) {
	for segment := range strings.SplitSeq(path.Dir(file), "/") {
		if segment == "_temporary" || segment == "_delta_log" {
			return nil, fmt.Errorf("a folder with %s in it can hold files that are not part of its table", segment)
		}
		name, value, found := strings.Cut(segment, "=")
		if !found || name == "" {
			continue
		}
		added := folder{name: unescaped(name)}
		if value != nullFolder {
			added.value = table.Text(unescaped(value))
		}
		folders = append(folders, added)
	}
	return folders, nil
}

// unescaped reads %2F as a slash. A name such as 100% was not escaped.
func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// bind finds the folder's column, or adds it. Like a CSV cell, a name has no type.
// But null has a name of its own, so an empty one is not null.
func (f *folder) bind(schema *table.Schema) {
	column := table.Column{Name: f.name, Lacks: table.Spellable, Unordered: true}
	f.place = schema.Index(f.name)
	if f.place < 0 {
		f.place, schema.Columns = len(schema.Columns), append(schema.Columns, column)
	}
	f.rule = new(table.Rule).Bind(&column, &schema.Columns[f.place])
}

// fill sets the folder's cell of a row. If the file has set it, the two must
// agree, because some readers take the one and some the other.
func (f *folder) fill(row []table.Value) error {
	cell := &row[f.place]
	switch {
	case cell.Form() == table.FormAbsent:
		*cell = f.value
	case cell.IsEmpty() && f.value.IsEmpty(): // some writers have one folder for both
	case !f.rule.Compare(f.value, *cell).Agrees():
		return fmt.Errorf("%s is %.40q in the file, but %.40q in the name of its folder", f.name, *cell, f.value)
	}
	return nil
}
