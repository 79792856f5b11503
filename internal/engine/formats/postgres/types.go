package postgres

import (
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// sqlType is how the values of a type are read.
type sqlType struct {
	// name is a [table.Column.Type].
	name   string
	parse  sqltext.Parser
	lacks  table.Kinds
	padded bool
}

// typeID is a type and its modifier, such as the scale of a numeric.
type typeID struct {
	oid      uint32
	modifier int32
}

// builtIn holds the types that have a rule, by their names in pg_catalog. Any
// other, such as money or a range, is compared as the text that the server prints.
var builtIn = map[string]sqlType{
	"bool":        {name: "boolean", parse: sqltext.Boolean},
	"int2":        {name: "int16", parse: sqltext.Integer},
	"int4":        {name: "int32", parse: sqltext.Integer},
	"int8":        {name: "int64", parse: sqltext.Integer},
	"oid":         {name: "uint32", parse: sqltext.Integer},
	"float4":      {name: "float32", parse: sqltext.Float32},
	"float8":      {name: "float64", parse: sqltext.Float64},
	"numeric":     {name: "decimal", parse: sqltext.Decimal},
	"text":        {name: "text", parse: sqltext.Text},
	"varchar":     {name: "text", parse: sqltext.Text},
	"name":        {name: "text", parse: sqltext.Text},
	"bpchar":      {name: "text", parse: unpadded, padded: true},
	"bytea":       {name: "bytes", parse: unhex},
	"date":        {name: "date", parse: sqltext.Date},
	"time":        {name: "time(us)", parse: sqltext.Time},
	"timetz":      {name: "timetz(us)", parse: sqltext.Time},
	"timestamp":   {name: "timestamp(us)", parse: sqltext.Timestamp},
	"timestamptz": {name: "timestamptz(us)", parse: sqltext.Timestamp},
	"interval":    {name: "interval", parse: sqltext.Interval},
	"json":        {name: "json", parse: sqltext.JSON, lacks: table.NotInJSON},
	"jsonb":       {name: "json", parse: sqltext.JSON, lacks: table.NotInJSON},
}

// unpadded reads a char(n), whose trailing spaces PostgreSQL itself disregards.
func unpadded(printed []byte) table.Value { return table.Text(bytes.TrimRight(printed, " ")) }

// unhex reads a bytea, which is \x and two digits for each byte.
func unhex(printed []byte) table.Value {
	if data, err := hex.AppendDecode(nil, bytes.TrimPrefix(printed, []byte(`\x`))); err == nil {
		return table.Bytes(data)
	}
	return table.Text(printed)
}

// typeOf looks a type up in the server's catalog.
func (s *session) typeOf(ctx context.Context, oid uint32, modifier int32) (sqlType, error) {
	id := typeID{oid, modifier}
	if t, known := s.types[id]; known {
		return t, nil
	}
	t, err := s.lookUp(ctx, strconv.FormatUint(uint64(oid), 10), strconv.Itoa(int(modifier)))
	s.types[id] = t
	return t, err
}

func (s *session) lookUp(ctx context.Context, oid, modifier string) (sqlType, error) {
	rows, err := s.query(ctx, `
		SELECT typname, typnamespace = 'pg_catalog'::regnamespace, format_type(oid, $2),
			CASE WHEN typoutput = 'array_out'::regproc THEN 'a' ELSE typtype::text END,
			typbasetype, typtypmod, typelem, typdelim, typrelid
		FROM pg_type WHERE oid = $1`, oid, modifier)
	if err != nil || len(rows) == 0 {
		return sqlType{name: "unknown", parse: sqltext.Text}, err
	}
	name, isBuiltIn, written, sort := rows[0][0], rows[0][1] == "t", rows[0][2], rows[0][3]
	base, baseModifier, element, delimiter, relation := rows[0][4], rows[0][5], rows[0][6], rows[0][7], rows[0][8]
	t, hasRule := builtIn[name]
	switch {
	case isBuiltIn && name == "numeric":
		t.name += strings.TrimPrefix(written, name)
		return t, nil
	case isBuiltIn && hasRule:
		return t, nil
	case sort == "d": // a domain
		return s.lookUp(ctx, base, baseModifier)
	case sort == "a":
		of, err := s.lookUp(ctx, element, modifier)
		return sqlType{name: "list<" + of.name + ">", parse: arrayOf(of.parse, delimiter[0]), lacks: of.lacks}, err
	case sort == "c":
		return s.composite(ctx, relation)
	case sort == "e":
		return sqlType{name: "enum", parse: sqltext.Text}, nil
	case isBuiltIn:
		name = written
	}
	return sqlType{name: name, parse: sqltext.Text}, nil // without its schema, which each run has its own of
}

// composite returns the type of a relation's rows, which are structs.
func (s *session) composite(ctx context.Context, relation string) (t sqlType, err error) {
	rows, err := s.query(ctx, `SELECT attname, atttypid, atttypmod FROM pg_attribute
		WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped ORDER BY attnum`, relation)
	if err != nil {
		return t, err
	}
	var fields []field
	var names []string
	for _, row := range rows {
		of, err := s.lookUp(ctx, row[1], row[2])
		if err != nil {
			return t, err
		}
		fields, names = append(fields, field{row[0], of.parse}), append(names, row[0]+": "+of.name)
		t.lacks |= of.lacks
	}
	t.name, t.parse = fmt.Sprintf("struct<%s>", strings.Join(names, ", ")), compositeOf(fields)
	return t, nil
}
