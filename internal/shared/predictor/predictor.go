// Package predictor knows the predictors: the built-in ones, and those that a
// JSON file adds or overrides.
package predictor

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// DefaultID is the predictor of a command that names none.
const DefaultID = "v1_basic"

//go:embed builtin.json
var builtinJSON []byte

// Predictor is a named choice of components, which has weights and an index of
// its own.
type Predictor struct {
	ID         string               `json:"id"`
	Components []boatrace.Component `json:"components"`
	Active     bool                 `json:"active"`
}

// Check returns an error if the formula set lacks one of p's components.
func (p Predictor) Check(formulas boatrace.Formulas) error {
	lacking := slices.DeleteFunc(slices.Clone(p.Components), formulas.Has)
	if len(lacking) > 0 {
		return fmt.Errorf("predictor %s needs %s, which the %s formulas lack", p.ID, Names(lacking), formulas)
	}
	return nil
}

// Names lists components for a person to read.
func Names(components []boatrace.Component) string {
	names := make([]string, len(components))
	for i, component := range components {
		names[i] = component.String()
	}
	return strings.Join(names, ", ")
}

// Set is predictors with distinct ids, in the order of their definition.
type Set []Predictor

// Builtin returns the predictors that need no file.
func Builtin() Set {
	set, err := Set{}.merge("builtin.json", builtinJSON)
	if err != nil {
		panic(err) // the file is part of the program, and a test reads it
	}
	return set
}

// Find returns the predictor with the given id.
func (s Set) Find(id string) (Predictor, error) {
	for _, p := range s {
		if p.ID == id {
			return p, nil
		}
	}
	return Predictor{}, fmt.Errorf("unknown predictor %q: use one of %s", id, strings.Join(s.IDs(), ", "))
}

// IDs returns the predictors' ids.
func (s Set) IDs() []string {
	ids := make([]string, len(s))
	for i, p := range s {
		ids[i] = p.ID
	}
	return ids
}

// Active returns the active predictors. Having none is an error, since a job
// that was asked for them would pass without doing anything.
func (s Set) Active() (Set, error) {
	active := slices.DeleteFunc(slices.Clone(s), func(p Predictor) bool { return !p.Active })
	if len(active) == 0 {
		return nil, errors.New("no predictor is active")
	}
	return active, nil
}

// ActiveUnder returns the active predictors that the formula set can compute.
// The "weights" and "index" stages use these. Having none is an error.
func (s Set) ActiveUnder(formulas boatrace.Formulas) (Set, error) {
	usable := slices.DeleteFunc(slices.Clone(s), func(p Predictor) bool { return !p.Active || p.Check(formulas) != nil })
	if len(usable) == 0 {
		return nil, fmt.Errorf("no predictor is active that the %s formulas can compute", formulas)
	}
	return usable, nil
}

// Check returns the first error of [Predictor.Check].
func (s Set) Check(formulas boatrace.Formulas) error {
	for _, p := range s {
		if err := p.Check(formulas); err != nil {
			return err
		}
	}
	return nil
}

// Components returns each component that any of the predictors has, once.
func (s Set) Components() []boatrace.Component {
	var all []boatrace.Component
	for _, p := range s {
		all = append(all, p.Components...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
