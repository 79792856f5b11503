// Package shellword spells command lines for people to paste.
package shellword

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\w\pL\pN@%+=:,./-]+$`)

// Quote joins words into a command line, quoted so that a POSIX shell reads
// them back unchanged.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case plainWord.MatchString(word):
			quoted[i] = word
		case strings.Contains(word, "'") && !strings.ContainsAny(word, "\"$`\\!"): // easier to read
			quoted[i] = `"` + word + `"`
		default:
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
