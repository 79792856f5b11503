package compare

import (
	"unicode"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// finds reports whether a text, or a run of words in it, is a masked value that is too long for chance.
func (s *survey) finds(text string) bool {
	if s == nil || len(text) < distinctive {
		return false
	}
	if whole := s.isSecret(text); whole || isNumber(text) {
		return whole
	}
	least, words := distinctive, wordsOf(text)
	if table.Guess(table.Text(text), 1<<table.KindDate|1<<table.KindTimestamp).Kind() != table.KindText {
		least++ // its year is often a masked number by chance
	}
	for i, first := range words {
		for _, last := range words[i:min(i+mostWords, len(words))] {
			if run := text[first.start:last.end]; len(run) >= least && s.isSecret(run) {
				return true
			}
		}
	}
	return false
}

// mostWords is by how many of its first words a masked value is known within a longer text.
const mostWords = 6

// word is the place of a run of letters and digits in a text.
type word struct{ start, end int }

func wordsOf(text string) (words []word) {
	start := 0
	for i, r := range text + " " {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			continue
		}
		if i > start {
			words = append(words, word{start, i})
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		start = i + size
	}
	return words
}

// firstWords returns the part of a masked value that [survey.finds] looks for within a text.
func firstWords(text string) string {
	words := wordsOf(text)
	if words == nil {
		return ""
	}
	return text[words[0].start:words[min(len(words), mostWords)-1].end]
}
