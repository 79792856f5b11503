package json

import (
	"context"
	"errors"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// write lays a table out as it was read. An absent cell is left out, and a null one is null.
func write(_ context.Context, tables []table.Data) (text []byte, _ error) {
	schema, rows := tables[0].Schema, tables[0].Rows
	switch {
	case schema.Document && len(rows) == 1 && len(rows[0]) == 1:
		text = append(rows[0][0].AppendJSON(nil), '\n')
	case schema.Document || schema.Definition == inArray:
		text = append(text, '[')
		for i, row := range rows {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendObject(append(text, '\n'), schema, row)
		}
		text = append(text, "\n]\n"...)
	default:
		for _, row := range rows {
			text = append(appendObject(text, schema, row), '\n')
		}
	}
	if !utf8.Valid(text) {
		return nil, errors.New("JSON cannot hold a text that is not UTF-8")
	}
	return text, nil
}

func appendObject(text []byte, schema *table.Schema, row []table.Value) []byte {
	var members []table.Value
	for i, value := range row {
		if value.Form() != table.FormAbsent {
			members = append(members, table.Text(schema.Columns[i].Name), value)
		}
	}
	return table.Struct(members...).AppendJSON(text)
}
