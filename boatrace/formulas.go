package boatrace

import (
	"fmt"
	"slices"
	"strings"
)

// Formulas names a set of formulas.
type Formulas string

// The formula sets.
const (
	// Classic is the pipeline of May 2026.
	Classic Formulas = "classic"
	// Current is what production runs: a weighted motor rating and four more
	// components.
	Current Formulas = "current"
)

type formulaSet struct {
	name            Formulas
	components      []Component
	historySessions int
	weighted        bool
}

// formulaSets defines every formula set, oldest first.
var formulaSets = []formulaSet{
	{
		name:            Classic,
		components:      []Component{Waku, Racer, MotorRating, Exhibit, Weather},
		historySessions: 5,
	},
	{
		name:            Current,
		components:      []Component{Waku, CourseRate, Racer, MotorRating, Motor4, Motor2Rate, Exhibit, Weather, Tenkai},
		historySessions: 6,
		weighted:        true,
	},
}

// AllFormulas returns every formula set, oldest first.
func AllFormulas() (all []Formulas) {
	for _, set := range formulaSets {
		all = append(all, set.name)
	}
	return all
}

// ParseFormulas returns the formula set of that name.
func ParseFormulas(name string) (Formulas, error) { return parseName("formulas", name, AllFormulas()) }

// definition returns the zero formulaSet for an unknown name.
func (f Formulas) definition() formulaSet {
	for _, set := range formulaSets {
		if set.name == f {
			return set
		}
	}
	return formulaSet{}
}

// Components returns the set's components in the order of the features stage.
func (f Formulas) Components() []Component { return slices.Clone(f.definition().components) }

// Has reports whether the set computes the component.
func (f Formulas) Has(c Component) bool { return slices.Contains(f.definition().components, c) }

// HistorySessions returns how many sessions a motor's history keeps.
func (f Formulas) HistorySessions() int { return f.definition().historySessions }

// Weighted reports whether a motor's rating is a weighted mean of standardised
// scores, and not their plain mean. Only then do runs have a lane and a date.
func (f Formulas) Weighted() bool { return f.definition().weighted }

// Component is one of the values that is computed for each boat.
type Component uint8

// The components.
const (
	Waku Component = iota
	CourseRate
	Racer
	MotorRating
	Motor4
	Motor2Rate
	Exhibit
	Weather
	Tenkai

	numComponents
)

// componentNames holds the names that files and flags use.
var componentNames = [numComponents]string{
	Waku: "waku", CourseRate: "course", Racer: "racer", MotorRating: "motor", Motor4: "motor4",
	Motor2Rate: "motor2rate", Exhibit: "exhibit", Weather: "weather", Tenkai: "tenkai",
}

// ParseComponent returns the component of that name.
func ParseComponent(name string) (Component, error) {
	i := slices.Index(componentNames[:], name)
	if i < 0 {
		return 0, fmt.Errorf("unknown component %q: use one of %s", name, strings.Join(componentNames[:], ", "))
	}
	return Component(i), nil
}

// String returns the component's name.
func (c Component) String() string { return nameOf(componentNames[:], c) }

func nameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return fmt.Sprintf("%T(%d)", value, uint8(value))
	}
	return names[value]
}

// MarshalText implements [encoding.TextMarshaler].
func (c Component) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Component) UnmarshalText(text []byte) (err error) {
	*c, err = ParseComponent(string(text))
	return err
}
