package structs

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"
)

// GoSource returns a slice of structs as a Go expression with a row on each line,
// for use in the package of that name. Fields that are zero are left out.
func GoSource(slice any, packageName string) string {
	w := sourceWriter{regexp.MustCompile(`\b` + regexp.QuoteMeta(packageName) + `\.`)}
	rows := reflect.ValueOf(slice)
	lines := []string{w.typeName(rows.Type()) + "{"}
	for _, row := range rows.Seq2() {
		row = reflect.Indirect(row)
		lines = append(lines, "\t"+strings.TrimPrefix(w.value(row), w.typeName(row.Type()))+",")
	}
	return strings.Join(append(lines, "}"), "\n")
}

type sourceWriter struct{ ownPackage *regexp.Regexp }

func (w sourceWriter) typeName(t reflect.Type) string {
	return w.ownPackage.ReplaceAllString(t.String(), "")
}

// value returns an addressable value as an expression that can be assigned to its type.
func (w sourceWriter) value(v reflect.Value) string {
	var parts []string
	switch kind := v.Kind(); {
	case isNil(v):
		return "nil"
	case v.Type() == timeType:
		at := v.Interface().(time.Time) // %#v spells a named zone in a way that does not compile
		name, offset := at.Zone()
		return strings.Replace(fmt.Sprintf("%#v", at), fmt.Sprintf("time.Location(%q)", at.Location()), fmt.Sprintf("time.FixedZone(%q, %d)", name, offset), 1)
	case kind == reflect.Struct && hasText(v.Type()): // its fields are probably private
		text, _ := v.Addr().Interface().(encoding.TextMarshaler).MarshalText()
		return fmt.Sprintf("func() (v %s) { _ = v.UnmarshalText([]byte(%q)); return v }()", w.typeName(v.Type()), text)
	case kind == reflect.Pointer:
		return "new(" + w.typed(v.Elem()) + ")"
	case kind == reflect.Interface:
		return w.typed(addressable(v.Elem()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if member := reflect.NewAt(v.Field(i).Type(), v.Field(i).Addr().UnsafePointer()).Elem(); !member.IsZero() {
				parts = append(parts, v.Type().Field(i).Name+": "+w.value(member))
			}
		}
	case kind == reflect.Slice || kind == reflect.Array:
		for _, element := range v.Seq2() {
			parts = append(parts, w.value(element))
		}
	case kind == reflect.Map:
		for key, element := range v.Seq2() {
			parts = append(parts, w.value(addressable(key))+": "+w.value(addressable(element)))
		}
		slices.Sort(parts)
	default:
		return basicSource(v)
	}
	return w.typeName(v.Type()) + "{" + strings.Join(parts, ", ") + "}"
}

// typed is value for a place that gives a constant no type.
func (w sourceWriter) typed(v reflect.Value) string {
	name := w.typeName(v.Type())
	if isBasic := v.Kind() <= reflect.Complex128 || v.Kind() == reflect.String; isBasic && !slices.Contains([]string{"int", "string", "bool"}, name) {
		return name + "(" + w.value(v) + ")"
	}
	return w.value(v)
}

func basicSource(v reflect.Value) string {
	switch {
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	case v.CanFloat() && math.IsNaN(v.Float()):
		return "math.NaN()"
	case v.CanFloat() && math.IsInf(v.Float(), 0):
		return fmt.Sprintf("math.Inf(%v)", math.Copysign(1, v.Float()))
	}
	return fmt.Sprintf("%#v", v.Interface())
}
