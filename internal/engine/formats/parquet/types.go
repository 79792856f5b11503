package parquet

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// scalar is the type of a leaf.
type scalar struct {
	// name is its [table.Column.Type]. trait tells apart the types that share a name.
	name, trait string
	form        table.Form
	layout      layout
	physical    format.Type
	// width is the bytes of a stored value, or 0 if their number is stored before it.
	width int
	// A file marks the type with a logical type, an older converted type, or both.
	logical   format.LogicalTypeValue
	converted deprecated.ConvertedType
	// perSecond is the unit of a time, timestamp or duration.
	perSecond int64
	// scale is a decimal's number of places.
	scale int
	// endless means that the largest count and its negative are infinite, as in DuckDB.
	endless bool
	period  period
}

// layout is how a stored value becomes a [table.Value].
type layout uint8

const (
	asBits layout = iota // the 8 bytes of an integer or a float
	asData               // the bytes as they are
	asInt32
	asUnsigned
	asBool
	asFloat16
	asFloat32
	asDate
	asClock // a count of units of time
	asInt96
	asInterval
	asDecimal
	asInt128
	asUint128
	asUUID
	asPeriod
	asJSON
	asNull
)

const unconverted deprecated.ConvertedType = -1

// scalars lists every type but the decimals. A file's type is the first that
// fits, so those that only the metadata of Arrow or pandas can name come last.
var scalars = slices.Concat([]scalar{
	stored("boolean", table.FormBool, asBool, format.Boolean),
	stored("int32", table.FormInt, asInt32, format.Int32),
	stored("int64", table.FormInt, asBits, format.Int64),
	stored("float32", table.FormFloat32, asFloat32, format.Float),
	stored("float64", table.FormFloat64, asBits, format.Double),
	stored("bytes", table.FormBytes, asData, format.ByteArray),
	integer(8, true, deprecated.Int8), integer(8, false, deprecated.Uint8),
	integer(16, true, deprecated.Int16), integer(16, false, deprecated.Uint16),
	integer(32, true, deprecated.Int32), integer(32, false, deprecated.Uint32),
	integer(64, true, deprecated.Int64), integer(64, false, deprecated.Uint64),
	stored("null", table.FormNull, asNull, format.Int32).marked(&format.NullType{}, unconverted),
	stored("date", table.FormDate, asDate, format.Int32).marked(&format.DateType{}, deprecated.Date),
	stored("text", table.FormText, asData, format.ByteArray).marked(&format.StringType{}, deprecated.UTF8),
	stored("json", table.FormText, asJSON, format.ByteArray).marked(&format.JsonType{}, deprecated.Json),
	stored("text", table.FormText, asData, format.ByteArray).marked(&format.EnumType{}, deprecated.Enum).with("enum"),
	stored("bytes", table.FormBytes, asData, format.ByteArray).marked(&format.BsonType{}, deprecated.Bson).with("bson"),
	stored("bytes", table.FormBytes, asData, format.ByteArray).marked(&format.GeometryType{}, unconverted).with("geometry"),
	int96(),
	fixed("float16", table.FormFloat16, asFloat16, 2).marked(&format.Float16Type{}, unconverted),
	fixed("uuid", table.FormText, asUUID, 16).marked(&format.UUIDType{}, unconverted),
	fixed("interval", table.FormDuration, asInterval, 12).marked(nil, deprecated.Interval),
},
	clocks("ms", 1e3, &format.MilliSeconds{}, deprecated.TimeMillis, deprecated.TimestampMillis),
	clocks("us", 1e6, &format.MicroSeconds{}, deprecated.TimeMicros, deprecated.TimestampMicros),
	clocks("ns", 1e9, &format.NanoSeconds{}, unconverted, unconverted),
	[]scalar{
		clock("duration(s)", table.FormDuration, 1), clock("duration(ms)", table.FormDuration, 1e3),
		clock("duration(us)", table.FormDuration, 1e6), clock("duration(ns)", table.FormDuration, 1e9),
		clock("duration(us)", table.FormDuration, 1e6).with(markedAsTime).marked(nil, deprecated.TimeMicros),
		fixed("int128", table.FormDecimal, asInt128, 16), fixed("uint128", table.FormDecimal, asUint128, 16),
	})

func stored(name string, form table.Form, layout layout, physical format.Type) scalar {
	// A boolean is stored as a bit, but unpacked to a byte before it is converted.
	widths := map[format.Type]int{format.Boolean: 1, format.Int32: 4, format.Int64: 8, format.Int96: 12, format.Float: 4, format.Double: 8}
	return scalar{name: name, form: form, layout: layout, physical: physical, width: widths[physical], converted: unconverted}
}

func fixed(name string, form table.Form, layout layout, width int) scalar {
	s := stored(name, form, layout, format.FixedLenByteArray)
	s.width = width
	return s
}

func (s scalar) marked(logical format.LogicalTypeValue, converted deprecated.ConvertedType) scalar {
	s.logical, s.converted = logical, converted
	return s
}

func (s scalar) with(trait string) scalar {
	s.trait = trait
	return s
}

