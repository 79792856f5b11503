package typedtext

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/decimal"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// A value is written in one of these ways:
//
//	"text"                   with Go's escapes
//	null  absent  true  false  \x00ff
//	12  1.5  NaN  -Infinity
//	2024-02-29  10:30:00  10:30:00Z  2024-02-29T10:30:00  2024-02-29T10:30:00Z  infinity
//	PT90S  P2MT0S            durations, in ISO 8601
//	[1, 2]  {"a": 1}  map{1: "one"}
//
// The column's type gives the form of a number or of infinity. Any other form
// follows the value, as in 0.1::float32. A time too far out for ISO 8601 is its
// seconds (a date's days), nanoseconds and months, as in 9000000000000000/0/0::timestamp.

const tagMark = "::"

// defaults holds the forms that a column's values have unless they have a tag.
type defaults struct{ whole, fraction, endless table.Form }

var (
	// typeWord also matches the colon after a member's name, which is no type.
	typeWord    = regexp.MustCompile(`\w+:?`)
	integerType = regexp.MustCompile(`^u?int\d+$`)
	formsByName = func() map[string]table.Form {
		forms := map[string]table.Form{}
		for _, form := range (^table.Forms(0)).List() {
			forms[form.String()] = form
		}
		return forms
	}()
)

func defaultsOf(schema *table.Schema) []defaults {
	all := make([]defaults, len(schema.Columns))
	for i := range all {
		d, hasIntegers := defaults{table.FormInt, table.FormFloat64, table.FormTimestamp}, false
		for _, word := range typeWord.FindAllString(schema.Columns[i].Type, -1) {
			switch form := formsByName[word]; {
			case integerType.MatchString(word):
				hasIntegers = true
			case word == "json":
				d.whole, d.fraction = table.FormNumeral, table.FormNumeral
			case form.Kind() == table.KindNumber:
				d.whole, d.fraction = form, form
			case form == table.FormDate || form == table.FormInstant:
				d.endless = form
			}
		}
		if hasIntegers {
			d.whole = table.FormInt
		}
		all[i] = d
	}
	return all
}

func (d defaults) appendValue(out []byte, v table.Value) (_ []byte, err error) {
	switch v.Form() {
	case table.FormText:
		return strconv.AppendQuote(out, string(v.Data())), nil
	case table.FormAbsent:
		return append(out, "absent"...), nil
	case table.FormList:
		out = append(out, '[')
		for element := range v.Elements() {
			out, err = d.appendValue(out, element)
			if err != nil {
				return nil, err
			}
			out = append(out, ", "...)
		}
		return append(bytes.TrimSuffix(out, []byte(", ")), ']'), nil
	case table.FormStruct:
		return d.appendMembers(append(out, '{'), v)
	case table.FormMap:
		return d.appendMembers(append(out, "map{"...), v)
	default:
		return d.appendWord(out, v)
	}
}

func (d defaults) appendMembers(out []byte, v table.Value) (_ []byte, err error) {
	for key, member := range v.Members() {
		out, err = d.appendValue(out, key)
		if err == nil {
			out, err = d.appendValue(append(out, ": "...), member)
		}
		if err != nil {
			return nil, err
		}
		out = append(out, ", "...)
	}
	return append(bytes.TrimSuffix(out, []byte(", ")), '}'), nil
}

// appendWord appends the shortest spelling that reads back as the same value.
func (d defaults) appendWord(out []byte, v table.Value) ([]byte, error) {
	start := len(out)
	readsBack := func() bool {
		read, ok := d.parseWord(out[start:])
		return ok && (read.Identical(v) || read.Form() == v.Form() && v.IsFloat() && math.IsNaN(v.Float()))
	}
	out = v.AppendText(out)
	if v.IsFloat() && isWhole(out[start:]) {
		out = append(out, ".0"...)
	}
	if readsBack() {
		return out, nil
	}
	out = append(append(out, tagMark...), v.Form().String()...)
	if readsBack() {
		return out, nil
	}
	_, nanos := v.Seconds()
	if table.TemporalKinds.Has(v.Kind()) {
		out = fmt.Appendf(out[:start], "%d/%d/%d%s%s", v.Int(), nanos, v.Months(), tagMark, v.Form())
	}
	if readsBack() {
		return out, nil
	}
	return nil, fmt.Errorf("the %s %.40q cannot be stored", v.Form(), v)
}

