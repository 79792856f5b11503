package export

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// lacksBounds reports whether the first release wrote this column with
// parquet.SkipPageBounds. That option omits the statistics, but still writes a
// column index with 0 as both bounds, so readers that trust the index drop
// rows.
func lacksBounds(column format.ColumnChunk) bool {
	meta := column.MetaData
	return meta.Type == format.Double && len(meta.Statistics.MaxValue) == 0 && meta.Statistics.NullCount < meta.NumValues
}

// rewrite encodes a partition's file again, with correct bounds.
func (f folder) rewrite(key Key) (Partition, error) {
	partition, err := reencode(key, key.Table.Fields(f.manifest.Formulas), f.files[key].data)
	if err != nil {
		return Partition{}, fmt.Errorf("%s: %w: export %s again", f.path(key.Path()), err, key.Month)
	}
	return partition, nil
}

func reencode(key Key, fields []Field, data []byte) (Partition, error) {
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Partition{}, err
	}
	if !slices.EqualFunc(file.Schema().Fields(), fields, func(a parquet.Field, b Field) bool { return a.Name() == b.Name }) {
		return Partition{}, errors.New("its columns are not those of the manifest's formulas")
	}
	var rows rowList
	if _, err := parquet.CopyRows(&rows, parquet.NewReader(file)); err != nil {
		return Partition{}, err
	}
	columns := make([]column[parquet.Row], len(fields))
	for i, field := range fields {
		columns[i] = column[parquet.Row]{field, func(row *parquet.Row) parquet.Value { return (*row)[i] }}
	}
	return encode(key, columns, rows)
}

// rowList is a parquet.RowWriter that keeps the rows.
type rowList []parquet.Row

func (l *rowList) WriteRows(rows []parquet.Row) (int, error) {
	for _, row := range rows {
		*l = append(*l, row.Clone())
	}
	return len(rows), nil
}
