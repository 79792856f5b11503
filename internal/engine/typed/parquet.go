package typed

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
)

// Parquet writes a Parquet file as text, and returns the kinds of its columns.
func Parquet(out io.Writer, in io.ReaderAt, size int64, options Options) (kinds []Kind, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library panics on some damaged files
			err = damaged(fmt.Errorf("%v", cause))
		}
	}()
	file, err := parquet.OpenFile(in, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, damaged(err)
	}
	w, leaves := parquetWriter{out: out}, 0
	for _, column := range file.Root().Columns() {
		kind, spell, err := spellingOf(column, options.Widen)
		if err != nil && !options.AllowOpaque {
			return nil, fmt.Errorf("column %q %w", column.Name(), err)
		}
		leaves += countLeaves(column)
		kinds, w.columns = append(kinds, kind), append(w.columns, parquetColumn{spell, leaves})
		w.text = append(rawcsv.AppendCell(w.text, []byte(column.Name())), ',')
	}
	if kinds == nil {
		return nil, errors.New("the Parquet file has no column")
	}
	w.text[len(w.text)-1] = '\n'
	for _, group := range file.RowGroups() {
		if err := w.writeGroup(group); err != nil {
			return nil, err
		}
	}
	if w.rows != file.NumRows() {
		return nil, damaged(fmt.Errorf("it has %d rows and its footer says %d", w.rows, file.NumRows()))
	}
	_, err = out.Write(w.text)
	return kinds, err
}

func damaged(err error) error { return fmt.Errorf("not a Parquet file, or cut or damaged: %w", err) }

type parquetWriter struct {
	out     io.Writer
	columns []parquetColumn
	text    []byte
	rows    int64
}

type parquetColumn struct {
	// spell is nil for an opaque column.
	spell spelling
	// endLeaf is the index after its last leaf. Parquet stores a nested column as
	// one or more leaves, each with one or more values in every row.
	endLeaf int
}

func countLeaves(column *parquet.Column) (leaves int) {
	if column.Leaf() {
		return 1
	}
	for _, child := range column.Columns() {
		leaves += countLeaves(child)
	}
	return leaves
}

func (w *parquetWriter) writeGroup(group parquet.RowGroup) error {
	reader := group.Rows()
	defer reader.Close() //nolint:errcheck // only read
	rows := make([]parquet.Row, 64)
	for {
		n, err := reader.ReadRows(rows)
		if err != nil && !errors.Is(err, io.EOF) {
			return damaged(err)
		}
		for _, row := range rows[:n] {
			if !w.appendRow(row) {
				return damaged(errors.New("its columns differ in length"))
			}
		}
		if len(w.text) >= flushSize {
			if _, err := w.out.Write(w.text); err != nil {
				return err
			}
			w.text = w.text[:0]
		}
		if n == 0 || err != nil {
			return nil
		}
	}
}

// appendRow reports whether the row has the values that its columns need.
func (w *parquetWriter) appendRow(row parquet.Row) bool {
	for _, column := range w.columns {
		n := 0
		for n < len(row) && row[n].Column() < column.endLeaf {
			n++
		}
		switch {
		case column.spell == nil: // enough to count the ignored cells that differ
			for _, value := range row[:n] {
				w.text = fmt.Appendf(w.text, "%d:%d:%x;", value.RepetitionLevel(), value.DefinitionLevel(), value.Bytes())
			}
		case n != 1:
			return false
		case !row[0].IsNull():
			w.text = column.spell(w.text, row[0])
		}
		w.text, row = append(w.text, ','), row[n:]
	}
	w.text[len(w.text)-1] = '\n'
	w.rows++
	return len(row) == 0
}

// spelling appends a value as a cell.
type spelling func(text []byte, value parquet.Value) []byte

// spellingOf returns [Opaque] with its error, which is to follow the column's name.
func spellingOf(column *parquet.Column, widen bool) (Kind, spelling, error) {
	if !column.Leaf() || column.Repeated() {
		return Opaque, nil, errors.New("is a list, a map or a struct, and nested values cannot be compared")
	}
	t := column.Type()
	var logical format.LogicalTypeValue
	if annotation := t.LogicalType(); annotation != nil {
		logical = annotation.Value
	}
	switch logical := logical.(type) {
	case *format.DecimalType:
		const maxScale = 1000
		if logical.Scale < 0 || logical.Scale > maxScale {
			return Opaque, nil, fmt.Errorf("is a decimal with %d places, which cannot be compared", logical.Scale)
		}
		return Exact, func(text []byte, v parquet.Value) []byte { return appendDecimal(text, v, int(logical.Scale)) }, nil
	case *format.DateType:
		return Text, appendDate, nil
	case *format.TimestampType:
		return Timestamp, timestampSpelling(logical.Unit.Value.Duration(), logical.IsAdjustedToUTC), nil
	case *format.TimeType:
		return Time, timeSpelling(logical.Unit.Value.Duration()), nil
	case *format.UUIDType:
		return Text, appendUUID, nil
	case *format.IntType:
		if !logical.IsSigned {
			return Exact, appendUnsigned, nil
		}
	}
	if name := t.String(); name == "INTERVAL" {
		return Opaque, nil, fmt.Errorf("has the type %s, which cannot be compared", name)
	}
	kind, spell := physicalSpelling(t.Kind(), widen)
	if kind == Text && logical == nil {
		kind = Binary
	}
	return kind, spell, nil
}

