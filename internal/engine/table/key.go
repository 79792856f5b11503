package table

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
)

// keyPlan says how much [Rule.AppendKey] must blur. It blurs only what the two
// columns need, so that different values rarely share a key.
type keyPlan struct {
	// spelled is the kinds that a text may stand for.
	spelled Kinds
	// number is the form that numbers are brought to: a float's, FormInt if all
	// are that, or else FormDecimal.
	number Form
	// A boolean is keyed as 0 or 1, and an empty text as null.
	boolIsNumber, emptyIsNull bool
	// oneForm means that all values but null have one form, in which each has one encoding.
	oneForm bool
}

func (r *Rule) planKeys(a, b *Column) {
	held := func(c *Column) Kinds {
		if c.Lacks.Has(KindBoolean) && c.Forms.Has(FormInt) {
			return c.Forms.Kinds() | 1<<KindBoolean
		}
		return c.Forms.Kinds()
	}
	forms, lacks := a.Forms|b.Forms, a.Lacks|b.Lacks
	p := keyPlan{
		spelled:      a.Lacks.inText()&held(b) | b.Lacks.inText()&held(a),
		boolIsNumber: lacks.Has(KindBoolean) && forms.Has(FormInt), emptyIsNull: lacks.Has(KindNull),
	}
	for _, form := range []Form{FormInt, FormDate, FormTimestamp, FormInstant, FormText} {
		p.oneForm = p.oneForm || lacks == 0 && forms&^(1<<FormNull|1<<FormAbsent) == 1<<form
	}
	if p.spelled&NestedKinds != 0 { // a cell of JSON
		p.spelled |= NestedKinds | NotInJSON&forms.Kinds()
		forms |= 1 << FormNumeral
	}
	if r.Zone != nil {
		p.spelled |= lacks & (1 << KindTimestamp)
	}
	if r.Values {
		p.spelled |= Spellable&^(1<<KindBytes) | forms.Kinds()&(1<<KindBytes)
	}
	p.spelled &^= 1 << KindNull
	numerals := forms.Has(FormNumeral) || p.spelled.Has(KindNumber)
	switch {
	case numerals && forms.Has(FormFloat16):
		p.number = FormFloat16
	case numerals && forms.Has(FormFloat32):
		p.number = FormFloat32
	case forms&(1<<FormFloat16|1<<FormFloat32|1<<FormFloat64) != 0:
		p.number = FormFloat64
	case numerals || forms.Has(FormDecimal):
		p.number = FormDecimal
	default:
		p.number = FormInt
	}
	r.keys = p
}

// KeyIsText reports whether the key of a text that is not empty is that text,
// which saves a caller the call.
func (r *Rule) KeyIsText() bool { return r.keys.spelled == 0 && r.Nulls == nil && !r.padded }

// KeyIsEncoding reports whether two values that are not null agree only if their
// encodings are the same, so that those can serve as their keys.
func (r *Rule) KeyIsEncoding() bool {
	return r.keys.oneForm && !r.Values && !r.Ignore && r.Nulls == nil && r.Zone == nil
}

// notText begins the key of a value that is not a text. UTF-8 never has this byte.
const notText = 0xff

// AppendKey appends bytes that are the same for two values that agree without a
// tolerance. They are for hashing and sorting: values with the same key can still
// differ. Null has an empty key.
func (r *Rule) AppendKey(out []byte, v Value) []byte {
	if r.padded {
		v = unpadded(v)
	}
	if r.Ignore || r.Nulls != nil && r.mayBeNull(v) {
		return out
	}
	if r.keys.spelled.Has(KindBytes) {
		v = r.bytesAsText(v)
	}
	if r.Values {
		v = trimmed(v)
	}
	if r.keys.spelled != 0 {
		v = Guess(v, r.keys.spelled)
	}
	if r.Zone != nil {
		v = onTheWall(v, r.Zone)
	}
	switch v.Kind() {
	case KindNull:
		return out
	case KindText, KindBytes:
		if len(v.Data()) == 0 && !r.keys.emptyIsNull {
			return append(out, notText)
		}
		return append(out, v.Data()...)
	case KindBoolean:
		if r.keys.boolIsNumber {
			return r.appendNumberKey(out, Int(v.bits))
		}
		return v.Append(append(out, notText))
	case KindNumber:
		return r.appendNumberKey(out, v)
	case KindDate, KindTime, KindTimestamp, KindDuration:
		return r.appendTimeKey(out, v)
	default:
		return r.appendNestedKey(out, v)
	}
}

// bytesAsText turns bytes, and a text that spells them, into the same text. In a
// column that also holds other kinds, that text may still spell one of those.
func (r *Rule) bytesAsText(v Value) Value {
	if v.form == FormText && !Guess(v, r.keys.spelled&NestedKinds).IsNested() {
		v = spelledBytes(v.Data())
	}
	if v.form == FormBytes {
		return Text(v.Data())
	}
	return v
}

// mayBeNull reports whether a value is one of Nulls, or can equal one that is. If
// the number -999 counts as null, the CSV cell -999.0 needs its key.
func (r *Rule) mayBeNull(v Value) bool {
	if v.form == FormBytes {
		v = Text(v.Data())
	}
	spelled := Guess(v, r.keys.spelled)
	if spelled.form == FormBool && r.keys.boolIsNumber {
		spelled = Int(spelled.bits)
	}
	return r.isNullText(v, 0) || spelled.form != v.form && r.isNullText(spelled, 0)
}

func (r *Rule) appendNumberKey(out []byte, v Value) []byte {
	out = append(out, notText)
	form := r.keys.number
	switch {
	case form == FormInt && v.form == FormInt:
		return binary.LittleEndian.AppendUint64(out, uint64(v.bits))
	case !v.IsFloat() && (form == FormInt || form == FormDecimal):
		return canonical(out, v)
	}
	x := roundTo(form, v.Float())
	if form == FormFloat32 && v.form == FormNumeral {
		x, _ = strconv.ParseFloat(string(v.Data()), 32)
	}
	switch {
	case x == 0: // the two zeros are equal, and so are all NaNs
		x = 0
	case math.IsNaN(x):
		x = math.NaN()
	}
	return binary.LittleEndian.AppendUint64(out, math.Float64bits(x))
}

// appendTimeKey gives one key to the values that one text can spell.
func (r *Rule) appendTimeKey(out []byte, v Value) []byte {
	switch {
	case v.IsEndless():
		return r.appendNumberKey(out, Float64(math.Inf(int(v.bits/Infinity))))
	case v.form == FormDuration && v.Months() == 0:
		v.form = FormTime
	}
	return midnight(v).Append(append(out, notText))
}

func (r *Rule) appendNestedKey(out []byte, v Value) []byte {
	var parts [][]byte
	if v.form == FormList {
		for element := range v.Elements() {
			parts = append(parts, r.element().AppendKey(nil, element))
		}
	} else {
		for key, member := range v.Members() {
			name := key.String()
			if part := r.part(name).AppendKey(nil, member); len(part) > 0 { // null may equal absent
				parts = append(parts, append(append(part, notText), name...))
			}
		}
	}
	if v.form != FormList || r.IgnoreListOrder {
		slices.SortFunc(parts, bytes.Compare)
	}
	out = append(out, notText, byte(min(v.form, FormStruct)))
	for _, part := range parts {
		out = append(binary.AppendUvarint(out, uint64(len(part))), part...)
	}
	return out
}
