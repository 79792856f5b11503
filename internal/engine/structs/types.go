package structs

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// class says how a type's values become cells.
type class int

const (
	byKind   class = iota // as its reflect.Kind says
	instant               // time.Time, or a type defined from it
	duration              // time.Duration
	number                // an exact number of any size
	nullable              // sql.NullString and its like: a value, and then Valid
	binary                // a slice of bytes
)

var timeType = reflect.TypeFor[time.Time]()

// classOf knows types by name, not by their methods: a Money with a method Rat
// may also hold a currency.
func classOf(t reflect.Type) class {
	switch t {
	case reflect.TypeFor[time.Duration]():
		return duration
	case reflect.TypeFor[big.Int](), reflect.TypeFor[big.Rat](), reflect.TypeFor[big.Float](), reflect.TypeFor[json.Number]():
		return number
	}
	switch {
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		return binary
	case t.Kind() != reflect.Struct:
		return byKind
	case t.ConvertibleTo(timeType):
		return instant
	case t.PkgPath() == "github.com/shopspring/decimal" && t.Name() == "Decimal":
		return number
	case t.PkgPath() == "database/sql" && strings.HasPrefix(t.Name(), "Null"):
		return nullable
	}
	return byKind
}

// textual is a pointer to a value that can be written as text and read again.
type textual interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// hasText reports whether a type's values are best shown by MarshalText. A string
// is its own text. A struct may have the method from a field that it embeds, and
// that text would leave out its other fields.
func hasText(t reflect.Type) bool {
	if t.PkgPath() == "" || t.Kind() == reflect.String || !reflect.PointerTo(t).Implements(reflect.TypeFor[textual]()) {
		return false
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.Anonymous {
				return false
			}
		}
	}
	class := classOf(t)
	return class == byKind || class == binary
}

// field is a column of a table, or a member of a nested struct.
type field struct {
	name string
	// embedder names the embedded structs that it is in, each with a dot after it.
	embedder string
	index    []int
	typ      reflect.Type
}

// of returns the field of an addressable struct. The result can be read and set
// even if the field is not exported.
func (f field) of(parent reflect.Value) reflect.Value {
	return reflect.NewAt(f.typ, parent.FieldByIndex(f.index).Addr().UnsafePointer()).Elem()
}

var knownFields sync.Map // of reflect.Type to []field

// fieldsOf lists a struct's fields, with those of embedded structs among them. Of
// several with one name, an embedded one goes by its full name, such as Base.ID.
func fieldsOf(t reflect.Type) ([]field, error) {
	if known, ok := knownFields.Load(t); ok {
		return known.([]field), nil
	}
	fields, uses := appendFields(nil, t, field{}), map[string]int{}
	for _, f := range fields {
		uses[f.name]++
	}
	taken := map[string]bool{}
	for i := range fields {
		f := &fields[i]
		if uses[f.name] > 1 {
			f.name = f.embedder + f.name
		}
		if taken[f.name] {
			return nil, fmt.Errorf("%s has two fields named %q", t, f.name)
		}
		taken[f.name] = true
	}
	knownFields.Store(t, fields)
	return fields, nil
}

func appendFields(fields []field, t reflect.Type, parent field) []field {
	for member := range t.Fields() {
		tag := member.Tag.Get("parity")
		f := field{name: cmp.Or(tag, member.Name), embedder: parent.embedder, index: slices.Concat(parent.index, member.Index), typ: member.Type}
		switch {
		case tag == "-" || member.Name == "_":
		// An embedded pointer stays one field, so that nil differs from a struct of nils.
		case member.Anonymous && tag == "" && f.typ.Kind() == reflect.Struct && classOf(f.typ) == byKind && !hasText(f.typ):
			f.embedder += f.name + "."
			fields = appendFields(fields, f.typ, f)
		default:
			fields = append(fields, f)
		}
	}
	return fields
}

func schemaOf(fields []field) *table.Schema {
	schema := new(table.Schema)
	for _, f := range fields {
		var d describer
		typeName := d.describe(f.typ, "")
		schema.Columns = append(schema.Columns, table.Column{Name: f.name, Type: typeName, Parts: d.parts})
	}
	return schema
}

// describer gives a column its Type and Parts. The parts come from the Go type, so
// that an option may name one even if every list is empty.
type describer struct {
	parts  []string
	inside []reflect.Type
}

var classTypes = map[class]string{instant: "timestamptz(ns)", duration: "duration(ns)", number: "decimal", binary: "bytes"}

// anyValue is the type of a column whose values can have any kind.
const anyValue = "any"

func (d *describer) describe(t reflect.Type, prefix string) string {
	if slices.Contains(d.inside, t) { // a tree or a linked list
		return anyValue
	}
	d.inside = append(d.inside, t)
	defer func() { d.inside = d.inside[:len(d.inside)-1] }()
	switch class := classOf(t); {
	case hasText(t):
		return "text"
	case class == nullable:
		return d.describe(t.Field(0).Type, prefix)
	case class != byKind:
		return classTypes[class]
	}
	switch zero := reflect.Zero(t); t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "text"
	case reflect.Int: // the same on every machine, for golden files
		return "int64"
	case reflect.Uint, reflect.Uintptr:
		return "uint64"
	case reflect.Pointer:
		return d.describe(t.Elem(), prefix)
	case reflect.Slice, reflect.Array:
		return "list<" + d.describe(t.Elem(), prefix) + ">"
	case reflect.Map:
		return "map<" + d.describe(t.Key(), prefix+"*.") + ", " + d.describe(t.Elem(), prefix+"*.") + ">"
	case reflect.Struct:
		return d.describeStruct(t, prefix)
	default:
		if zero.CanInt() || zero.CanUint() || zero.CanFloat() {
			return t.Kind().String()
		}
		return anyValue
	}
}

func (d *describer) describeStruct(t reflect.Type, prefix string) string {
	fields, _ := fieldsOf(t) // encoding a value reports the error
	var members []string
	for _, f := range fields {
		d.parts = append(d.parts, prefix+f.name)
		members = append(members, f.name+": "+d.describe(f.typ, prefix+f.name+"."))
	}
	return "struct<" + strings.Join(members, ", ") + ">"
}