func isWhole(word []byte) bool { return len(bytes.TrimLeft(word, "+-0123456789")) == 0 }

// parseWord reads a value that has no quotes or brackets.
func (d defaults) parseWord(word []byte) (table.Value, bool) {
	if bare, tag, tagged := bytes.Cut(word, []byte(tagMark)); tagged {
		form, known := formsByName[string(tag)]
		v, ok := defaults{form, form, form}.parseBare(bare)
		if !ok {
			v, ok = parseCounts(string(bare), form)
		}
		return v, ok && known && v.Form() == form
	}
	return d.parseBare(word)
}

func (d defaults) parseBare(word []byte) (table.Value, bool) {
	var number decimal.Number
	switch string(word) {
	case "null":
		return table.Null(), true
	case "absent":
		return table.Absent(), true
	case "true", "false":
		return table.Bool(word[0] == 't'), true
	case "NaN", "Infinity", "-Infinity":
		return parseFloat(word, d.fraction)
	case "infinity":
		return temporal(d.endless, table.Infinity, 0, 0)
	case "-infinity":
		return temporal(d.endless, -table.Infinity, 0, 0)
	}
	if number.Parse(word) {
		return d.parseNumber(word)
	}
	if digits, isBytes := bytes.CutPrefix(word, []byte(`\x`)); isBytes {
		data, err := hex.AppendDecode(nil, digits)
		return table.Bytes(data), err == nil
	}
	v := table.Guess(table.Text(word), table.TemporalKinds)
	return v, v.Form() != table.FormText
}

func (d defaults) parseNumber(word []byte) (table.Value, bool) {
	form := d.fraction
	if isWhole(word) {
		form = d.whole
	}
	switch form {
	case table.FormInt:
		if n, err := strconv.ParseInt(string(word), 10, 64); err == nil {
			return table.Int(n), true
		}
		return table.Decimal(word), true // beyond 64 bits
	case table.FormDecimal:
		return table.Decimal(word), true
	case table.FormNumeral:
		return table.Numeral(word), true
	default:
		return parseFloat(word, form)
	}
}

func parseFloat(word []byte, form table.Form) (table.Value, bool) {
	if form == table.FormFloat32 {
		x, err := strconv.ParseFloat(string(word), 32)
		return table.Float32(float32(x)), err == nil
	}
	x, err := strconv.ParseFloat(string(word), 64)
	if form == table.FormFloat16 {
		return table.Float16(x), err == nil
	}
	return table.Float64(x), err == nil
}

// parseCounts reads seconds/nanoseconds/months.
func parseCounts(word string, form table.Form) (table.Value, bool) {
	var counts [3]int64
	parts := strings.Split(word, "/")
	if len(parts) != len(counts) {
		return table.Value{}, false
	}
	for i, part := range parts {
		n, err := strconv.ParseInt(part, 10, 64)
		if err != nil {
			return table.Value{}, false
		}
		counts[i] = n
	}
	return temporal(form, counts[0], counts[1], counts[2])
}

func temporal(form table.Form, seconds, nanos, months int64) (table.Value, bool) {
	switch form {
	case table.FormDate:
		return table.Date(seconds), true
	case table.FormTime:
		return table.Time(time.Duration(seconds)*time.Second + time.Duration(nanos)), true
	case table.FormTimestamp:
		return table.Timestamp(seconds, nanos), true
	case table.FormInstant:
		return table.Instant(seconds, nanos), true
	default:
		return table.Duration(months, seconds, nanos), form == table.FormDuration
	}
}
