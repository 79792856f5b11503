package xlsx

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

const (
	// topRows is how far down, from the first row with a value, the header may be.
	topRows = 12
	// maxCells bounds the empty cells between a few far-flung values.
	maxCells = 1 << 28
	// lacks is what a cell cannot be.
	lacks = 1<<table.KindNull | 1<<table.KindBytes | table.NestedKinds
)

// extent finds the table in a grid, whose empty cells are null. The table leaves
// out titles, and empty columns at its edges or before a named one. An empty row within it
// is a row, since that is how a row of nulls is saved.
type extent struct {
	top  [][]table.Value
	rows int
	// ends holds for each column the number of rows down to its last value.
	ends []int
}

func (e *extent) see(row []table.Value) {
	e.rows++
	for i, value := range row {
		if i == len(e.ends) {
			e.ends = append(e.ends, 0)
		}
		if !value.IsNull() {
			e.ends[i] = e.rows
		}
	}
	if e.rows <= topRows {
		e.top = append(e.top, slices.Collect(table.List(row...).Elements())) // a copy
	}
}

// filled returns the cells of a row that are not empty, and where the first one is.
func filled(row []table.Value) (texts []string, first int, allText bool) {
	first, allText = len(row), true
	for i, value := range row {
		if !value.IsNull() {
			texts, first = append(texts, value.String()), min(first, i)
			allText = allText && value.Kind() == table.KindText
		}
	}
	return texts, first, allText
}

// header returns the position of the header among the rows. It is the first row
// that the hints know. Otherwise rows of a single cell are titles if a row of
// several names follows them.
func (e *extent) header(hints table.Hints) int {
	for i, row := range e.top {
		if names, _, _ := filled(row); len(names) > 1 && hints.IsHeader != nil && hints.IsHeader(names) {
			return i
		}
	}
	_, titleColumn, _ := filled(e.top[0])
	for i, row := range e.top {
		names, first, allText := filled(row)
		if len(names) <= 1 {
			continue
		}
		// Right above a row, and further right, a single cell is a header whose
		// first column has no name, as pandas writes it.
		if i > 0 && (len(e.top[i-1]) == 0 || allText && titleColumn <= first) {
			return i
		}
		break
	}
	return 0
}

// describe returns the table's schema, the position of its header (-1 for none), and
// which columns of the grid it has.
func (e *extent) describe(hints table.Hints) (schema *table.Schema, header int, used []int) {
	schema, header = new(table.Schema), -1
	if e.rows > 0 && !hints.NoHeader {
		header = e.header(hints)
		for _, row := range e.top[:header] {
			if texts, _, _ := filled(row); texts != nil {
				schema.Title += strings.Join(texts, "\t") + "\n"
			}
		}
	}
	for i, end := range e.ends {
		if end <= max(header, 0) {
			continue
		}
		// A column without a name is known only by its place, so the empty ones before it count.
		for e.name(header, i) == "" && used != nil && used[len(used)-1] < i-1 {
			used = append(used, used[len(used)-1]+1)
		}
		used = append(used, i)
	}
	for place, i := range used {
		column := table.Column{Name: e.name(header, i), Lacks: lacks}
		if header < 0 {
			column.Name = strconv.Itoa(place + 1)
		}
		schema.Columns = append(schema.Columns, column)
	}
	return schema, header, used
}

// name returns the header's cell in a column of the grid, or "".
func (e *extent) name(header, column int) string {
	if header < 0 || column >= len(e.top[header]) || e.top[header][column].IsNull() {
		return ""
	}
	return e.top[header][column].String()
}

// cut returns the table within the grid.
func (e *extent) cut(ctx context.Context, grid table.Table, hints table.Hints) (table.Table, error) {
	if e.rows > maxCells/max(len(e.ends), 1) {
		return nil, fmt.Errorf("the sheet spans more than the limit of %d cells", maxCells)
	}
	schema, header, used := e.describe(hints)
	row, forms := make([]table.Value, len(used)), make([]table.Forms, len(used))
	t, err := table.Collect(ctx, schema, func(add func([]table.Value) error) error {
		return table.Each(ctx, grid, func(at *table.Row, values []table.Value) error {
			if int(at.Index) <= header {
				return nil
			}
			for i, column := range used {
				row[i], forms[i] = values[column], forms[i]|1<<values[column].Form()
				if row[i].IsNull() {
					row[i] = table.Text("")
				}
			}
			return add(row)
		})
	})
	for i := range schema.Columns { // an empty cell does not make its column one of text
		schema.Columns[i].Type = forms[i].Type()
	}
	return t, err
}
