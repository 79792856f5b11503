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
	components      []Component
	historySessions int
	weighted        bool
}

var formulaSets = map[Formulas]formulaSet{
	Classic: {
		components:      []Component{Waku, Racer, MotorRating, Exhibit, Weather},
		historySessions: 5,
	},
	Current: {
		components:      []Component{Waku, CourseRate, Racer, MotorRating, Motor4, Motor2Rate, Exhibit, Weather, Tenkai},
		historySessions: 6,
		weighted:        true,
	},
}

// AllFormulas returns every formula set, oldest first.
func AllFormulas() []Formulas { return []Formulas{Classic, Current} }

// ParseFormulas returns the formula set of that name.
func ParseFormulas(name string) (Formulas, error) {
	if _, ok := formulaSets[Formulas(name)]; !ok {
		return "", fmt.Errorf("unknown formulas %q: use %s or %s", name, Classic, Current)
	}
	return Formulas(name), nil
}

// Components returns the set's components in the order of the features stage.
func (f Formulas) Components() []Component { return slices.Clone(formulaSets[f].components) }

// Has reports whether the set computes the component.
func (f Formulas) Has(c Component) bool { return slices.Contains(formulaSets[f].components, c) }

// HistorySessions returns how many sessions a motor's history keeps.
func (f Formulas) HistorySessions() int { return formulaSets[f].historySessions }

// Weighted reports whether a motor is rated against the day's baselines, for
// which its runs have a lane and a date, and not by its plain mean.
func (f Formulas) Weighted() bool { return formulaSets[f].weighted }

// Component is one of the values that is computed for each boat.
type Component uint8

// The components. String gives the name that files and flags use.
const (
	Waku        Component = iota // waku
	CourseRate                   // course
	Racer                        // racer
	MotorRating                  // motor
	Motor4                       // motor4
	Motor2Rate                   // motor2rate
	Exhibit                      // exhibit
	Weather                      // weather
	Tenkai                       // tenkai

	numComponents
)

var componentNames = [numComponents]string{
	"waku", "course", "racer", "motor", "motor4", "motor2rate", "exhibit", "weather", "tenkai",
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
