package model

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// Kind is what a column's values mean, whichever way its format holds them.
type Kind uint8

// The kinds. Numbers and moments have a position: the number itself, or seconds
// since 1970.
const (
	Other Kind = iota // a boolean, bytes, or a nested value
	Text
	Number
	Moment // a date, a timestamp or a time of day
)

// Day is the length of a day, as a difference of positions.
const Day = 24 * 60 * 60

// Column describes a column, or a part of a nested value.
type Column struct {
	Name  string
	Table *Table
	Index int
	Kind  Kind
	// Seen lists the distinct values of the real rows, without the empty ones.
	Seen []table.Value
	// Blanks lists the empty values that the real rows have: null, absent or "".
	Blanks []table.Value
	// Low and High are the least and greatest position seen. Step is the least
	// difference that the column's spelling shows, such as 0.01 or a day.
	Low, High, Step float64
	// Parts describe the members of a struct, or the elements of a list.
	Parts []*Column

	// These held in all real rows. They are only learned, and so may be broken.
	Unique, Sorted bool
	OnFileDay      bool    // it is on the day that its file's name gives
	Parent         *Column // each value is also in that column
	NotBefore      *Column // another moment of the same row

	// Rule holds what must not be broken.
	Rule Rule

	has      Edges // those of the real rows
	seen     map[string]bool
	folded   map[string]string // a seen text, by its lower case
	form     table.Form
	declared table.Column
	layout   string // of a moment
	zone     *time.Location
	tick     int64 // of Unix time, in milliseconds; the layout then only says how fine it is
	// A number has up to so many decimals, or exactly so many if fixed is set.
	decimals int
	fixed    bool
	comma    bool // it has a decimal comma
}

func (c *Column) String() string { return c.Table.Name + "." + c.Name }

// Saw reports whether a real row has the value.
func (c *Column) Saw(v table.Value) bool { return c.seen[v.String()] }

// HasDate reports whether the column's values have a date, and not only a time.
func (c *Column) HasDate() bool { return c.Kind == Moment && strings.Contains(c.layout, "06") }

// IsDuration reports whether the column has lengths of time. They count as numbers of seconds.
func (c *Column) IsDuration() bool { return c.form == table.FormDuration }

// IsIdentifier reports whether the column seems to name things, as a key or a
// reference does. An amount can be unique too, but only by chance.
func (c *Column) IsIdentifier() bool {
	return c.Rule.InKey || c.Parent != nil || len(c.Children()) > 0 || c.Unique && (c.Index == 0 || c.Kind == Text || identifierName.MatchString(c.Name))
}

var identifierName = regexp.MustCompile(`(?i:(^|[^a-z])(id|key|no|code))$|[a-z](Id|ID)$`)

// Children returns the columns that refer to this one.
func (c *Column) Children() (children []*Column) {
	for _, child := range c.Table.model.references {
		if child.Parent == c {
			children = append(children, child)
		}
	}
	return children
}

// IsCategory reports whether the real rows repeat a few values, as a status does.
func (c *Column) IsCategory() bool {
	const few = 12
	return 0 < len(c.Seen) && len(c.Seen) <= few && !c.Unique
}

// numeral matches a number as JSON spells it, but for an exponent.
var numeral = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)

// Position returns the position of a number or a moment.
func (c *Column) Position(v table.Value) (float64, bool) {
	switch {
	case v.IsEmpty():
	case c.Kind == Number:
		x, err := strconv.ParseFloat(c.bare(v.String()), 64)
		return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
	case c.Kind == Moment:
		t, err := c.parseTime(v.String())
		return seconds(t), err == nil
	}
	return 0, false
}

// bare returns a number without a duration's letters, and with a decimal point.
func (c *Column) bare(number string) string {
	if c.IsDuration() {
		return strings.Trim(number, "PTS")
	}
	if c.comma {
		return strings.Replace(number, ",", ".", 1)
	}
	return number
}

func seconds(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }

// Time returns the moment at a position, in UTC.
func Time(position float64) time.Time { return time.UnixMilli(int64(math.Round(position * 1e3))).UTC() }

// Spell writes a position as the column does.
func (c *Column) Spell(position float64) string {
	if c.Kind == Moment {
		return c.format(Time(position).In(c.zone))
	}
	return c.spellNumber(position, c.decimals)
}

func (c *Column) spellNumber(x float64, decimals int) string {
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	if !c.fixed && decimals > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if c.comma {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// Parse returns the value that a text spells, if the column's type can hold it.
func (c *Column) Parse(text string) (table.Value, bool) {
	switch c.form {
	case table.FormText:
		return table.Text(text), c.declared.Type != "uuid" && c.declared.Type != "json" && c.declared.Meaning() == nil || c.seen[text]
	case table.FormInt:
		n, err := strconv.ParseInt(text, 10, 64)
		return table.Int(n), err == nil && numeral.MatchString(text) && fitsInteger(n, c.declared.Type)
	case table.FormFloat16, table.FormFloat32, table.FormFloat64:
		x, err := strconv.ParseFloat(text, 64)
		floats := [...]table.Value{table.Float16(x), table.Float32(float32(x)), table.Float64(x)}
		return floats[c.form-table.FormFloat16], err == nil && numeral.MatchString(text)
	case table.FormDecimal:
		return table.Decimal([]byte(text)), numeral.MatchString(text) && fitsDecimal(text, c.declared.Type)
	case table.FormNumeral:
		return table.Numeral([]byte(text)), numeral.MatchString(text)
	case table.FormDuration:
		length, err := time.ParseDuration(c.bare(text) + "s")
		return table.Duration(0, 0, int64(length)), err == nil
	default:
		v, ok := table.Spelled([]byte(text), c.form.Kind())
		return v, ok && v.Form() == c.form
	}
}

func fitsInteger(n int64, declared string) bool {
	signed, unsigned := strings.CutPrefix(declared, "u")
	bits, err := strconv.Atoi(strings.TrimPrefix(signed, "int"))
	switch {
	case err != nil:
		return true
	case unsigned:
		return n >= 0 && n>>bits == 0
	}
	return n>>(bits-1) == n>>63
}

func fitsDecimal(text, declared string) bool {
	var precision, scale int
	if _, err := fmt.Sscanf(declared, "decimal(%d,%d)", &precision, &scale); err != nil {
		return true
	}
	whole, fraction, _ := strings.Cut(strings.TrimLeft(text, "-0"), ".")
	return len(whole) <= precision-scale && len(fraction) <= scale
}

// Blank returns the column's usual empty value.
func (c *Column) Blank() table.Value {
	switch {
	case len(c.Blanks) > 0:
		return c.Blanks[0]
	case !c.Table.IsTyped():
		return table.Text("")
	}
	return table.Null()
}

// Compare orders two values: by position if both have one, and otherwise as text.
func (c *Column) Compare(a, b table.Value) int {
	x, okX := c.Position(a)
	y, okY := c.Position(b)
	if okX && okY && x != y {
		return int(math.Copysign(1, x-y))
	}
	return strings.Compare(a.String(), b.String())
}
