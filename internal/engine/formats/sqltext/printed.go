package sqltext

import (
	"strconv"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// A Parser reads a value as PostgreSQL and DuckDB print it. What it cannot read
// stays text, so that no value is ever skipped.
type Parser func(printed []byte) table.Value

// The parsers of the types that need no more than their kind.
var (
	Text      Parser = table.Text[[]byte]
	Boolean          = spelled(table.KindBoolean)
	Date             = spelled(table.KindDate)
	Timestamp        = spelled(table.KindTimestamp)
	Time             = spelled(table.KindTime)
	Interval         = spelled(table.KindDuration)
)

func spelled(kind table.Kind) Parser {
	return func(printed []byte) table.Value {
		if v, ok := table.Spelled(printed, kind); ok {
			return v
		}
		return table.Text(printed)
	}
}

// Integer reads an integer of any size.
func Integer(printed []byte) table.Value {
	if n, err := strconv.ParseInt(string(printed), 10, 64); err == nil {
		return table.Int(n)
	}
	return table.Decimal(printed)
}

// Decimal reads an exact number, or PostgreSQL's NaN or Infinity.
func Decimal(printed []byte) table.Value {
	if printed[len(printed)-1] > '9' {
		return Float64(printed)
	}
	return table.Decimal(printed)
}

// Float32 reads a 32-bit float.
func Float32(printed []byte) table.Value {
	if x, err := strconv.ParseFloat(unsignedNaN(printed), 32); err == nil {
		return table.Float32(float32(x))
	}
	return table.Text(printed)
}

// Float64 reads a 64-bit float.
func Float64(printed []byte) table.Value {
	if x, err := strconv.ParseFloat(unsignedNaN(printed), 64); err == nil {
		return table.Float64(x)
	}
	return table.Text(printed)
}

func unsignedNaN(printed []byte) string {
	if string(printed) == "-nan" {
		return "nan"
	}
	return string(printed)
}

// JSON reads a JSON value.
func JSON(printed []byte) table.Value {
	if v, err := table.ParseJSONCell(printed); err == nil {
		return v
	}
	return table.Text(printed)
}
