package parquet

import (
	"encoding/base64"
	"fmt"
	"strings"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// arrowKey is the key of the metadata in which pyarrow, pandas and polars keep
// the types that Parquet lacks, such as a duration. Its value is a flatbuffer, as
// Arrow's Message.fbs and Schema.fbs define it, in base 64.
const arrowKey = "ARROW:schema"

// The members of the union Type.
const (
	arrowNull          = 1
	arrowInt           = 2
	arrowFloat         = 3
	arrowBinary        = 4
	arrowText          = 5
	arrowBool          = 6
	arrowDecimal       = 7
	arrowDate          = 8
	arrowTime          = 9
	arrowTimestamp     = 10
	arrowList          = 12
	arrowStruct        = 13
	arrowFixedBinary   = 15
	arrowFixedList     = 16
	arrowMap           = 17
	arrowDuration      = 18
	arrowLargeBinary   = 19
	arrowLargeText     = 20
	arrowLargeList     = 21
	arrowBinaryView    = 23
	arrowTextView      = 24
	arrowSchemaMessage = 1 // of the union MessageHeader
)

// The slots of a Field.
const (
	fieldName = iota
	fieldNullable
	fieldTypeID
	fieldType
	fieldDictionary
	fieldChildren
	fieldMetadata
)

// arrowUnits names the members of the enum TimeUnit.
var arrowUnits = []string{"s", "ms", "us", "ns"}

// object is a table of a flatbuffer, whose fields are in numbered slots.
type object struct{ *flatbuffers.Table }

func slot(i int) flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*i) }

// field returns the position of a slot's value, or 0 if it has none.
func (o object) field(i int) flatbuffers.UOffsetT {
	if offset := o.Offset(slot(i)); offset != 0 {
		return o.Pos + flatbuffers.UOffsetT(offset)
	}
	return 0
}

func (o object) at(reference flatbuffers.UOffsetT) object {
	return object{&flatbuffers.Table{Bytes: o.Bytes, Pos: o.Indirect(reference)}}
}

func (o object) text(i int) string {
	if o.field(i) == 0 {
		return ""
	}
	return o.String(o.field(i))
}

// objects returns the first objects of a vector.
func (o object) objects(i, most int) (list []object) {
	if offset := flatbuffers.UOffsetT(o.Offset(slot(i))); offset != 0 {
		for n := range min(o.VectorLen(offset), most) {
			list = append(list, o.at(o.Vector(offset)+flatbuffers.UOffsetT(4*n)))
		}
	}
	return list
}

// integerName names an Int, such as uint8.
func (o object) integerName() string {
	if o.GetBoolSlot(slot(1), false) {
		return fmt.Sprint("int", o.GetInt32Slot(slot(0), 0))
	}
	return fmt.Sprint("uint", o.GetInt32Slot(slot(0), 0))
}

// applyArrow adds to the columns what the Arrow schema says of them, if there is one.
func applyArrow(encoded string, columns []*node) (err error) {
	if encoded == "" {
		return nil
	}
	defer func() {
		if recover() != nil { // flatbuffers checks no offset
			err = damaged("its Arrow schema cannot be read")
		}
	}()
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil {
		return damaged("its Arrow schema: %w", err)
	}
	// The message follows its length, and since Arrow 0.15 a marker before that.
	if little.Uint32(data) == 0xffffffff {
		data = data[4:]
	}
	message := object{&flatbuffers.Table{Bytes: data[4:]}}.at(0)
	applyFields(message.at(message.field(2)).objects(1, table.MaxColumns), columns)
	return nil
}

// applyFields pairs fields with nodes by name, since a program that drops a column
// may copy the metadata as it was.
func applyFields(fields []object, nodes []*node) {
	byName := map[string][]object{}
	for _, field := range fields {
		byName[field.text(fieldName)] = append(byName[field.text(fieldName)], field)
	}
	for _, n := range nodes {
		if same := byName[n.name]; len(same) > 0 {
			n.applyField(same[0])
			byName[n.name] = same[1:]
		}
	}
}

func (n *node) applyField(field object) {
	const mostPairs = 16
	n.applyType(field.GetByteSlot(slot(fieldTypeID), 0), field.at(field.field(fieldType)))
	if at := field.field(fieldDictionary); at != 0 {
		encoding := field.at(at)
		n.traits[dictionary] = ""
		if indexes := encoding.field(1); indexes != 0 {
			n.traits[dictionary] = encoding.at(indexes).integerName()
		}
		if encoding.GetBoolSlot(slot(2), false) {
			n.traits[ordered] = ""
		}
	}
	for _, pair := range field.objects(fieldMetadata, mostPairs) {
		// Arrow gets a field's number and these two extensions from the Parquet schema.
		if key := pair.text(0); key != "PARQUET:field_id" && n.layout != asUUID && n.layout != asJSON {
			n.traits[metadataPrefix+key] = pair.text(1)
		}
	}
	children := field.objects(fieldChildren, len(n.children))
	if n.nesting == table.FormMap && len(children) == 1 { // the entries
		children = children[0].objects(fieldChildren, 2)
	}
	if n.nesting == table.FormStruct {
		applyFields(children, n.children)
		return
	}
	for i, child := range children {
		n.children[i].applyField(child)
	}
}

func (n *node) applyType(id byte, details object) {
	switch id {
	case arrowDuration:
		if n.scalar.name == "int64" {
			n.scalar, _ = named("duration("+arrowUnits[details.GetInt16Slot(slot(0), 1)]+")", nil)
		}
	case arrowInt: // polars has integers of 128 bits
		if name := details.integerName(); strings.HasSuffix(name, "int128") && n.traits[fixedLength] == "16" {
			delete(n.traits, fixedLength)
			n.scalar, _ = named(name, nil)
		}
	case arrowTimestamp:
		if name := details.text(1); name != "" && (name != "UTC" || n.layout == asInt96) {
			n.traits[zone] = name
		}
		if n.endless && n.perSecond == 1e9 {
			n.traits[finite], n.endless = "", false
		}
	case arrowLargeText, arrowLargeBinary, arrowLargeList:
		n.traits[large] = ""
	case arrowTextView, arrowBinaryView:
		n.traits[view] = ""
	case arrowFixedList:
		n.traits[fixedLength] = fmt.Sprint(details.GetInt32Slot(slot(0), 0))
	}
}
