package postgres

import (
	"bytes"

	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file reads what the manual describes in "Array Input and Output Syntax"
// and "Composite Type Input and Output Syntax".

// arrayOf reads an array as a list, and one of several dimensions as lists within
// lists. An array that does not count from 1 is printed with its bounds, as in
// [0:1]={7,8}. PostgreSQL does not take that for {7,8}, so it stays text.
func arrayOf(parse sqltext.Parser, delimiter byte) sqltext.Parser {
	var cutList func(text []byte) (table.Value, []byte)
	cutList = func(text []byte) (table.Value, []byte) {
		var elements []table.Value
		for text = text[1:]; len(text) > 0 && text[0] != '}'; text = bytes.TrimPrefix(text, []byte{delimiter}) {
			var element table.Value
			if text[0] == '{' {
				element, text = cutList(text)
			} else {
				element, text = cutItem(text, delimiter, '}', "NULL", parse)
			}
			elements = append(elements, element)
		}
		return table.List(elements...), bytes.TrimPrefix(text, []byte("}"))
	}
	return func(printed []byte) table.Value {
		if !bytes.HasPrefix(printed, []byte("{")) {
			return table.Text(printed)
		}
		list, _ := cutList(printed)
		return list
	}
}

type field struct {
	name  string
	parse sqltext.Parser
}

// compositeOf reads a row as a struct.
func compositeOf(fields []field) sqltext.Parser {
	return func(printed []byte) table.Value {
		members, text := make([]table.Value, 2*len(fields)), printed
		for i, f := range fields {
			if len(text) == 0 {
				return table.Text(printed)
			}
			members[2*i] = table.Text(f.name)
			members[2*i+1], text = cutItem(text[1:], ',', ')', "", f.parse) // after the bracket or a comma
		}
		return table.Struct(members...)
	}
}

// cutItem reads an element or a field, up to the delimiter or the closing bracket.
// null is how that is written without quotes. Within quotes, a quote or a backslash
// follows a backslash in an array, and is doubled in a row.
func cutItem(text []byte, delimiter, closing byte, null string, parse sqltext.Parser) (_ table.Value, rest []byte) {
	if !bytes.HasPrefix(text, []byte(`"`)) {
		end := 0
		for end < len(text) && text[end] != delimiter && text[end] != closing {
			end++
		}
		if string(text[:end]) == null {
			return table.Null(), text[end:]
		}
		return parse(text[:end]), text[end:]
	}
	var item []byte
	for text = text[1:]; len(text) > 1 && (text[0] != '"' || text[1] == '"'); text = text[1:] {
		if text[0] == '"' || text[0] == '\\' {
			text = text[1:]
		}
		item = append(item, text[0])
	}
	return parse(item), bytes.TrimPrefix(text, []byte(`"`))
}
