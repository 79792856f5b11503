package model

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// Edge is a sort of value on which programs often disagree.
type Edge struct {
	Name string
	// Make spells a value at this edge, from the spelling of an ordinary one. It
	// is nil for an empty value.
	Make func(r *rand.Rand, c *Column, base string) string
	// Rare marks an edge that real data seldom has.
	Rare bool

	bit  Edges
	need string // with %s for the column, or "" if the value says it all
	fits func(*Column) bool
	// A value is at the edge if its spelling matches pattern, or else if is says so.
	pattern *regexp.Regexp
	is      func(c *Column, text string) bool
}

// Edges is a set of edges.
type Edges uint64

// Has reports whether the set holds the edge.
func (s Edges) Has(e *Edge) bool { return s&e.bit != 0 }

// Empty is the edge of null, an absent cell and an empty text.
var Empty = &Edge{Name: "empty", need: "an empty %s", fits: func(*Column) bool { return true }}

var allEdges = numbered(slices.Concat([]*Edge{Empty}, numberEdges, momentEdges, textEdges))

func numbered(edges []*Edge) []*Edge {
	for i, e := range edges {
		e.bit = 1 << i
	}
	return edges
}

// Edges returns the edges that values of the column's kind can have.
func (c *Column) Edges() []*Edge {
	return slices.DeleteFunc(slices.Clone(allEdges), func(e *Edge) bool { return !e.fits(c) })
}

// EdgesOf returns the edges that a value is at, apart from those that are known.
func (c *Column) EdgesOf(v table.Value, known Edges) (edges Edges) {
	if v.IsEmpty() {
		return Empty.bit &^ known
	}
	text := c.bare(v.String())
	for _, e := range allEdges[1:] {
		if !known.Has(e) && e.fits(c) && (e.pattern != nil && e.pattern.MatchString(text) || e.pattern == nil && e.is(c, text)) {
			edges |= e.bit
		}
	}
	return edges
}

// Pick returns one of the items at random.
func Pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

func oneOf(texts ...string) func(*rand.Rand, *Column, string) string {
	return func(r *rand.Rand, _ *Column, _ string) string { return Pick(r, texts...) }
}

func isNumber(c *Column) bool  { return c.Kind == Number || c.tick > 0 }
func isInteger(c *Column) bool { return c.Kind == Number && c.decimals == 0 }

func beyond(power int) func(*Column, string) bool {
	return func(c *Column, text string) bool {
		x, _ := c.Position(table.Text(text))
		return math.Abs(x) >= math.Ldexp(1, power)
	}
}

// A column keeps its spelling: one of integers gets no fraction, and one that
// always has two decimals gets no third.
var numberEdges = []*Edge{
	{Name: "zero", fits: isNumber, pattern: regexp.MustCompile(`^-?0+([.,]0+)?$`),
		Make: func(_ *rand.Rand, c *Column, _ string) string { return c.Spell(0) }},
	{Name: "negative", need: "a negative %s", fits: isNumber, pattern: regexp.MustCompile(`^-`),
		Make: func(r *rand.Rand, c *Column, base string) string {
			x, _ := c.Position(table.Text(base))
			return c.Spell(-max(c.Step, Pick(r, math.Abs(x), math.Abs(x), math.Abs(x)+c.Step, 1)))
		}},
	{Name: "half", need: "a %s that ends in a half", pattern: regexp.MustCompile(`[.,]\d*50*$`),
		fits: func(c *Column) bool { return c.Kind == Number && c.decimals > 0 },
		Make: func(r *rand.Rand, c *Column, base string) string {
			x, _ := c.Position(table.Text(base))
			decimals := c.decimals
			if !c.fixed {
				decimals = max(decimals, 2) + 1
			}
			unit := math.Pow10(-r.IntN(decimals))
			return c.spellNumber((math.Floor(x/unit)+0.5)*unit, decimals)
		}},
	{Name: "beyond 2^31", need: "a %s beyond 2^31", fits: isInteger, is: beyond(31), Make: oneOf("2147483648", "2147483649", "4294967297"), Rare: true},
	{Name: "beyond 2^53", need: "a %s beyond 2^53", fits: isInteger, is: beyond(53), Make: oneOf("9007199254740993", "9007199254740992"), Rare: true},
	{Name: "many digits", need: "a %s of eight digits or more", pattern: regexp.MustCompile(`[1-9]([.,]?\d){7}`), Rare: true,
		fits: func(c *Column) bool { return c.Kind == Number && c.decimals > 0 }, // more than awk prints, or a float32 holds
		Make: func(r *rand.Rand, c *Column, _ string) string {
			return c.Spell(c.Step * float64(1<<24+1+10*r.IntN(1e6)))
		}},
	{Name: "leading zero", need: "a %s with a leading zero", pattern: regexp.MustCompile(`^0\d+$`), Rare: true,
		fits: func(c *Column) bool { return c.form == table.FormText && (isInteger(c) || c.Kind == Text) },
		Make: func(r *rand.Rand, _ *Column, base string) string {
			if strings.Trim(base, "0123456789") != "" || base == "" {
				return Pick(r, "007", "01")
			}
			return Pick(r, "0"+base, "0"+base[min(1, len(base)-1):])
		}},
}

