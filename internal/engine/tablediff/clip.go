package tablediff

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const maxRunes = 300

// clip cuts a long text, with a count. It returns a copy, so that a report
// does not keep the table that the text came from.
func clip(text string) string {
	runes := 0
	for i := range text {
		if runes++; runes > maxRunes {
			return fmt.Sprintf("%s… (%d more bytes)", text[:i], len(text)-i)
		}
	}
	return strings.Clone(text)
}

// clipPair cuts two texts so that the place where they part still shows.
func clipPair(x, y string) (string, string) {
	const context = 40
	start := commonPrefix(x, y) - context
	if start <= 0 || max(utf8.RuneCountInString(x), utf8.RuneCountInString(y)) <= maxRunes {
		return clip(x), clip(y)
	}
	for start > 0 && !utf8.RuneStart(x[start]) {
		start--
	}
	cut := fmt.Sprintf("(%d bytes before) …", start)
	return cut + clip(x[start:]), cut + clip(y[start:])
}

func commonPrefix[T string | []byte](a, b T) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
