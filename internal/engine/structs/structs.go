// Package structs turns a slice of Go structs into a table, and back. The
// comment of package paritytest gives the rules as its users see them.
//
// Two values that a program would tell apart must not become one cell. So no
// field is left out unless its tag says so, and a method that could lose
// something, such as MarshalText, is checked before its result is used.
package structs

import (
	"cmp"
	"fmt"
	"reflect"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// Table returns a slice of structs, or of pointers to structs, as a table. The
// table shares no memory with the slice.
func Table(slice any) (table.Data, error) {
	rows := reflect.ValueOf(slice)
	if rows.Kind() != reflect.Slice {
		return table.Data{}, fmt.Errorf("%T is not a slice of structs", slice)
	}
	fields, err := columnsOf(rows.Type())
	if err != nil {
		return table.Data{}, err
	}
	data := table.Data{Schema: schemaOf(fields), Rows: make([][]table.Value, rows.Len())}
	for i := range data.Rows {
		row := reflect.Indirect(rows.Index(i))
		if !row.IsValid() {
			return table.Data{}, fmt.Errorf("the row at index %d is nil", i)
		}
		data.Rows[i] = make([]table.Value, len(fields))
		for j, f := range fields {
			data.Rows[i][j], err = encode(f.of(row), 0)
			if err != nil {
				return table.Data{}, fmt.Errorf("field %s at index %d: %w", f.name, i, err)
			}
		}
	}
	return data, nil
}

// Slice undoes [Table], for a table that has the columns of T in their order. It
// returns an error if a value does not fit its field, such as null in a string or
// 300 in an int8. Times come back in their column's zone, or else in UTC. Each call
// gives new memory throughout.
func Slice[T any](data table.Data, zones Zones) ([]T, error) {
	fields, err := columnsOf(reflect.TypeFor[[]T]())
	if err != nil {
		return nil, err
	}
	slice := make([]T, len(data.Rows))
	for i, cells := range data.Rows {
		if len(cells) != len(fields) {
			return nil, fmt.Errorf("row %d has %d cells, and %T has %d fields", i+1, len(cells), slice[i], len(fields))
		}
		row := reflect.ValueOf(&slice[i]).Elem()
		if row.Kind() == reflect.Pointer {
			row.Set(reflect.New(row.Type().Elem()))
			row = row.Elem()
		}
		for j, f := range fields {
			if err := (decoder{cmp.Or(zones[f.name], time.UTC)}).decode(f.of(row), cells[j]); err != nil {
				return nil, fmt.Errorf("field %s at index %d: %w", f.name, i, err)
			}
		}
	}
	return slice, nil
}

func columnsOf(slice reflect.Type) ([]field, error) {
	row := slice.Elem()
	if row.Kind() == reflect.Pointer {
		row = row.Elem()
	}
	if row.Kind() != reflect.Struct || classOf(row) != byKind {
		return nil, fmt.Errorf("%s is not a slice of structs with a field for each column", slice)
	}
	fields, err := fieldsOf(row)
	if err == nil && len(fields) == 0 {
		err = fmt.Errorf("%s has no field to compare", row)
	}
	return fields, err
}
