package predictor

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/boatparity/boatparity/boatrace"
)

const (
	maxFileBytes  = 1 << 20
	maxPredictors = 1000
	maxIDLength   = 64
	idCharacters  = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	// reservedID cannot be a predictor's id, because its index folder would be
	// the folder of the static tables.
	reservedID = "stadium"
)

// Load returns the built-in predictors merged with those of the JSON file at
// path. An entry with a known id overrides only the fields that it has. An empty
// path means no file.
func Load(path string) (Set, error) {
	if path == "" {
		return Builtin(), nil
	}
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("predictors file: %w", err)
	}
	return Builtin().merge(path, text)
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxFileBytes+1))
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, maxFileBytes>>20)
	}
	return text, err
}

// merge applies the file's entries to s, which it may change.
func (s Set) merge(name string, text []byte) (Set, error) {
	entries, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	for i, e := range entries {
		if slices.ContainsFunc(entries[:i], func(earlier entry) bool { return earlier.id == e.id }) {
			return nil, fmt.Errorf("%s:%d: predictor %s is defined twice", name, e.line, e.id)
		}
		s, err = s.apply(e)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, e.line, err)
		}
	}
	return s, nil
}

func (s Set) apply(e entry) (Set, error) {
	if err := checkID(e.id); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(s, func(p Predictor) bool { return strings.EqualFold(p.ID, e.id) })
	if i < 0 {
		i, s = len(s), append(s, Predictor{ID: e.id})
	}
	p := &s[i]
	if p.ID != e.id {
		return nil, fmt.Errorf("ids %s and %s differ only in case, so some systems would give them one folder", e.id, p.ID)
	}
	if e.components != nil {
		p.Components = e.components
	}
	if e.active != nil {
		p.Active = *e.active
	}
	if err := checkComponents(p.Components); err != nil {
		return nil, fmt.Errorf("predictor %s %w", p.ID, err)
	}
	return s, nil
}

// checkID returns an error unless the id is safe as the name of a folder.
func checkID(id string) error {
	switch {
	case id == "":
		return errors.New(`a predictor needs an "id"`)
	case strings.Trim(id, idCharacters) != "" || id[0] == '-' || len(id) > maxIDLength:
		return fmt.Errorf("id %.80q cannot name a folder: use up to %d ASCII letters, digits, _ and -, and do not begin with -", id, maxIDLength)
	case strings.EqualFold(id, reservedID):
		return fmt.Errorf("id %q is the folder of the static tables", id)
	}
	return nil
}

func checkComponents(components []boatrace.Component) error {
	if len(components) == 0 {
		return errors.New(`has no "components"`)
	}
	for i, component := range components {
		if slices.Contains(components[:i], component) {
			return fmt.Errorf("has the component %s twice", component)
		}
	}
	return nil
}
