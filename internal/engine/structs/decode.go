package structs

import (
	"encoding"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// decoder turns the cells of one column into Go values.
type decoder struct{ zone *time.Location }

// decode sets an addressable Go value, which is zero, to a cell. Encoding the result
// must give the cell again. That one check finds every value that does not fit.
func (d decoder) decode(v reflect.Value, cell table.Value) error {
	d.set(v, cell)
	again, err := encode(v, 0)
	if err == nil && !new(table.Rule).Compare(cell, again).Agrees() {
		err = fmt.Errorf("the type %s cannot hold the %s %.40s", v.Type(), cell.Kind(), cell)
	}
	return err
}

// set comes as close to the cell as v's type allows.
func (d decoder) set(v reflect.Value, cell table.Value) {
	switch class := classOf(v.Type()); {
	case cell.IsNull():
	case class == number && v.Kind() == reflect.String:
		v.SetString(cell.String())
	case class == number || hasText(v.Type()) && cell.Kind() == table.KindText:
		setText(v, cell.String())
	case class == instant:
		v.Set(reflect.ValueOf(time.Unix(cell.Seconds()).In(d.zone)).Convert(v.Type()))
	case class == duration:
		seconds, nanos := cell.Seconds()
		v.SetInt(seconds*int64(time.Second) + nanos)
	case class == binary:
		v.SetBytes(append([]byte{}, cell.Data()...))
	case class == nullable:
		v.Field(1).SetBool(true)
		d.set(v.Field(0), cell)
	case cell.IsNested() || v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
		d.setComposite(v, cell)
	default:
		setBasic(v, cell)
	}
}

func setText(v reflect.Value, text string) {
	target := v.Addr().Interface().(encoding.TextUnmarshaler)
	if float, ok := target.(*big.Float); ok {
		const bitsPerDigit = 4
		float.SetPrec(uint(max(64, bitsPerDigit*len(text))))
	}
	_ = target.UnmarshalText([]byte(text)) // decode finds that the value is not the cell
}

func setBasic(v reflect.Value, cell table.Value) {
	switch {
	case v.Kind() == reflect.Bool:
		v.SetBool(cell.Bool())
	case v.Kind() == reflect.String:
		v.SetString(cell.String())
	case cell.Kind() != table.KindNumber:
	case v.CanInt():
		n, _ := strconv.ParseInt(cell.String(), 10, 64)
		v.SetInt(n)
	case v.CanUint():
		n, _ := strconv.ParseUint(cell.String(), 10, 64)
		v.SetUint(n)
	case v.CanFloat():
		v.SetFloat(cell.Float())
	}
}

// heldTypes are the types in which an empty interface gets a cell back.
var heldTypes = map[table.Form]reflect.Type{
	table.FormBool: reflect.TypeFor[bool](), table.FormInt: reflect.TypeFor[int](), table.FormText: reflect.TypeFor[string](),
	table.FormFloat32: reflect.TypeFor[float32](), table.FormFloat64: reflect.TypeFor[float64](),
	table.FormInstant: timeType, table.FormDuration: reflect.TypeFor[time.Duration](), table.FormBytes: reflect.TypeFor[[]byte](),
	table.FormList: reflect.TypeFor[[]any](), table.FormMap: reflect.TypeFor[map[string]any](),
}

func (d decoder) setComposite(v reflect.Value, cell table.Value) {
	t, form := v.Type(), cell.Form()
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		v.Set(d.made(t.Elem(), cell).Addr())
	case kind == reflect.Interface && t.NumMethod() == 0 && heldTypes[form] != nil:
		v.Set(d.made(heldTypes[form], cell))
	case form == table.FormList && (kind == reflect.Slice || kind == reflect.Array):
		elements := slices.Collect(cell.Elements())
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(t, len(elements), len(elements)))
		}
		for i := range min(v.Len(), len(elements)) {
			d.set(v.Index(i), elements[i])
		}
	case form == table.FormMap && kind == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for key, element := range cell.Members() {
			if key := d.made(t.Key(), key); key.Comparable() {
				v.SetMapIndex(key, d.made(t.Elem(), element))
			}
		}
	case form == table.FormStruct && kind == reflect.Struct:
		fields, _ := fieldsOf(t) // decode reports the error
		for name, member := range cell.Members() {
			if i := slices.IndexFunc(fields, func(f field) bool { return f.name == name.String() }); i >= 0 {
				d.set(fields[i].of(v), member)
			}
		}
	}
}

func (d decoder) made(t reflect.Type, cell table.Value) reflect.Value {
	v := reflect.New(t).Elem()
	d.set(v, cell)
	return v
}
