package typed

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
)

// JSONLines writes a file of one JSON object a line as text, and returns the
// kinds of its columns. The columns are all the objects' names, in the order in
// which they first appear, so open is called twice. A number keeps its digits.
func JSONLines(out io.Writer, open func() io.Reader, options Options) ([]Kind, error) {
	t := jsonTable{options: options, byName: map[string]int{}}
	if err := t.eachLine(open(), t.survey); err != nil || t.columns == nil {
		if err == nil && t.objects > 0 {
			err = errors.New("its objects are all empty, so it has no column")
		}
		return nil, err
	}
	kinds := make([]Kind, len(t.columns))
	var text []byte
	for i, column := range t.columns {
		if column.hasNested {
			kinds[i] = Opaque
		} else if column.hasBool && !column.hasOther {
			kinds[i] = Bool
		}
		text = append(rawcsv.AppendCell(text, []byte(column.name)), ',')
	}
	text[len(text)-1] = '\n'
	cells := make([][]byte, len(t.columns))
	err := t.eachLine(open(), func(line []byte) error {
		clear(cells)
		if err := t.eachMember(line, func(column int, value []byte) (err error) {
			if column >= len(cells) {
				return errChanged
			}
			cells[column], err = cellOf(value)
			return err
		}); err != nil {
			return err
		}
		for _, cell := range cells {
			text = append(rawcsv.AppendCell(text, cell), ',')
		}
		if text[len(text)-1] = '\n'; len(text) < flushSize {
			return nil
		}
		_, err := out.Write(text)
		text = text[:0]
		return err
	})
	if err != nil {
		return nil, err
	}
	_, err = out.Write(text)
	return kinds, err
}

var errChanged = errors.New("the file changed while it was read")

type jsonTable struct {
	options Options
	columns []jsonColumn
	byName  map[string]int
	objects int
}

type jsonColumn struct {
	name                         string
	hasBool, hasNested, hasOther bool
	lastObject                   int
}

// eachLine visits the lines that are not blank.
func (t *jsonTable) eachLine(in io.Reader, visit func(line []byte) error) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, t.options.MaxLineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		line := lines.Bytes()
		if number == 1 {
			line = bytes.TrimPrefix(line, []byte("\ufeff"))
		}
		if line = skipSpace(line); len(line) == 0 {
			continue
		}
		if err := visit(line); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than the limit of %d MiB", number, t.options.MaxLineBytes>>20)
	}
	return lines.Err()
}

// survey checks a line, and notes its columns.
func (t *jsonTable) survey(line []byte) error {
	switch {
	case !utf8.Valid(line):
		return errors.New("the text is not UTF-8")
	case !json.Valid(line):
		return fmt.Errorf("not one JSON object: %w", json.Unmarshal(line, new(json.RawMessage)))
	case line[0] != '{':
		return errors.New("not a JSON object: each line must hold one")
	}
	t.objects++
	return t.eachMember(line, func(i int, value []byte) error {
		column := &t.columns[i]
		if column.lastObject == t.objects {
			return fmt.Errorf("the object has %q twice", column.name)
		}
		column.lastObject = t.objects
		switch value[0] {
		case 't', 'f':
			column.hasBool = true
		case '{', '[':
			if column.hasNested = true; !t.options.AllowOpaque {
				return fmt.Errorf("%q holds an object or an array, and nested values cannot be compared", column.name)
			}
		case 'n':
		default:
			column.hasOther = true
		}
		return nil
	})
}

// eachMember visits the members of a valid JSON object. It walks the text
// itself because a json.Decoder allocates for every token.
func (t *jsonTable) eachMember(object []byte, visit func(column int, value []byte) error) error {
	for rest, column := skipSpace(object[1:]), -1; len(rest) > 0 && rest[0] == '"'; {
		var quotedName, value []byte
		quotedName, rest = cutToken(rest)
		name, err := cellOf(quotedName)
		if err != nil {
			return err
		}
		if value, rest = cutToken(rest); len(value) == 0 {
			return errChanged
		}
		if column, err = t.columnOf(name, column+1); err != nil {
			return err
		}
		if err := visit(column, value); err != nil {
			return err
		}
	}
	return nil
}

// columnOf finds or adds a column. Most objects have their names in the same
// order, so it tries the likely one first.
func (t *jsonTable) columnOf(name []byte, likely int) (int, error) {
	if likely < len(t.columns) && t.columns[likely].name == string(name) {
		return likely, nil
	}
	if i, known := t.byName[string(name)]; known {
		return i, nil
	}
	if len(t.columns) == t.options.MaxColumns {
		return 0, fmt.Errorf("more than the limit of %d columns", t.options.MaxColumns)
	}
	t.byName[string(name)] = len(t.columns)
	t.columns = append(t.columns, jsonColumn{name: string(name)})
	return len(t.columns) - 1, nil
}

// cutToken cuts off a name or a value, and the punctuation after it.
func cutToken(text []byte) (token, rest []byte) {
	end := 0
	switch {
	case len(text) == 0:
	case text[0] == '"':
		for end = 1; end < len(text) && text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		end = min(end+1, len(text))
	case text[0] == '{' || text[0] == '[':
		var nested json.RawMessage
		_ = json.NewDecoder(bytes.NewReader(text)).Decode(&nested) // a failure leaves no token
		end = len(nested)
	default:
		for end < len(text) && text[end] != ',' && text[end] != '}' && text[end] > ' ' {
			end++
		}
	}
	rest = skipSpace(text[end:])
	return text[:end], skipSpace(rest[min(1, len(rest)):])
}

func skipSpace(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t' || text[0] == '\r') {
		text = text[1:]
	}
	return text
}

func cellOf(token []byte) ([]byte, error) {
	switch {
	case token[0] == 'n':
		return nil, nil
	case token[0] != '"' || len(token) < 2:
		return token, nil
	case bytes.IndexByte(token, '\\') < 0:
		return token[1 : len(token)-1], nil
	}
	var text string
	if err := json.Unmarshal(token, &text); err != nil {
		return nil, err
	}
	// Unmarshal turns every lone surrogate into U+FFFD, which would make
	// different strings equal.
	cell, replacement := []byte(text), []byte("\ufffd")
	if n := bytes.Count(cell, replacement); n > 0 && n > bytes.Count(token, replacement)+bytes.Count(bytes.ToLower(token), []byte(`\ufffd`)) {
		return nil, fmt.Errorf("the string %.40s has half of a surrogate pair", token)
	}
	return cell, nil
}