// dateEdge returns the edge of the dates that pass a test. It makes such a date
// within a few years of its base.
func dateEdge(name, need string, is func(time.Time) bool) *Edge {
	return &Edge{Name: name, need: "a %s " + need, fits: (*Column).HasDate,
		is: func(c *Column, text string) bool {
			t, err := c.parseTime(text)
			return err == nil && is(t)
		},
		Make: func(r *rand.Rand, c *Column, base string) string {
			t, err := c.parseTime(base)
			if err != nil {
				t = Time(c.High)
			}
			for t = t.AddDate(0, 0, r.IntN(2*366)-366); !is(t); {
				t = t.Add(Day * time.Second)
			}
			if later := t.AddDate(0, 0, r.IntN(7)); is(later) { // any day of a week
				t = later
			}
			return c.format(t)
		}}
}

// clockEdge returns the edge of the moments that are so many steps after a midnight.
func clockEdge(name, need string, steps float64) *Edge {
	spell := func(_ *rand.Rand, c *Column, base string) string {
		t, _ := c.parseTime(base)
		midnight := time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location())
		return c.format(midnight.Add(time.Duration(math.Mod(Day+steps*c.Step, Day)) * time.Second))
	}
	return &Edge{Name: name, need: "a %s " + need, Make: spell,
		fits: func(c *Column) bool { return c.Kind == Moment && c.Step < Day },
		is:   func(c *Column, text string) bool { return text == spell(nil, c, text) }}
}

// clockChange returns the edge of the days on which clocks change. Most moments that it
// makes are in the hours that are skipped or come twice.
func clockChange() *Edge {
	e := dateEdge("clock change", "on a day when clocks change", changesClocks)
	onThatDay := e.Make
	e.Make = func(r *rand.Rand, c *Column, base string) string {
		t, _ := c.parseTime(onThatDay(r, c, base))
		return c.format(time.Date(t.Year(), t.Month(), t.Day(), Pick(r, 0, 1, 2, 2, 3, t.Hour()), 30, 0, 0, t.Location()))
	}
	return e
}

// changesClocks reports whether Europe or North America changes its clocks that day.
func changesClocks(t time.Time) bool {
	week, last := (t.Day()+6)/7, t.Day() > 24
	return t.Weekday() == time.Sunday && (t.Month() == time.March && (week == 2 || last) || t.Month() == time.October && last || t.Month() == time.November && week == 1)
}

var momentEdges = []*Edge{
	dateEdge("month's end", "on the last day of a month", func(t time.Time) bool { return t.AddDate(0, 0, 1).Day() == 1 }),
	dateEdge("month's start", "on the first day of a month", func(t time.Time) bool { return t.Day() == 1 }),
	dateEdge("year's end", "on 31 December", func(t time.Time) bool { return t.Month() == time.December && t.Day() == 31 }),
	dateEdge("leap day", "on a leap day", func(t time.Time) bool { return t.Month() == time.February && t.Day() == 29 }),
	dateEdge("ISO week 1", "in ISO week 1", func(t time.Time) bool { _, week := t.ISOWeek(); return week == 1 }),
	dateEdge("ISO week 53", "in ISO week 53", func(t time.Time) bool { _, week := t.ISOWeek(); return week == 53 }),
	clockChange(),
	clockEdge("midnight", "at midnight", 0),
	clockEdge("day's end", "at the very end of a day", -1),
	{Name: "fraction of a second", need: "a %s with a fraction of a second", pattern: regexp.MustCompile(`:\d\d\.\d*[1-9]`), Rare: true,
		fits: func(c *Column) bool { return strings.Contains(c.layout, ":05.") },
		Make: func(r *rand.Rand, c *Column, base string) string {
			t, _ := c.parseTime(base)
			return c.format(t.Truncate(time.Second).Add(Pick[time.Duration](r, 1, 501, 999) * time.Millisecond))
		}},
	{Name: "other zone", need: "a %s in another time zone",
		fits: func(c *Column) bool {
			return c.form == table.FormText && c.Kind == Moment && strings.Contains(c.layout, "07")
		},
		is: func(c *Column, text string) bool {
			t, err := c.parseTime(text)
			return err == nil && c.format(t.In(c.zone)) != text
		},
		Make: func(r *rand.Rand, c *Column, base string) string {
			t, _ := c.parseTime(base)
			return c.format(t.In(time.FixedZone("", Pick(r, -8, -5, 1, 2, 9)*3600)))
		}, Rare: true},
}

