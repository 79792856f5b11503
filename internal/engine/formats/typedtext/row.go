package typedtext

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// noCells is a row of a table that has no columns, as the JSON {} is.
const noCells = "()"

// maxDepth is how deeply values may nest.
const maxDepth = 1000

// parseRow appends the values of a line, which may refer to its bytes.
func parseRow(row []table.Value, line []byte, columns []defaults) ([]table.Value, error) {
	p := parser{rest: line}
	for more := !p.skip(noCells); more; more = p.skip(",") {
		if len(row) == len(columns) {
			return nil, fmt.Errorf("the row has more than the table's %d cells", len(columns))
		}
		p.defaults = columns[len(row)]
		value, err := p.value(0)
		if err != nil {
			return nil, err
		}
		row = append(row, value)
	}
	switch {
	case len(p.rest) > 0:
		return nil, p.needs(",")
	case len(row) < len(columns):
		return nil, fmt.Errorf("the row has %d of the table's %d cells", len(row), len(columns))
	}
	return row, nil
}

// parser reads a line from left to right.
type parser struct {
	defaults
	rest []byte
}

// skip moves past any spaces, and past the mark if that is next.
func (p *parser) skip(mark string) (found bool) {
	p.rest, found = bytes.CutPrefix(bytes.TrimLeft(p.rest, " \t"), []byte(mark))
	return found
}

func (p *parser) needs(mark string) error {
	if len(p.rest) == 0 {
		return fmt.Errorf("%q is missing at the end of the line", mark)
	}
	return fmt.Errorf("%q is missing before %.20q", mark, p.rest)
}

func (p *parser) value(depth int) (table.Value, error) {
	switch {
	case depth > maxDepth:
		return table.Value{}, fmt.Errorf("a value is nested beyond the limit of %d levels", maxDepth)
	case p.skip(`"`):
		return p.text()
	case p.skip("["):
		elements, err := p.elements("]", depth)
		return table.List(elements...), err
	case p.skip("{"):
		members, err := p.elements("}", depth)
		for i := 0; i < len(members); i += 2 {
			if members[i].Form() != table.FormText {
				return table.Value{}, errors.New("a member's name must be in double quotes")
			}
		}
		return table.Struct(members...), err
	case p.skip("map{"):
		members, err := p.elements("}", depth)
		return table.Map(members...), err
	}
	word := p.rest
	if end := bytes.IndexAny(word, ", \t]}"); end >= 0 {
		word = word[:end]
	}
	word = bytes.TrimSuffix(word, []byte(":")) // after a map's key
	p.rest = p.rest[len(word):]
	v, ok := p.parseWord(word)
	if !ok {
		return v, fmt.Errorf("%.40q is not a value: a text needs double quotes, and no value is null", word)
	}
	return v, nil
}

// text reads a text, after its opening quote.
func (p *parser) text() (table.Value, error) {
	escaped := false
	for i := 0; i < len(p.rest); i++ {
		switch p.rest[i] {
		case '\\':
			escaped = true
			i++
		case '"':
			inside := p.rest[:i]
			p.rest = p.rest[i+1:]
			if !escaped {
				return table.Text(inside), nil
			}
			text, err := strconv.Unquote(`"` + string(inside) + `"`)
			if err != nil {
				return table.Value{}, fmt.Errorf(`"%.40s" has an unknown escape: write a backslash as \\`, inside)
			}
			return table.Text(text), nil
		}
	}
	return table.Value{}, errors.New("a text has no closing quote")
}

// elements reads up to a closing bracket. In braces, they are keys and values by turns.
func (p *parser) elements(closing string, depth int) (elements []table.Value, _ error) {
	for {
		between := ","
		if closing == "}" && len(elements)%2 == 1 {
			between = ":"
		} else if p.skip(closing) {
			return elements, nil
		}
		if len(elements) > 0 && !p.skip(between) {
			return nil, p.needs(between)
		}
		element, err := p.value(depth + 1)
		if err != nil {
			return nil, err
		}
		elements = append(elements, element)
	}
}
