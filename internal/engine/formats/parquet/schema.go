package parquet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// node is a column, or a part of a nested one.
type node struct {
	name string
	// path is the names from the column down to here, with dots.
	path string
	// nesting is FormList, FormStruct or FormMap. It is FormNull for a leaf.
	nesting table.Form
	// children is a list's element, a struct's members, or a map's key and value.
	children []*node
	// scalar is a leaf's type.
	scalar
	// An entry is for this node from the definition level reached on, and the node
	// is not null from defined on. A list or map is not empty from defined+1 on.
	reached, defined uint32
	// repeated is the repetition level of an entry that continues this list or map,
	// or else the innermost one around the node.
	repeated uint32
	// The node's leaves are those from firstLeaf up to endLeaf.
	firstLeaf, endLeaf int
	// counter is set for a column that is not stored, and so has no leaf.
	counter *rangeIndex
	traits  traits
	// meaning is what the values leave unsaid: see [table.Column.Meaning].
	meaning string
	// isKey means that the node is a map's key, which is required without that trait.
	isKey bool
}

// schemaReader reads a schema, whose elements are a tree in depth-first order.
type schemaReader struct {
	unread []format.SchemaElement
	leaves []*node
}

// place is where in the tree an element is.
type place struct {
	prefix            string
	defined, repeated uint32
	depth             int
}

func readSchema(elements []format.SchemaElement) (columns, leaves []*node, err error) {
	if len(elements) == 0 {
		return nil, nil, damaged("it has no schema")
	}
	r := schemaReader{unread: elements[1:]}
	columns, err = r.fields(elements[0].NumChildren.V, place{})
	if err == nil && len(r.unread) > 0 {
		err = damaged("its schema is not a tree")
	}
	return columns, r.leaves, err
}

func (r *schemaReader) fields(count int32, at place) (nodes []*node, err error) {
	for range count {
		n, err := r.field(at, false)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, n)
	}
	return nodes, nil
}

// field reads an element and those below it. isElement means that the element is
// repeated, and that at is already inside the list that it makes.
func (r *schemaReader) field(at place, isElement bool) (_ *node, err error) {
	switch {
	case len(r.unread) == 0:
		return nil, damaged("its schema is not a tree")
	case at.depth > maxDepth:
		return nil, fmt.Errorf("a column is nested beyond the limit of %d levels", maxDepth)
	case len(r.leaves) == table.MaxColumns:
		return nil, fmt.Errorf("it has more than the limit of %d columns", table.MaxColumns)
	}
	e := &r.unread[0]
	n := &node{name: e.Name, reached: at.defined, firstLeaf: len(r.leaves), traits: traits{}}
	n.path = clip(at.prefix + e.Name)
	if e.RepetitionType.V == format.Optional {
		at.defined++
	} else {
		n.traits[required] = ""
	}
	n.defined, n.repeated = at.defined, at.repeated
	at.prefix, at.depth = n.path+".", at.depth+1

	switch {
	case e.RepetitionType.V == format.Repeated && !isElement: // a list without a group around it
		err = r.list(n, at, true)
	case e.NumChildren.V <= 0:
		r.unread, r.leaves = r.unread[1:], append(r.leaves, n)
		err = n.setScalar(e)
	default:
		r.unread = r.unread[1:]
		err = r.group(n, e, at)
	}
	n.endLeaf = len(r.leaves)
	return n, err
}

// clip shortens a path, so that long names cannot multiply down the tree.
func clip(path string) string {
	const most = 1 << 10
	if len(path) > most {
		return strings.Clone(path[len(path)-most:])
	}
	return path
}

// group reads what is below the element e, by the rules in the format's LogicalTypes.md.
func (r *schemaReader) group(n *node, e *format.SchemaElement, at place) (err error) {
	is := func(logical format.LogicalTypeValue, converted deprecated.ConvertedType) bool {
		return e.LogicalType.Value != nil && e.LogicalType.Value.FieldID() == logical.FieldID() ||
			e.ConvertedType.Valid && e.ConvertedType.V == converted
	}
	wraps := e.NumChildren.V == 1 && len(r.unread) > 0 && r.unread[0].RepetitionType.V == format.Repeated
	isMap := is(&format.MapType{}, deprecated.Map) || is(&format.MapType{}, deprecated.MapKeyValue)
	switch {
	case wraps && isMap && r.unread[0].NumChildren.V == 2:
		at.defined, at.repeated = at.defined+1, at.repeated+1
		n.nesting, n.repeated, r.unread = table.FormMap, at.repeated, r.unread[1:]
		n.children, err = r.fields(2, at)
		if err == nil {
			delete(n.children[0].traits, required)
		}
	case wraps && (isMap || is(&format.ListType{}, deprecated.List)): // a map without values is a list of keys
		// In the older, two-level form the repeated field is itself the element.
		inner := &r.unread[0]
		twoLevel := inner.NumChildren.V != 1 || inner.Name == "array" || inner.Name == e.Name+"_tuple" ||
			len(r.unread) > 1 && r.unread[1].RepetitionType.V == format.Repeated
		if !twoLevel {
			r.unread = r.unread[1:]
		}
		err = r.list(n, at, twoLevel)
	default:
		if _, isVariant := e.LogicalType.Value.(*format.VariantType); isVariant {
			n.traits[variant] = ""
		}
		n.nesting = table.FormStruct
		n.children, err = r.fields(e.NumChildren.V, at)
	}
	return err
}

func (r *schemaReader) list(n *node, at place, elementRepeats bool) error {
	at.defined, at.repeated = at.defined+1, at.repeated+1
	element, err := r.field(at, elementRepeats)
	n.nesting, n.repeated, n.children = table.FormList, at.repeated, []*node{element}
	return err
}

// describe returns the column that the node is.
func (n *node) describe() table.Column {
	column := table.Column{Name: n.name, Type: n.typeName(), Lacks: table.NotInJSON, Unordered: n.traits.has(pandasIndex)}
	n.learn(&column, "")
	return column
}

// learn adds the node's forms and parts to its column's.
func (n *node) learn(column *table.Column, prefix string) {
	column.Forms |= 1<<n.nesting&^(1<<table.FormNull) | n.forms()
	if n.defined > n.reached {
		column.Forms |= 1 << table.FormNull
	}
	if n.children == nil && n.layout != asJSON { // only a column that is all JSON spells its dates
		column.Lacks = 0
	}
	for _, child := range n.children {
		if n.nesting != table.FormStruct {
			child.learn(column, prefix)
			continue
		}
		column.Forms |= 1 << table.FormText // the member's name
		part := prefix + child.name
		if len(column.Parts) < table.MaxParts && !slices.Contains(column.Parts, part) {
			column.Parts = append(column.Parts, part)
		}
		child.learn(column, clip(part+"."))
	}
}

// typeName returns the node's [table.Column.Type].
func (n *node) typeName() string {
	meaning := ""
	if n.meaning != "" {
		meaning = " as " + n.meaning
	}
	if n.children == nil {
		return n.scalar.name + meaning
	}
	var inner []string
	for _, child := range n.children {
		label := ""
		if n.nesting == table.FormStruct {
			label = quoteIfAny(child.name, ":,<> ") + ": "
		}
		inner = append(inner, label+child.typeName())
	}
	return n.nesting.String() + "<" + strings.Join(inner, ", ") + ">" + meaning
}
