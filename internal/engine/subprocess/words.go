package subprocess

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Words splits a command line as a POSIX shell does, and expands nothing. What
// only a shell could carry out, such as a pipe, is refused. On Windows a
// backslash is a path separator, and escapes nothing.
func Words(command string) ([]string, error) {
	var s splitter
	for rest := command; rest != ""; {
		used, err := s.next(rest)
		if err != nil {
			return nil, err
		}
		rest = rest[used:]
	}
	switch s.endWord(); {
	case s.quote != 0:
		return nil, errors.New("a quote is not closed")
	case len(s.words) == 0:
		return nil, errors.New("the command is empty")
	}
	return s.words, nil
}

type splitter struct {
	words  []string
	word   []byte
	inWord bool
	quote  byte // the quote character that is open, or 0
}

// next takes one character or escape from text, and returns its length.
func (s *splitter) next(text string) (used int, err error) {
	c := text[0]
	// Within double quotes, a backslash escapes only these five.
	escapes := backslashEscapes && c == '\\' && len(text) > 1 && (s.quote == 0 || s.quote == '"' && strings.ContainsAny(text[1:2], "$`\"\\\n"))
	switch {
	case escapes && text[1] == '\n': // joins two lines
		return 2, nil
	case escapes:
		s.word, s.inWord = append(s.word, text[1]), true
		return 2, nil
	case s.quote != 0 && c == s.quote:
		s.quote = 0
	case s.quote != 0:
		s.word = append(s.word, c)
	case c == '"' || c == '\'':
		s.quote, s.inWord = c, true
	case strings.ContainsAny(text[:1], " \t\r\n"):
		s.endWord()
	case strings.ContainsAny(text[:1], ";&|<>()`") || c == '#' && !s.inWord:
		return 0, fmt.Errorf("it runs without a shell, so it cannot hold %c outside quotes: quote it, or put the command in a script", c)
	default:
		s.word, s.inWord = append(s.word, c), true
	}
	return 1, nil
}

func (s *splitter) endWord() {
	if s.inWord {
		s.words, s.word, s.inWord = append(s.words, string(s.word)), nil, false
	}
}

var plainWord = regexp.MustCompile(`^[\w\pL\pN@%+=:,./-]+$`)

// Quote joins words into a command line, quoted so that a POSIX shell reads
// them back unchanged.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
