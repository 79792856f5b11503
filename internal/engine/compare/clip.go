package compare

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/base/blob"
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
	start := blob.CommonPrefix([]byte(x), []byte(y)) - context
	if start <= 0 || max(utf8.RuneCountInString(x), utf8.RuneCountInString(y)) <= maxRunes {
		return clip(x), clip(y)
	}
	for start > 0 && !utf8.RuneStart(x[start]) {
		start--
	}
	cut := fmt.Sprintf("(%d bytes before) …", start)
	return cut + clip(x[start:]), cut + clip(y[start:])
}
