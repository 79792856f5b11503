package table

import (
	"context"
	"errors"
)

// Data is a whole table in memory, for inputs that are edited and for tests.
type Data struct {
	// Name is the table's name in a file of several, and otherwise empty.
	Name   string
	Schema *Schema
	Rows   [][]Value
}

// Load reads a source into memory.
func Load(ctx context.Context, source Source, hints Hints) (Data, error) {
	t, err := source.Open(ctx, hints)
	if err != nil {
		return Data{}, err
	}
	data := Data{Schema: t.Schema()}
	err = Each(ctx, t, func(_ *Row, values []Value) error {
		row := make([]Value, len(values))
		for i, value := range values {
			row[i] = value.Clone()
		}
		data.Rows = append(data.Rows, row)
		return nil
	})
	return data, errors.Join(err, t.Close())
}

// Source returns the data as a source of that name.
func (d Data) Source(name string) Source {
	return Source{Name: name, Open: func(ctx context.Context, _ Hints) (Table, error) {
		return Collect(ctx, d.Schema.Clone(), func(add func([]Value) error) error {
			for _, row := range d.Rows {
				if err := add(row); err != nil {
					return err
				}
			}
			return nil
		})
	}}
}
