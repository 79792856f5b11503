package render

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/boatparity/boatparity/internal/base/terminal"
)

const emptyValue = "(empty)"

// value formats a cell for display. It quotes and escapes the cell if a reader
// could overlook a part of it, such as a trailing space.
func value(cell string) string {
	switch {
	case cell == "":
		return emptyValue
	case cell == emptyValue, cell != strings.TrimSpace(cell), strings.Contains(cell, "  "),
		cell != terminal.Visible(cell), !norm.NFC.IsNormalString(cell):
		return `"` + escape(cell) + `"`
	}
	return cell
}

// escape writes control characters, unusual or repeated spaces, and combining
// marks as escape sequences.
func escape(text string) string {
	quoted := strconv.Quote(text)
	text = strings.ReplaceAll(quoted[1:len(quoted)-1], "  ", `\x20\x20`)
	if norm.NFC.IsNormalString(text) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if unicode.IsMark(r) || !norm.NFC.PropertiesString(string(r)).BoundaryBefore() {
			escaped.WriteString(ascii(string(r)))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

func ascii(text string) string {
	quoted := strconv.QuoteToASCII(text)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], " ", `\x20`)
}

// values formats two differing cells for display. If they could look alike, the
// part that differs is written as escape sequences.
func values(a, b string) (string, string) {
	if x, y, alike := spellApart(a, b); alike {
		return x, y
	}
	if value(a) == value(b) && a != b { // one has quotes of its own
		return strconv.Quote(a), strconv.Quote(b)
	}
	return value(a), value(b)
}

// spellApart writes the part in which two texts differ as escape sequences, if
// they could look alike.
func spellApart(a, b string) (spelledA, spelledB string, alike bool) {
	x, y := []rune(a), []rune(b)
	start, end := 0, 0
	for start < min(len(x), len(y)) && x[start] == y[start] {
		start++
	}
	for start+end < min(len(x), len(y)) && x[len(x)-1-end] == y[len(y)-1-end] {
		end++
	}
	alike = lookAlike(x[start:len(x)-end], y[start:len(y)-end]) || skeleton(a) == skeleton(b)
	if !alike || a == "" || b == "" || !utf8.ValidString(a+" "+b) {
		return "", "", false
	}
	spell := func(runes []rune) string {
		return `"` + escape(string(runes[:start])) + ascii(string(runes[start:len(runes)-end])) + escape(string(runes[len(runes)-end:])) + `"`
	}
	return spell(x), spell(y), true
}

// skeleton normalizes text, so that two texts get the same result if they
// differ only in Unicode form, character width, spacing or invisible
// characters.
func skeleton(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))), " ")
}

// lookAlike reports whether two runs of characters differ only where a Latin letter
// stands for a Cyrillic or Greek one, or one dash or quote for another.
func lookAlike(x, y []rune) bool {
	oneWay := func(a, b rune) bool {
		return unicode.Is(unicode.Latin, a) && unicode.In(b, unicode.Cyrillic, unicode.Greek) ||
			unicode.Is(unicode.Dash, a) && (unicode.Is(unicode.Dash, b) || b == 'ー') ||
			unicode.Is(unicode.Quotation_Mark, a) && b > unicode.MaxASCII && unicode.Is(unicode.Quotation_Mark, b)
	}
	return len(x) > 0 && slices.EqualFunc(x, y, func(a, b rune) bool { return a == b || oneWay(a, b) || oneWay(b, a) })
}
