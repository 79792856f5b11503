package parquet

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// setSchema makes the footer's schema and metadata, and returns the columns.
func (w *writer) setSchema(schema *table.Schema) (columns []*node, err error) {
	p := typeParser{}
	p.traits, err = parseDefinition(schema.Definition)
	if err != nil {
		return nil, err
	}
	w.footer.Version, w.footer.CreatedBy = 1, "boatparity"
	w.footer.Schema = []format.SchemaElement{{Name: "schema", NumChildren: thrift.New(int32(len(schema.Columns)))}}
	for _, column := range schema.Columns {
		p.unread = column.Type
		for _, meaning := range column.Meaning() { // the definition has it too
			p.unread = strings.Replace(p.unread, meaning, "", 1)
		}
		n, ok := p.node(column.Name, column.Name)
		if !ok || p.unread != "" {
			return nil, fmt.Errorf("column %q has the type %q, which Parquet lacks", column.Name, column.Type)
		}
		w.addNode(n, nil, place{})
		columns = append(columns, n)
	}
	frame := pandasFrame(columns)
	for _, pair := range []format.KeyValue{{Key: arrowKey, Value: arrowSchema(columns, frame)}, {Key: pandasKey, Value: frame}} {
		if pair.Value != "" {
			w.footer.KeyValueMetadata = append(w.footer.KeyValueMetadata, pair)
		}
	}
	return columns, nil
}

// typeParser reads what [node.typeName] writes.
type typeParser struct {
	unread string
	traits map[string]traits
}

func (p *typeParser) skip(prefix string) (found bool) {
	p.unread, found = strings.CutPrefix(strings.TrimLeft(p.unread, " "), prefix)
	return found
}

func (p *typeParser) node(name, place string) (_ *node, ok bool) {
	n := &node{name: name, traits: p.traits[place]}
	for _, nesting := range []table.Form{table.FormList, table.FormStruct, table.FormMap} {
		if p.skip(nesting.String() + "<") {
			n.nesting = nesting
			return n, p.children(n, place)
		}
	}
	end := strings.IndexAny(p.unread+",", "(,>")
	if strings.HasPrefix(p.unread[end:], "(") {
		end = strings.IndexByte(p.unread, ')') + 1
	}
	n.scalar, ok = parseScalar(storedType(p.unread[:end], n.traits), n.traits)
	n.applyExtension()
	p.unread = p.unread[end:]
	return n, ok
}

func (p *typeParser) children(n *node, place string) bool {
	names := map[table.Form][]string{table.FormList: {"element"}, table.FormMap: {"key", "value"}}[n.nesting]
	for i := 0; i == 0 || p.skip(","); i++ {
		var name string
		switch {
		case n.nesting == table.FormStruct:
			name, p.unread = cutWord(strings.TrimLeft(p.unread, " "), ":")
			if !p.skip(":") {
				return false
			}
		case i == len(names):
			return false
		default:
			name = names[i]
		}
		child, ok := p.node(name, n.placeOf(place, i, name))
		if !ok {
			return false
		}
		n.children = append(n.children, child)
	}
	return len(n.children) >= len(names) && p.skip(">")
}

func parseScalar(name string, has traits) (scalar, bool) {
	var precision, scale int32
	if _, err := fmt.Sscanf(name, "decimal(%d,%d)", &precision, &scale); err == nil {
		s := fixed(name, table.FormDecimal, asDecimal, int(math.Ceil((float64(precision)*math.Log2(10)+1)/8)))
		switch {
		case precision <= 9:
			s = stored(name, table.FormDecimal, asDecimal, format.Int32)
		case precision <= 18:
			s = stored(name, table.FormDecimal, asDecimal, format.Int64)
		}
		s.scale = int(scale)
		return s.marked(&format.DecimalType{Precision: precision, Scale: scale}, deprecated.Decimal),
			precision > 0 && s.width <= maxDecimalBytes && 0 <= scale && scale <= precision
	}
	if length, err := strconv.Atoi(has[fixedLength]); name == "bytes" && err == nil {
		return fixed(name, table.FormBytes, asData, length), length > 0
	}
	s, ok := named(name, has)
	s.endless = s.endless && !has.has(finite)
	return s, ok
}

// addNode adds a node's elements to the schema, and sets its levels and leaves.
// names is the path to its parent.
func (w *writer) addNode(n *node, names []string, at place) {
	names = append(slices.Clip(names), n.name)
	e := format.SchemaElement{Name: n.name, RepetitionType: thrift.New(format.Required)}
	n.reached, n.firstLeaf = at.defined, len(w.chunks)
	if !n.traits.has(required) && !n.isKey {
		e.RepetitionType.V, at.defined = format.Optional, at.defined+1
	}
	n.defined = at.defined
	children := thrift.New(int32(len(n.children)))
	switch n.nesting {
	case table.FormList, table.FormMap:
		entries := format.SchemaElement{Name: "list", RepetitionType: thrift.New(format.Repeated), NumChildren: children}
		e.NumChildren, e.LogicalType.Value, e.ConvertedType = thrift.New[int32](1), &format.ListType{}, thrift.New(deprecated.List)
		if n.nesting == table.FormMap {
			entries.Name, e.LogicalType.Value, e.ConvertedType.V = "key_value", &format.MapType{}, deprecated.Map
			n.children[0].isKey = true
		}
		w.footer.Schema, names = append(w.footer.Schema, e, entries), append(names, entries.Name)
		at.defined, at.repeated = at.defined+1, at.repeated+1
	case table.FormStruct:
		if n.traits.has(variant) {
			e.LogicalType.Value = &format.VariantType{}
		}
		e.NumChildren = children
		w.footer.Schema = append(w.footer.Schema, e)
	default:
		w.footer.Schema, w.chunks = append(w.footer.Schema, n.element(e)), append(w.chunks, chunkWriter{node: n, names: names})
	}
	for _, child := range n.children {
		w.addNode(child, names, at)
	}
	n.repeated, n.endLeaf = at.repeated, len(w.chunks)
}

// element fills in the type of a leaf's element.
func (s *scalar) element(e format.SchemaElement) format.SchemaElement {
	e.Type, e.LogicalType.Value = thrift.New(s.physical), s.logical
	if s.converted != unconverted {
		e.ConvertedType = thrift.New(s.converted)
	}
	if s.physical == format.FixedLenByteArray {
		e.TypeLength = thrift.New(int32(s.width))
	}
	if decimal, ok := s.logical.(*format.DecimalType); ok {
		e.Precision, e.Scale = thrift.New(decimal.Precision), thrift.New(decimal.Scale)
	}
	return e
}
