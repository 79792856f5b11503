package parquet

import (
	"cmp"
	"encoding/base64"
	"maps"
	"slices"
	"strconv"
	"strings"

	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// arrowSchema returns the value for [arrowKey], or "" if Parquet's own schema says it all.
// Where there is one, pyarrow takes pandas' metadata from it.
func arrowSchema(columns []*node, frame string) string {
	needed := false
	for _, column := range columns {
		column.walk("", func(n *node, _ string) { needed = needed || n.needsArrow() })
	}
	if !needed {
		return ""
	}
	const version5 = 4
	b := arrowBuilder{flatbuffers.NewBuilder(0)}
	var pairs []flatbuffers.UOffsetT
	if frame != "" {
		pairs = append(pairs, b.object(slots{b.CreateString(pandasKey), b.CreateString(frame)}))
	}
	schema := b.object(slots{1: b.fields(columns), 2: b.CreateVectorOfTables(pairs)})
	b.Finish(b.object(slots{0: int16(version5), 1: byte(arrowSchemaMessage), 2: schema}))
	message := b.FinishedBytes()
	message = append(message, make([]byte, -len(message)&7)...)
	return base64.StdEncoding.EncodeToString(appendSized([]byte{0xff, 0xff, 0xff, 0xff}, message))
}

func (n *node) needsArrow() bool {
	for name := range n.traits {
		if slices.Contains([]string{zone, large, view, dictionary, finite}, name) || strings.HasPrefix(name, metadataPrefix) {
			return true
		}
	}
	return n.form == table.FormDuration && n.layout == asClock || n.layout == asInt128 || n.layout == asUint128 ||
		n.nesting == table.FormList && n.traits.has(fixedLength)
}

type arrowBuilder struct{ *flatbuffers.Builder }

// slots is the fields of an object, by their number. Each is a bool, a byte, an
// integer of 16 to 64 bits, or the offset of another object.
type slots []any

// object writes every field, even one that has its default value.
func (b arrowBuilder) object(fields slots) flatbuffers.UOffsetT {
	b.StartObject(len(fields))
	for i, field := range fields {
		switch field := field.(type) {
		case bool:
			b.PrependBool(field)
		case byte:
			b.PrependByte(field)
		case int16:
			b.PrependInt16(field)
		case int32:
			b.PrependInt32(field)
		case int64:
			b.PrependInt64(field)
		case flatbuffers.UOffsetT:
			b.PrependUOffsetT(field)
		default:
			continue
		}
		b.Slot(i)
	}
	return b.EndObject()
}

func (b arrowBuilder) fields(nodes []*node) flatbuffers.UOffsetT {
	var fields []flatbuffers.UOffsetT
	for _, n := range nodes {
		fields = append(fields, b.field(n))
	}
	return b.CreateVectorOfTables(fields)
}

func (b arrowBuilder) field(n *node) flatbuffers.UOffsetT {
	children := n.children
	if n.nesting == table.FormMap {
		children = []*node{{name: "entries", nesting: table.FormStruct, children: children}}
	}
	var pairs []flatbuffers.UOffsetT
	for _, name := range slices.Sorted(maps.Keys(n.traits)) {
		if key, ok := strings.CutPrefix(name, metadataPrefix); ok {
			pairs = append(pairs, b.object(slots{b.CreateString(key), b.CreateString(n.traits[name])}))
		}
	}
	id, details := b.typeOf(n)
	field := slots{
		fieldName: b.CreateString(n.name), fieldNullable: n.defined > n.reached, fieldTypeID: id, fieldType: b.object(details),
		fieldChildren: b.fields(children), fieldMetadata: b.CreateVectorOfTables(pairs),
	}
	if n.traits.has(dictionary) {
		indexes := b.object(arrowInteger(cmp.Or(n.traits[dictionary], "int32")))
		id := int64(indexes) // any number will do that no other dictionary has
		field[fieldDictionary] = b.object(slots{id, indexes, n.traits.has(ordered)})
	}
	return b.object(field)
}

// arrowInteger returns the slots of an Int, for a name such as uint8.
func arrowInteger(name string) slots {
	bits, _ := strconv.Atoi(strings.TrimLeft(name, "uint"))
	return slots{int32(bits), !strings.HasPrefix(name, "u")}
}

// arrowUnit returns the position of a time's unit in [arrowUnits].
func (s *scalar) arrowUnit() int16 { return int16(len(strconv.FormatInt(s.perSecond, 10)) / 3) }

// zoneName returns the zone that Arrow and pandas give a timestamp, or "".
func (n *node) zoneName() string {
	if n.form == table.FormInstant && n.layout != asInt96 {
		return cmp.Or(n.traits[zone], "UTC")
	}
	return n.traits[zone]
}

func (b arrowBuilder) typeOf(n *node) (id byte, details slots) {
	sized := func(usual, ifLarge, ifView byte) byte {
		switch {
		case n.traits.has(large):
			return ifLarge
		case n.traits.has(view):
			return ifView
		}
		return usual
	}
	unit := n.arrowUnit()
	decimal, isDecimal := n.logical.(*format.DecimalType)
	switch kind := max(n.nesting, n.form).Kind(); {
	case kind == table.KindList && n.traits.has(fixedLength):
		length, _ := strconv.Atoi(n.traits[fixedLength])
		return arrowFixedList, slots{int32(length)}
	case kind == table.KindList:
		return sized(arrowList, arrowLargeList, arrowList), nil
	case n.layout == asPeriod, kind == table.KindBoolean && n.physical != format.Boolean:
		return arrowInt, arrowInteger(storedType("", n.traits))
	case n.layout == asUUID, n.layout == asInterval, kind == table.KindBytes && n.width > 0:
		return arrowFixedBinary, slots{int32(n.width)}
	case kind == table.KindText:
		return sized(arrowText, arrowLargeText, arrowTextView), nil
	case kind == table.KindBytes:
		return sized(arrowBinary, arrowLargeBinary, arrowBinaryView), nil
	case isDecimal:
		return arrowDecimal, slots{decimal.Precision, decimal.Scale, 128 * (1 + min(decimal.Precision/39, 1))}
	case table.FormFloat16 <= n.form && n.form <= table.FormFloat64:
		return arrowFloat, slots{int16(n.form - table.FormFloat16)}
	case kind == table.KindNumber:
		return arrowInt, arrowInteger(n.scalar.name)
	case kind == table.KindDate:
		return arrowDate, slots{int16(0)} // in days
	case kind == table.KindTime:
		return arrowTime, slots{unit, int32(8 * n.width)}
	case kind == table.KindDuration:
		return arrowDuration, slots{unit}
	case n.zoneName() != "":
		return arrowTimestamp, slots{unit, b.CreateString(n.zoneName())}
	case kind == table.KindTimestamp:
		return arrowTimestamp, slots{unit}
	default:
		return map[table.Kind]byte{
			table.KindNull: arrowNull, table.KindBoolean: arrowBool, table.KindStruct: arrowStruct, table.KindMap: arrowMap,
		}[kind], nil
	}
}
