package structs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// maxDepth ends the descent into a value that refers to itself.
const maxDepth = 400

// encode returns an addressable Go value as a cell.
func encode(v reflect.Value, depth int) (table.Value, error) {
	if depth > maxDepth {
		return table.Value{}, fmt.Errorf(`it refers to itself, or is nested beyond %d levels: tag the field that leads back with parity:"-"`, maxDepth)
	}
	if isNil(v) {
		return table.Null(), nil
	}
	if text, ok := losslessText(v); ok {
		return table.Text(text), nil
	}
	switch classOf(v.Type()) {
	case instant:
		at := v.Convert(timeType).Interface().(time.Time)
		return table.Instant(at.Unix(), int64(at.Nanosecond())), nil
	case duration:
		return table.Duration(0, 0, v.Int()), nil
	case number:
		return encodeNumber(v), nil
	case binary:
		return table.Bytes(bytes.Clone(v.Bytes())), nil
	case nullable:
		if !v.Field(1).Bool() {
			return table.Null(), nil
		}
		return encodeInside(v.Type(), v.Field(0), depth)
	default:
		return encodeByKind(v, depth)
	}
}

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return v.IsNil()
	default:
		return false
	}
}

// losslessText returns what MarshalText gives, if UnmarshalText turns that into
// the same value. A text such as "unknown" or "***" can stand for many values.
func losslessText(v reflect.Value) ([]byte, bool) {
	if !hasText(v.Type()) {
		return nil, false
	}
	text, err := v.Addr().Interface().(textual).MarshalText()
	back := reflect.New(v.Type()).Interface().(textual)
	return bytes.Clone(text), err == nil && back.UnmarshalText(text) == nil && reflect.DeepEqual(back, v.Addr().Interface())
}

func encodeByKind(v reflect.Value, depth int) (table.Value, error) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return table.Bool(v.Bool()), nil
	case kind == reflect.String:
		return table.Text(v.String()), nil
	case v.CanInt():
		return table.Int(v.Int()), nil
	case v.CanUint() && v.Uint() <= math.MaxInt64:
		return table.Int(int64(v.Uint())), nil
	case v.CanUint():
		return table.Decimal(strconv.AppendUint(nil, v.Uint(), 10)), nil
	case kind == reflect.Float32:
		return table.Float32(float32(v.Float())), nil
	case kind == reflect.Float64:
		return table.Float64(v.Float()), nil
	case v.CanComplex():
		return table.List(table.Float64(real(v.Complex())), table.Float64(imag(v.Complex()))), nil
	case kind == reflect.Pointer:
		return encodeInside(v.Type(), v.Elem(), depth)
	case kind == reflect.Interface:
		held := v.Elem().Type()
		value, err := encode(addressable(v.Elem()), depth+1)
		if value.IsNull() || !isPlain(held) { // Cat{"Tom"} is not Dog{"Tom"}
			value = labelled(held, value)
		}
		return value, err
	case kind == reflect.Slice || kind == reflect.Array:
		return encodeList(v, depth)
	case kind == reflect.Map:
		return encodeMap(v, depth)
	case kind == reflect.Struct:
		return encodeStruct(v, depth)
	}
	return table.Value{}, fmt.Errorf(`a %s cannot be compared: tag its field with parity:"-"`, v.Type())
}

// encodeInside encodes what a pointer or a valid sql.Null holds. If that is nil in
// turn, it must still differ from an outer nil.
func encodeInside(outer reflect.Type, v reflect.Value, depth int) (table.Value, error) {
	value, err := encode(v, depth+1)
	if value.IsNull() {
		value = labelled(outer, value)
	}
	return value, err
}

// labelled returns a struct whose one member is named after a Go type.
func labelled(t reflect.Type, value table.Value) table.Value {
	return table.Struct(table.Text(t.String()), value)
}

// isPlain reports whether a type's name says no more than its values do.
func isPlain(t reflect.Type) bool {
	switch kind := t.Kind(); {
	case t == timeType || classOf(t) == duration || classOf(t) == number:
		return true
	case t.PkgPath() != "" || kind == reflect.Struct:
		return false
	case kind == reflect.Map:
		return isPlain(t.Key()) && isPlain(t.Elem())
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Array:
		return isPlain(t.Elem())
	}
	return true
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// encodeNumber gives a number's exact digits, or a text such as 1/3 if they have no end.
func encodeNumber(v reflect.Value) table.Value {
	var exact *big.Rat
	switch n := v.Addr().Interface().(type) {
	case *json.Number:
		if parsed, err := table.ParseJSON([]byte(*n)); err == nil && parsed.Form() == table.FormNumeral {
			return parsed
		}
		return table.Text(string(*n))
	case *big.Int:
		exact = new(big.Rat).SetInt(n)
	case *big.Rat:
		exact = n
	case *big.Float:
		if n.IsInf() {
			return table.Float64(math.Inf(n.Sign()))
		}
		exact, _ = n.Rat(nil)
	case interface{ Rat() *big.Rat }:
		exact = n.Rat()
	}
	if places, ends := exact.FloatPrec(); ends {
		return table.Decimal([]byte(exact.FloatString(places)))
	}
	return table.Text(exact.String())
}

func encodeList(v reflect.Value, depth int) (table.Value, error) {
	elements := make([]table.Value, v.Len())
	for i := range elements {
		element, err := encode(v.Index(i), depth+1)
		if err != nil {
			return table.Value{}, err
		}
		elements[i] = element
	}
	return table.List(elements...), nil
}

// encodeMap sorts the entries, so that a golden file is the same on every run.
func encodeMap(v reflect.Value, depth int) (table.Value, error) {
	var entries [][]table.Value
	for key, element := range v.Seq2() {
		entry := make([]table.Value, 2)
		for i, part := range []reflect.Value{key, element} {
			value, err := encode(addressable(part), depth+1)
			if err != nil {
				return table.Value{}, err
			}
			entry[i] = value
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b []table.Value) int {
		if order := bytes.Compare(a[0].AppendText(nil), b[0].AppendText(nil)); order != 0 {
			return order
		}
		return bytes.Compare(table.AppendRow(nil, a), table.AppendRow(nil, b))
	})
	return table.Map(slices.Concat(entries...)...), nil
}

func encodeStruct(v reflect.Value, depth int) (table.Value, error) {
	fields, err := fieldsOf(v.Type())
	if err != nil {
		return table.Value{}, err
	}
	var members []table.Value
	for _, f := range fields {
		member, err := encode(f.of(v), depth+1)
		if err != nil {
			return table.Value{}, err
		}
		members = append(members, table.Text(f.name), member)
	}
	return table.Struct(members...), nil
}
