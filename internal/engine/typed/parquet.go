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

	"github.com/boatparity/boatparity/internal/engine/rawcsv"
)

// Parquet writes a Parquet file as text, and returns the kinds of its columns.
// With widen, a 32-bit float is written as the 64-bit float of the same value,
// which is how it can be compared with one.
func Parquet(out io.Writer, in io.ReaderAt, size int64, widen bool) (kinds []Kind, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library panics on some damaged files
			err = damaged(fmt.Errorf("%v", cause))
		}
	}()
	file, err := parquet.OpenFile(in, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, damaged(err)
	}
	w := parquetWriter{out: out}
	for _, column := range file.Root().Columns() {
		if !column.Leaf() || column.Repeated() {
			return nil, fmt.Errorf("column %q is a list, a map or a struct, and nested values cannot be compared", column.Name())
		}
		kind, spell, err := spellingOf(column.Type(), widen)
		if err != nil {
			return nil, fmt.Errorf("column %q: %w", column.Name(), err)
		}
		kinds, w.spellings = append(kinds, kind), append(w.spellings, spell)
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
	out       io.Writer
	spellings []spelling
	text      []byte
	rows      int64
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
			if len(row) != len(w.spellings) {
				return damaged(errors.New("its columns differ in length"))
			}
			w.appendRow(row)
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

func (w *parquetWriter) appendRow(row parquet.Row) {
	for i, value := range row {
		if !value.IsNull() {
			w.text = w.spellings[i](w.text, value)
		}
		w.text = append(w.text, ',')
	}
	w.text[len(w.text)-1] = '\n'
	w.rows++
}

// spelling appends a value as a cell.
type spelling func(text []byte, value parquet.Value) []byte

func spellingOf(t parquet.Type, widen bool) (Kind, spelling, error) {
	var logical format.LogicalTypeValue
	if annotation := t.LogicalType(); annotation != nil {
		logical = annotation.Value
	}
	switch logical := logical.(type) {
	case *format.DecimalType:
		const maxScale = 1000
		if logical.Scale < 0 || logical.Scale > maxScale {
			return 0, nil, fmt.Errorf("a decimal with %d places cannot be compared", logical.Scale)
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
		return 0, nil, fmt.Errorf("the type %s cannot be compared", name)
	}
	kind, spell := physicalSpelling(t.Kind(), widen)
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
		size := 32
		if widen {
			size = 64
		}
		return Float32, func(text []byte, v parquet.Value) []byte { return appendFloat(text, float64(v.Float()), size) }
	case parquet.Double:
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
