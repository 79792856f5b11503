package predictor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/boatrace"
)

// entry is one object of a predictors file. A field that it leaves out is nil.
type entry struct {
	line       int
	id         string
	components []boatrace.Component
	active     *bool
}

// parser walks valid JSON by its tokens. Unmarshal would give no line for an
// unknown field or component, and would let a repeated field or a null pass.
type parser struct {
	text    []byte
	decoder *json.Decoder
	entries []entry
}

// parse reads a list of entries, bare or as the "predictors" of an object.
func parse(name string, text []byte) ([]entry, error) {
	p := &parser{text: text, decoder: json.NewDecoder(bytes.NewReader(text))}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return nil, fmt.Errorf("%s:%d: not valid JSON: %w", name, p.lineAt(max(syntax.Offset-1, 0)), syntax)
	}
	read := p.list
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		read = p.wrappedList
	}
	if err := read(); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, p.lineAt(p.decoder.InputOffset()), err)
	}
	return p.entries, nil
}

func (p *parser) lineAt(offset int64) int { return 1 + bytes.Count(p.text[:offset], []byte("\n")) }

func (p *parser) wrappedList() error {
	return p.object(func(field string) error {
		if field != "predictors" {
			return fmt.Errorf(`unknown field %q: the file is a list, [{"id": …, "components": […], "active": …}]`, field)
		}
		return p.list()
	})
}

func (p *parser) list() error { return p.each('[', "a list of predictors", p.entry) }

func (p *parser) entry() error {
	if len(p.entries) == maxPredictors {
		return fmt.Errorf("the file has more than the limit of %d predictors", maxPredictors)
	}
	e := entry{line: p.lineAt(p.decoder.InputOffset())}
	err := p.object(func(field string) (err error) {
		switch field {
		case "id":
			e.id, err = scalar[string](p, `"id" must be a string`)
			e.line = p.lineAt(p.decoder.InputOffset())
		case "components":
			e.components, err = p.components()
		case "active":
			e.active = new(bool)
			*e.active, err = scalar[bool](p, `"active" must be true or false`)
		default:
			err = fmt.Errorf("unknown field %q: use id, components and active", field)
		}
		return err
	})
	p.entries = append(p.entries, e)
	return err
}

func (p *parser) components() ([]boatrace.Component, error) {
	components := []boatrace.Component{}
	err := p.each('[', "a list of components", func() error {
		name, err := scalar[string](p, "a component must be a string")
		if err != nil {
			return err
		}
		component, err := boatrace.ParseComponent(name)
		components = append(components, component)
		return err
	})
	return components, err
}

// object calls value for each field, to read what follows its name.
func (p *parser) object(value func(field string) error) error {
	seen := make(map[string]bool)
	return p.each('{', "an object with id, components and active", func() error {
		field, err := scalar[string](p, "a field needs a name")
		if err != nil {
			return err
		}
		if seen[field] {
			return fmt.Errorf("field %q is given twice", field)
		}
		seen[field] = true
		return value(field)
	})
}

// each reads a list or an object, calling member for each of its members.
func (p *parser) each(open json.Delim, what string, member func() error) error {
	if token, err := p.decoder.Token(); err != nil || token != open {
		return fmt.Errorf("expected %s", what)
	}
	for p.decoder.More() {
		if err := member(); err != nil {
			return err
		}
	}
	_, err := p.decoder.Token()
	return err
}

func scalar[T string | bool](p *parser, rule string) (T, error) {
	token, err := p.decoder.Token()
	value, ok := token.(T)
	if err != nil || !ok {
		return value, errors.New(rule)
	}
	return value, nil
}
