package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/base/decimal"
)

// This file reads JSON. encoding/json will not do: it refuses the bare NaN and
// Infinity that Python and DuckDB write, and it makes different texts equal by
// dropping a repeated member and by replacing what is not UTF-8.

// maxDepth is how deeply JSON may nest.
const maxDepth = 200

// ParseJSON reads a text that is one JSON value.
func ParseJSON(text []byte) (Value, error) {
	v, rest, err := CutJSON(text)
	if err == nil && len(skipSpace(rest)) > 0 {
		err = errors.New("more follows the JSON value")
	}
	return v, err
}

// ParseJSONCell is [ParseJSON] for a cell of a column whose type is JSON. There,
// JSON's null is not the column's own null, so it stays the text null. The string
// "null" then keeps its quotes, to differ from both.
func ParseJSONCell(text []byte) (Value, error) {
	v, err := ParseJSON(text)
	if err == nil && (v.IsNull() || v.form == FormText && string(bytes.Trim(v.Data(), `"\`)) == "null") {
		return Text(v.AppendJSON(nil)), nil
	}
	return v, err
}

// AppendJSONCell undoes [ParseJSONCell].
func (v Value) AppendJSONCell(out []byte) []byte {
	if kept, err := ParseJSONCell(v.Data()); v.form == FormText && err == nil && kept.Identical(v) {
		return append(out, v.Data()...)
	}
	return v.AppendJSON(out)
}

// CutJSON reads the first JSON value of a text, and returns what follows it. An
// object becomes a [Struct], and a number a [Numeral]. After an error, rest begins
// where that was found. If the text ends too early, the error is [io.ErrUnexpectedEOF].
func CutJSON(text []byte) (v Value, rest []byte, err error) { return cutJSON(text, 0) }

func skipSpace(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\n' || text[0] == '\t' || text[0] == '\r') {
		text = text[1:]
	}
	return text
}

var jsonWords = map[string]Value{
	"null": Null(), "true": Bool(true), "false": Bool(false),
	"NaN": Float64(math.NaN()), "Infinity": Float64(math.Inf(1)), "-Infinity": Float64(math.Inf(-1)),
}

func cutJSON(text []byte, depth int) (Value, []byte, error) {
	text = skipSpace(text)
	switch {
	case len(text) == 0:
		return Value{}, text, io.ErrUnexpectedEOF
	case depth > maxDepth:
		return Value{}, text, fmt.Errorf("JSON is nested beyond the limit of %d levels", maxDepth)
	case text[0] == '"':
		return cutString(text[1:])
	case text[0] == '[':
		return cutArray(text[1:], depth)
	case text[0] == '{':
		return cutStruct(text, depth)
	}
	end := 1
	for end < len(text) && text[end] > ' ' && text[end] != ',' && text[end] != ']' && text[end] != '}' {
		end++
	}
	var number decimal.Number
	if number.Parse(text[:end]) && !number.ZeroPadded() {
		return Numeral(text[:end]), text[end:], nil
	}
	if word, known := jsonWords[string(text[:end])]; known {
		return word, text[end:], nil
	}
	return Value{}, text, fmt.Errorf("%.20q is not JSON", text[:end])
}

// cutArray reads an array, after its opening bracket.
func cutArray(text []byte, depth int) (_ Value, _ []byte, err error) {
	var encoded []byte
	for text = skipSpace(text); len(text) == 0 || text[0] != ']'; text = skipSpace(text) {
		if len(encoded) > 0 {
			text, err = cutByte(text, ',')
		}
		var element Value
		if err == nil {
			element, text, err = cutJSON(text, depth+1)
		}
		if err != nil {
			return Value{}, text, err
		}
		encoded = element.Append(encoded)
	}
	return Value{form: FormList, data: viewOf(encoded)}, text[1:], nil
}

func cutStruct(text []byte, depth int) (Value, []byte, error) {
	var encoded []byte
	seen := map[string]bool{}
	rest, err := cutObject(text, depth, func(name []byte, member Value) error {
		if seen[string(name)] {
			return fmt.Errorf("an object has the member %.40q twice", name)
		}
		seen[string(name)], encoded = true, member.Append(Text(name).Append(encoded))
		return nil
	})
	return Value{form: FormStruct, data: viewOf(encoded)}, rest, err
}

// CutJSONObject is [CutJSON] for an object. It builds no struct, but calls visit
// with each member, and leaves it to visit to refuse a repeated name.
func CutJSONObject(text []byte, visit func(name []byte, member Value) error) (rest []byte, err error) {
	return cutObject(text, 0, visit)
}

func cutObject(text []byte, depth int, visit func(name []byte, member Value) error) ([]byte, error) {
	text, err := cutByte(text, '{')
	for first := true; err == nil; first = false {
		text = skipSpace(text)
		if len(text) > 0 && text[0] == '}' {
			return text[1:], nil
		}
		if !first {
			text, err = cutByte(text, ',')
		}
		var name, member Value
		if err == nil {
			name, text, err = cutName(text)
		}
		if err == nil {
			member, text, err = cutJSON(text, depth+1)
		}
		if err == nil {
			err = visit(name.Data(), member)
		}
	}
	return text, err
}

// cutName reads a member's name and its colon.
func cutName(text []byte) (name Value, rest []byte, err error) {
	rest, err = cutByte(text, '"')
	if err == nil {
		name, rest, err = cutString(rest)
	}
	if err == nil {
		rest, err = cutByte(rest, ':')
	}
	return name, rest, err
}

func cutByte(text []byte, c byte) ([]byte, error) {
	text = skipSpace(text)
	switch {
	case len(text) == 0:
		return text, io.ErrUnexpectedEOF
	case text[0] != c:
		return text, fmt.Errorf("JSON needs %q where it has %.1q", string(c), text)
	}
	return text[1:], nil
}

// cutString reads a string, after its opening quote.
func cutString(text []byte) (Value, []byte, error) {
	var unescaped []byte
	for {
		end := 0
		for end < len(text) && text[end] != '"' && text[end] != '\\' && text[end] != '\n' {
			end++
		}
		switch {
		case end == len(text) || text[end] == '\\' && end+1 == len(text):
			return Value{}, nil, io.ErrUnexpectedEOF
		case text[end] == '\n':
			return Value{}, text[end:], errors.New("a JSON string is not closed on its line")
		case text[end] == '"' && unescaped == nil:
			return Text(text[:end]), text[end+1:], nil
		case text[end] == '"':
			return Text(append(unescaped, text[:end]...)), text[end+1:], nil
		}
		unescaped, text = append(unescaped, text[:end]...), text[end:]
		if i := bytes.IndexByte([]byte(`"\/bfnrt`), text[1]); i >= 0 {
			unescaped, text = append(unescaped, "\"\\/\b\f\n\r\t"[i]), text[2:]
			continue
		}
		unit, ok := escapedUnit(text)
		switch {
		case len(text) < escapeLength:
			return Value{}, nil, io.ErrUnexpectedEOF
		case !ok:
			return Value{}, text, fmt.Errorf("%.6q is not a JSON escape", text)
		}
		unescaped, text = appendUnit(unescaped, unit, text[escapeLength:])
	}
}

const escapeLength = len(`\u0000`)

// escapedUnit reads the UTF-16 unit of an escape such as \u00e9.
func escapedUnit(text []byte) (rune, bool) {
	if len(text) < escapeLength || !bytes.HasPrefix(text, []byte(`\u`)) {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(text[2:escapeLength]), 16, 16)
	return rune(unit), err == nil
}

// appendUnit appends a UTF-16 unit as UTF-8. It takes the second half of a
// surrogate pair from rest. A lone half gets three bytes of its own.
func appendUnit(out []byte, unit rune, rest []byte) (_, _ []byte) {
	if !utf16.IsSurrogate(unit) {
		return utf8.AppendRune(out, unit), rest
	}
	second, _ := escapedUnit(rest)
	if r := utf16.DecodeRune(unit, second); r != utf8.RuneError {
		return utf8.AppendRune(out, r), rest[escapeLength:]
	}
	return append(out, 0xe0|byte(unit>>12), 0x80|byte(unit>>6)&0x3f, 0x80|byte(unit)&0x3f), rest
}