func physicalSpelling(kind parquet.Kind, widen bool) (Kind, spelling) {
	switch kind {
	case parquet.Boolean:
		return Bool, func(text []byte, v parquet.Value) []byte { return strconv.AppendBool(text, v.Boolean()) }
	case parquet.Int32, parquet.Int64:
		return Exact, func(text []byte, v parquet.Value) []byte { return strconv.AppendInt(text, integer(v), 10) }
	case parquet.Int96:
		return Timestamp, appendInt96
	case parquet.Float:
		if widen {
			return Float32, func(text []byte, v parquet.Value) []byte { return appendWideFloat(text, float64(v.Float())) }
		}
		return Float32, func(text []byte, v parquet.Value) []byte { return appendFloat(text, float64(v.Float()), 32) }
	case parquet.Double:
		if widen {
			return Float64, func(text []byte, v parquet.Value) []byte { return appendWideFloat(text, v.Double()) }
		}
		return Float64, func(text []byte, v parquet.Value) []byte { return appendFloat(text, v.Double(), 64) }
	default:
		return Text, func(text []byte, v parquet.Value) []byte { return rawcsv.AppendCell(text, v.ByteArray()) }
	}
}

func integer(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func appendUnsigned(text []byte, v parquet.Value) []byte {
	if v.Kind() == parquet.Int32 {
		return strconv.AppendUint(text, uint64(v.Uint32()), 10)
	}
	return strconv.AppendUint(text, v.Uint64(), 10)
}

// appendFloat writes a float as Python and DuckDB do, so that most rows have
// the same bytes as the text that they are compared with.
func appendFloat(text []byte, value float64, size int) []byte {
	if magnitude := math.Abs(value); value != 0 && !(1e-4 <= magnitude && magnitude < 1e16) {
		return strconv.AppendFloat(text, value, 'e', -1, size)
	}
	text = strconv.AppendFloat(text, value, 'f', -1, size)
	if value == math.Trunc(value) {
		text = append(text, ".0"...)
	}
	return text
}

// appendWideFloat writes every digit of a float that is too large to hold every
// integer. Its shortest spelling would equal an integer that it is only near to.
func appendWideFloat(text []byte, value float64) []byte {
	const largestDecimal = 1e76 // that Parquet's writers make
	if magnitude := math.Abs(value); 1<<53 < magnitude && magnitude < largestDecimal {
		return strconv.AppendFloat(text, value, 'f', 1, 64)
	}
	return appendFloat(text, value, 64)
}

func appendDecimal(text []byte, v parquet.Value, scale int) []byte {
	var digits string
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		digits = strconv.FormatInt(integer(v), 10)
	} else { // big-endian two's complement
		stored := v.ByteArray()
		number := new(big.Int).SetBytes(stored)
		if len(stored) > 0 && stored[0] >= 0x80 {
			number.Sub(number, new(big.Int).Lsh(big.NewInt(1), uint(8*len(stored))))
		}
		digits = number.String()
	}
	digits, negative := strings.CutPrefix(digits, "-")
	if negative {
		text = append(text, '-')
	}
	if scale == 0 {
		return append(text, digits...)
	}
	digits = strings.Repeat("0", max(scale+1-len(digits), 0)) + digits
	point := len(digits) - scale
	return append(append(append(text, digits[:point]...), '.'), digits[point:]...)
}

const secondsPerDay = 24 * 60 * 60

func appendDate(text []byte, v parquet.Value) []byte {
	return time.Unix(integer(v)*secondsPerDay, 0).UTC().AppendFormat(text, time.DateOnly)
}

func sinceEpoch(count int64, unit time.Duration) time.Time {
	perSecond := int64(time.Second / unit)
	return time.Unix(count/perSecond, count%perSecond*int64(unit)).UTC()
}

func timestampSpelling(unit time.Duration, isUTC bool) spelling {
	layout := timestampLayout
	if isUTC {
		layout += "Z07:00"
	}
	return func(text []byte, v parquet.Value) []byte {
		return sinceEpoch(v.Int64(), unit).AppendFormat(text, layout)
	}
}

// timeSpelling writes the hours itself, so that 24:00:00 is not 00:00:00.
func timeSpelling(unit time.Duration) spelling {
	return func(text []byte, v parquet.Value) []byte {
		moment := sinceEpoch(integer(v), unit)
		return moment.AppendFormat(fmt.Appendf(text, "%02d", moment.Unix()/3600), strings.TrimPrefix(timeLayout, "15"))
	}
}

// appendInt96 writes Spark's timestamp: nanoseconds into a Julian day.
func appendInt96(text []byte, v parquet.Value) []byte {
	const julianEpoch = 2440588
	stored := v.ByteArray()
	day := int64(binary.LittleEndian.Uint32(stored[8:])) - julianEpoch
	return time.Unix(day*secondsPerDay, int64(binary.LittleEndian.Uint64(stored))).UTC().AppendFormat(text, timestampLayout)
}

func appendUUID(text []byte, v parquet.Value) []byte {
	id := v.ByteArray()
	return fmt.Appendf(text, "%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}