func integer(bits int8, signed bool, converted deprecated.ConvertedType) scalar {
	s := stored(fmt.Sprint("int", bits), table.FormInt, asInt32, format.Int32)
	if bits == 64 {
		s = stored("int64", table.FormInt, asBits, format.Int64)
	}
	if !signed {
		s.name, s.layout = "u"+s.name, asUnsigned
	}
	return s.marked(&format.IntType{BitWidth: bits, IsSigned: signed}, converted)
}

func clock(name string, form table.Form, perSecond int64) scalar {
	s := stored(name, form, asClock, format.Int64)
	s.perSecond, s.endless = perSecond, form.Kind() == table.KindTimestamp
	if form.Kind() == table.KindTime && perSecond == 1e3 {
		s.physical, s.width = format.Int32, 4
	}
	return s
}

// int96 returns the timestamp that Spark, Hive and Impala write.
func int96() scalar {
	s := stored("timestamptz(ns)", table.FormInstant, asInt96, format.Int96).with("int96")
	s.perSecond = 1e9
	return s
}

// clocks returns the times and timestamps of one unit. A converted type means UTC.
func clocks(name string, perSecond int64, value format.TimeUnitValue, time, timestamp deprecated.ConvertedType) []scalar {
	unit := format.TimeUnit{Value: value}
	of := func(form table.Form) scalar { return clock(form.String()+"("+name+")", form, perSecond) }
	return []scalar{
		of(table.FormTime).marked(&format.TimeType{Unit: unit}, unconverted),
		of(table.FormUTCTime).marked(&format.TimeType{Unit: unit, IsAdjustedToUTC: true}, time),
		of(table.FormTimestamp).marked(&format.TimestampType{Unit: unit}, unconverted),
		of(table.FormInstant).marked(&format.TimestampType{Unit: unit, IsAdjustedToUTC: true}, timestamp),
	}
}

// named returns the first type that has a name, or the one that has a trait too.
func named(name string, has traits) (found scalar, ok bool) {
	for _, s := range scalars {
		if s.name == name && (has.has(s.trait) || !ok && s.trait == "") {
			found, ok = s, true
		}
	}
	return found, ok
}

// setScalar sets a leaf's type from its element of the schema.
func (n *node) setScalar(e *format.SchemaElement) error {
	plain, length := stored("bytes", table.FormBytes, asData, e.Type.V), int(e.TypeLength.V)
	if e.Type.V == format.FixedLenByteArray {
		plain.width = length
	}
	logical, converted := e.LogicalType.Value, unconverted
	if e.ConvertedType.Valid && logical == nil {
		converted = e.ConvertedType.V
	}
	if converted == deprecated.Decimal {
		logical = &format.DecimalType{Precision: e.Precision.V, Scale: e.Scale.V}
	}
	if !e.Type.Valid || e.Type.V != format.ByteArray && (plain.width <= 0 || plain.width > table.MaxRowBytes) {
		return damaged("column %q has no valid type", n.path)
	}
	switch mark := logical.(type) {
	case *format.DecimalType:
		if e.Type.V != format.Int32 && e.Type.V != format.Int64 && e.Type.V < format.ByteArray {
			return damaged("column %q is a decimal that is stored as %s", n.path, e.Type.V)
		}
		plain.name, plain.scale = fmt.Sprintf("decimal(%d,%d)", mark.Precision, mark.Scale), int(mark.Scale)
		plain.form, plain.layout = table.FormDecimal, asDecimal
	case *format.NullType:
		plain.name, plain.form, plain.layout = "null", table.FormNull, asNull
	case *format.GeometryType, *format.GeographyType: // their bytes are compared, whatever the coordinate system
		plain.trait = "geometry"
	default:
		if e.Type.V == format.FixedLenByteArray && logical == nil && converted == unconverted {
			n.traits[fixedLength] = fmt.Sprint(length)
			break
		}
		i := slices.IndexFunc(scalars, func(s scalar) bool {
			return s.physical == plain.physical && s.width == plain.width &&
				(converted == unconverted && reflect.DeepEqual(s.logical, logical) && (logical != nil || s.converted == unconverted) ||
					converted != unconverted && s.converted == converted)
		})
		if i < 0 {
			return damaged("column %q has a type that cannot be stored as %s", n.path, e.Type.V)
		}
		plain = scalars[i]
	}
	n.scalar = plain
	if plain.trait != "" {
		n.traits[plain.trait] = ""
	}
	return nil
}

// forms returns the forms that a leaf's values can have, apart from null.
func (s *scalar) forms() table.Forms {
	switch {
	case s.layout == asJSON:
		return 1<<table.FormNull | 1<<table.FormBool | 1<<table.FormNumeral | 1<<table.FormFloat64 |
			1<<table.FormText | 1<<table.FormList | 1<<table.FormStruct
	case s.layout == asUnsigned && s.width == 8:
		return 1<<table.FormInt | 1<<table.FormDecimal
	}
	return 1 << s.form &^ (1 << table.FormNull)
}
