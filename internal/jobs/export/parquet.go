package export

import (
	"bytes"
	"math"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/boatparity/boatparity/boatrace"
)

// writerName marks a Parquet file as this package's.
const writerName = "boatindex"

// Field is a column's name and its type in each system.
type Field struct {
	Name         string
	DuckDBType   string
	BigQueryType string
	node         parquet.Node
}

// column is a field and the function that gets its value from a row.
type column[Row any] struct {
	Field
	value func(*Row) parquet.Value
}

func textColumn[Row any](name string, of func(*Row) string) column[Row] {
	return column[Row]{Field{name, "VARCHAR", "STRING", parquet.String()}, func(r *Row) parquet.Value {
		return parquet.ByteArrayValue([]byte(of(r)))
	}}
}

// dateColumn needs no conversion: Parquet too counts days from 1970-01-01.
func dateColumn[Row any](name string, of func(*Row) boatrace.Day) column[Row] {
	return column[Row]{Field{name, "DATE", "DATE", parquet.Date()}, func(r *Row) parquet.Value {
		return parquet.Int32Value(int32(of(r)))
	}}
}

func intColumn[Row any](name string, of func(*Row) int) column[Row] {
	return column[Row]{Field{name, "INTEGER", "INTEGER", parquet.Int(32)}, func(r *Row) parquet.Value {
		return parquet.Int32Value(int32(of(r)))
	}}
}

func boolColumn[Row any](name string, of func(*Row) bool) column[Row] {
	return column[Row]{Field{name, "BOOLEAN", "BOOLEAN", parquet.Leaf(parquet.BooleanType)}, func(r *Row) parquet.Value {
		return parquet.BooleanValue(of(r))
	}}
}

// floatColumn writes NaN, the pipeline's missing value, as NULL.
func floatColumn[Row any](name string, of func(*Row) float64) column[Row] {
	return column[Row]{Field{name, "DOUBLE", "FLOAT", parquet.Leaf(parquet.DoubleType)}, func(r *Row) parquet.Value {
		if x := of(r); !math.IsNaN(x) {
			return parquet.DoubleValue(x)
		}
		return parquet.NullValue()
	}}
}

func fieldsOf[Row any](columns []column[Row]) []Field {
	fields := make([]Field, len(columns))
	for i, c := range columns {
		fields[i] = c.Field
	}
	return fields
}

// orderedGroup keeps columns in the given order, where a parquet.Group sorts
// them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return slices.Clone(g.fields) }

// writerOptions chooses encodings that every reader supports and that give the
// same bytes on every machine.
func writerOptions(table Table, fields []Field) []parquet.WriterOption {
	options := []parquet.WriterOption{
		parquet.CreatedBy(writerName, "1", "export"),
		parquet.DataPageVersion(1),
		parquet.DefaultEncoding(&parquet.Plain),
		parquet.Compression(&parquet.Zstd), // Snappy's output differs by processor
	}
	group := orderedGroup{Group: parquet.Group{}}
	for _, f := range fields {
		// Make every column nullable, as a warehouse does by default.
		node := parquet.Optional(f.node)
		group.Group[f.Name] = node
		group.fields = append(group.fields, parquet.Group{f.Name: node}.Fields()...)
	}
	return append(options, parquet.NewSchema(string(table), group))
}

// encode returns the partition that holds the rows.
func encode[Row any](key Key, columns []column[Row], rows []Row) (Partition, error) {
	if len(rows) == 0 {
		return Partition{Key: key}, nil
	}
	var file bytes.Buffer
	writer := parquet.NewWriter(&file, writerOptions(key.Table, fieldsOf(columns))...)
	values := make([]parquet.Value, len(rows))
	for i, c := range columns {
		for j := range rows {
			value, defined := c.value(&rows[j]), 1
			if value.IsNull() {
				defined = 0
			}
			values[j] = value.Level(0, defined, i)
		}
		if _, err := writer.ColumnWriters()[i].WriteRowValues(values); err != nil {
			return Partition{}, err
		}
	}
	if err := writer.Close(); err != nil {
		return Partition{}, err
	}
	return Partition{Key: key, Rows: len(rows), data: file.Bytes()}, nil
}