func isText(c *Column) bool { return c.Kind == Text }

// textEdge returns the edge of texts that match a pattern. It makes one by putting
// one of the pieces into its base.
func textEdge(name, pattern string, rare bool, pieces ...string) *Edge {
	return &Edge{Name: name, need: "a %s with " + name, fits: isText, pattern: regexp.MustCompile(pattern), Rare: rare,
		Make: func(r *rand.Rand, _ *Column, base string) string { return Insert(r, base, Pick(r, pieces...)) }}
}

// Insert puts a piece into a text, and often twice: a program may split at the first
// or at the last, and replace one or all.
func Insert(r *rand.Rand, text, piece string) string {
	letters := []rune(text)
	for range 1 + r.IntN(2) {
		letters = slices.Insert(letters, Pick(r, 0, min(1, len(letters)), len(letters)/2, len(letters)), []rune(piece)...)
	}
	return string(letters)
}

// Accent is the edge of texts with a Latin letter outside ASCII.
var Accent = textEdge("an accent", `[\x{80}-\x{36f}]`, false, "é", "É", "ü", "ß", "Å")

var punctuation = textEdge("punctuation", `[-%_\\.|;/+]`, true, "-", "%", "_", `\`, ".", "|", ";", "/", "+")

var textEdges = []*Edge{
	{Name: "other case", need: "a %s in another letter case", fits: isText,
		is: func(c *Column, text string) bool {
			seen, known := c.folded[strings.ToLower(text)]
			return known && seen != text
		},
		Make: func(r *rand.Rand, _ *Column, base string) string { return OtherCase(r, base) }},
	{Name: "padding", need: "a %s with a space around it", fits: isText, pattern: regexp.MustCompile(`^\s|\s$`),
		Make: func(r *rand.Rand, _ *Column, base string) string {
			return Pick(r, " "+base, base+" ", " "+base, base+" ", " ", base+"\t")
		}, Rare: true},
	textEdge("spaces in a row", `\S\s\s+\S`, true, "  ", "a  b"),
	Accent,
	textEdge("a wide character", `[^\x00-\x{36f}]`, true, "東", "Ａ", "😀"),
	textEdge("a combining accent", `\pM`, true, "e\u0301"),
	textEdge("a no-break space", `\xa0`, true, "\u00a0"),
	textEdge("a quote", `["']`, true, `"`, `'`),
	textEdge("a comma", `,`, true, ",", ", "),
	textEdge("a line break", `\n`, true, "\n"),
	textEdge("a tab", `\S\t+\S`, true, "a\tb"),
	punctuation,
	{Name: "leading mark", need: "a %s that begins like a comment or a formula", fits: isText, pattern: regexp.MustCompile(`^[#=]`), Rare: true,
		Make: func(r *rand.Rand, _ *Column, base string) string { return Pick(r, "#", "#", "=") + base }},
	{Name: "NA or null", need: "a %s that reads as missing", fits: isText, Rare: true,
		pattern: regexp.MustCompile(`^(?i:NA|N/A|NaN|null|None)$`), Make: oneOf("NA", "NA", "null", "NULL", "N/A", "None", "NaN")},
}

// OtherCase returns a text in another letter case, if it has letters.
func OtherCase(r *rand.Rand, text string) string {
	title := []rune(strings.ToLower(text))
	if len(title) > 0 {
		title[0] = unicode.ToUpper(title[0])
	}
	upper := strings.ToUpper(strings.ReplaceAll(text, "ß", "ss")) // Go alone would leave ß as it is
	others := slices.DeleteFunc([]string{upper, strings.ToLower(text), string(title)}, func(other string) bool { return other == text })
	if len(others) == 0 {
		return text
	}
	return Pick(r, others...)
}
