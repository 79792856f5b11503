package duckdb

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// sqlType is how the values of a type are read.
type sqlType struct {
	// name is a [table.Column.Type].
	name string
	// asText is the SQL type of the same shape whose simple values are all text.
	asText string
	// read makes a value from the JSON of asText, unless that is null.
	read  func(table.Value) table.Value
	lacks table.Kinds
}

func (t sqlType) value(json table.Value) table.Value {
	if json.IsNull() {
		return json
	}
	return t.read(json)
}

func simple(name string, parse sqltext.Parser) sqlType {
	t := sqlType{name: name, asText: "VARCHAR", read: func(text table.Value) table.Value { return parse(text.Data()) }}
	if name == "json" {
		t.lacks = table.NotInJSON
	}
	return t
}

// simpleTypes holds the types without parameters that have a rule. Any other, such
// as UUID or BIT, is compared as the text that DuckDB prints.
var simpleTypes = map[string]sqlType{
	"BOOLEAN":                  simple("boolean", sqltext.Boolean),
	"TINYINT":                  simple("int8", sqltext.Integer),
	"SMALLINT":                 simple("int16", sqltext.Integer),
	"INTEGER":                  simple("int32", sqltext.Integer),
	"BIGINT":                   simple("int64", sqltext.Integer),
	"HUGEINT":                  simple("int128", sqltext.Integer),
	"UTINYINT":                 simple("uint8", sqltext.Integer),
	"USMALLINT":                simple("uint16", sqltext.Integer),
	"UINTEGER":                 simple("uint32", sqltext.Integer),
	"UBIGINT":                  simple("uint64", sqltext.Integer),
	"UHUGEINT":                 simple("uint128", sqltext.Integer),
	"BIGNUM":                   simple("bignum", sqltext.Integer),
	"VARINT":                   simple("bignum", sqltext.Integer), // its name before DuckDB 1.4
	"FLOAT":                    simple("float32", sqltext.Float32),
	"DOUBLE":                   simple("float64", sqltext.Float64),
	"VARCHAR":                  simple("text", sqltext.Text),
	"BLOB":                     simple("bytes", unescape),
	"JSON":                     simple("json", sqltext.JSON),
	"DATE":                     simple("date", sqltext.Date),
	"TIME":                     simple("time(us)", sqltext.Time),
	"TIME_NS":                  simple("time(ns)", sqltext.Time),
	"TIME WITH TIME ZONE":      simple("timetz(us)", sqltext.Time),
	"TIMESTAMP_S":              simple("timestamp(s)", sqltext.Timestamp),
	"TIMESTAMP_MS":             simple("timestamp(ms)", sqltext.Timestamp),
	"TIMESTAMP":                simple("timestamp(us)", sqltext.Timestamp),
	"TIMESTAMP_NS":             simple("timestamp(ns)", sqltext.Timestamp),
	"TIMESTAMP WITH TIME ZONE": simple("timestamptz(us)", sqltext.Timestamp),
	"INTERVAL":                 simple("interval", sqltext.Interval),
}

// unescape reads a blob, in which any byte may be written as \xFF, and a backslash is.
func unescape(printed []byte) table.Value {
	plain, rest, found := bytes.Cut(printed, []byte(`\x`))
	data := slices.Clip(plain)
	for found && len(rest) >= 2 {
		data, _ = hex.AppendDecode(data, rest[:2])
		plain, rest, found = bytes.Cut(rest[2:], []byte(`\x`))
		data = append(data, plain...)
	}
	return table.Bytes(data)
}

var (
	listSuffix = regexp.MustCompile(`\[\d*\]$`)
	// memberName matches the name before a member's type.
	memberName = regexp.MustCompile(`^(?:"((?:[^"]|"")*)"|([^\s"(]+)) `)
)

// parseType reads a type as DESCRIBE prints it, such as STRUCT(a INTEGER[], b DATE).
func parseType(written string) sqlType {
	if suffix := listSuffix.FindString(written); suffix != "" {
		return listOf(parseType(strings.TrimSuffix(written, suffix)))
	}
	head, inside, _ := strings.Cut(written, "(")
	switch head {
	case "DECIMAL":
		return simple(strings.ToLower(written), sqltext.Decimal)
	case "MAP":
		keyAndValue := split(inside)
		return mapOf(parseType(keyAndValue[0]), parseType(keyAndValue[1]))
	case "STRUCT", "UNION": // a union is a struct of the one member that it has
		return structOf(head, split(inside))
	}
	if t, known := simpleTypes[head]; known {
		return t
	}
	return simple(strings.ToLower(head), sqltext.Text)
}

// split cuts what follows an opening bracket at its commas.
func split(inside string) (items []string) {
	var quote rune
	depth, start := 0, 0
	for i, c := range inside {
		switch {
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '(':
			depth++
		case depth == 0 && (c == ',' || c == ')'):
			items, start = append(items, strings.TrimSpace(inside[start:i])), i+1
		case c == ')':
			depth--
		}
	}
	return items
}

func listOf(element sqlType) sqlType {
	return sqlType{"list<" + element.name + ">", element.asText + "[]", func(json table.Value) table.Value {
		var elements []table.Value
		for v := range json.Elements() {
			elements = append(elements, element.value(v))
		}
		return table.List(elements...)
	}, element.lacks}
}

func mapOf(key, value sqlType) sqlType {
	if key.asText != "VARCHAR" { // JSON names a member by text
		key = simple(key.name, sqltext.Text)
	}
	name := fmt.Sprintf("map<%s, %s>", key.name, value.name)
	return sqlType{name, "MAP(VARCHAR, " + value.asText + ")", func(json table.Value) table.Value {
		var entries []table.Value
		for k, v := range json.Members() {
			entries = append(entries, key.value(k), value.value(v))
		}
		return table.Map(entries...)
	}, value.lacks}
}

func structOf(keyword string, written []string) (t sqlType) {
	members := map[string]sqlType{}
	var names, asText []string
	for i, member := range written {
		name := fmt.Sprintf("v%d", i+1) // row(1, 2) has no names
		if match := memberName.FindStringSubmatch(member); match != nil && simpleTypes[strings.TrimRight(member, "[]")].read == nil {
			name, member = strings.ReplaceAll(match[1], `""`, `"`)+match[2], member[len(match[0]):]
		}
		of := parseType(member)
		members[name], t.lacks = of, t.lacks|of.lacks
		names, asText = append(names, name+": "+of.name), append(asText, sqltext.Quote(name)+" "+of.asText)
	}
	t.name = strings.ToLower(keyword) + "<" + strings.Join(names, ", ") + ">"
	t.asText = keyword + "(" + strings.Join(asText, ", ") + ")"
	t.read = func(json table.Value) table.Value {
		var values []table.Value
		for name, v := range json.Members() {
			values = append(values, name, members[string(name.Data())].value(v))
		}
		return table.Struct(values...)
	}
	return t
}
