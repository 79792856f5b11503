package tablediff

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf8"
)

const maxRunes = 300

// clip shortens a long text, and says how many bytes it left out.
func clip(text string) string {
	runes := 0
	for i := range text {
		if runes++; runes > maxRunes {
			return fmt.Sprintf("%s… (%d more bytes)", text[:i], len(text)-i)
		}
	}
	return strings.Clone(text)
}

// clipPair shortens two texts so that their first difference is still shown.
func clipPair(x, y string) (string, string) {
	const context = 40
	start := commonPrefix([]byte(x), []byte(y)) - context
	if start <= 0 || max(utf8.RuneCountInString(x), utf8.RuneCountInString(y)) <= maxRunes {
		return clip(x), clip(y)
	}
	for start > 0 && !utf8.RuneStart(x[start]) {
		start--
	}
	cut := fmt.Sprintf("(%d bytes before) …", start)
	return cut + clip(x[start:]), cut + clip(y[start:])
}

// commonPrefix returns how many bytes two texts share at their start.
func commonPrefix(a, b []byte) int {
	n, most := 0, min(len(a), len(b))
	for n+8 <= most && binary.LittleEndian.Uint64(a[n:]) == binary.LittleEndian.Uint64(b[n:]) {
		n += 8
	}
	for n < most && a[n] == b[n] {
		n++
	}
	return n
}

// commonSuffix returns how many bytes two texts share at their end.
func commonSuffix(a, b []byte) int {
	i, j := len(a), len(b)
	for min(i, j) >= 8 && binary.LittleEndian.Uint64(a[i-8:]) == binary.LittleEndian.Uint64(b[j-8:]) {
		i, j = i-8, j-8
	}
	for min(i, j) > 0 && a[i-1] == b[j-1] {
		i, j = i-1, j-1
	}
	return len(a) - i
}
