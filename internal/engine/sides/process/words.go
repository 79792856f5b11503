package process

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	// Outside quotes a backslash escapes any character, and within double quotes
	// only these four. In both places it joins two lines.
	bareEscape   = regexp.MustCompile(`\\(?:\n|(.))`)
	quotedEscape = regexp.MustCompile("\\\\(?:\n|([$`\"\\\\]))")
)

// separatorMask stands for a backslash while a Windows command is parsed.
const separatorMask = "\ue000"

// Words splits a command line as a POSIX shell does, and expands nothing. What
// only a shell could carry out, such as a pipe, is refused. On Windows a
// backslash is a path separator, and escapes nothing.
func Words(command string) (words []string, err error) {
	const advice = "it runs without a shell, so quote this or put the command in a script"
	if runtime.GOOS == "windows" {
		command = strings.ReplaceAll(command, `\`, separatorMask)
	}
	var end uint // of the last word
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(command)) {
		if syntax.IsIncomplete(err) {
			return nil, errors.New("a quote or a bracket is not closed")
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", advice, err)
		}
		text, ok := unquote(command, word)
		if !ok || strings.Contains(command[end:word.Pos().Offset()], "#") {
			return nil, fmt.Errorf("%s: %s", advice, strings.TrimSpace(command[end:word.End().Offset()]))
		}
		words, end = append(words, strings.ReplaceAll(text, separatorMask, `\`)), word.End().Offset()
	}
	switch rest := strings.TrimSpace(command[end:]); {
	case strings.Contains(rest, "#"):
		return nil, fmt.Errorf("%s: %s", advice, rest)
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

// unquote returns a word without its quotes and escapes. It reports false for a
// word that needs a shell, such as $(date).
func unquote(command string, word *syntax.Word) (string, bool) {
	var text strings.Builder
	for _, part := range word.Parts {
		source := command[part.Pos().Offset():part.End().Offset()]
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(bareEscape.ReplaceAllString(part.Value, "$1"))
		case *syntax.ParamExp:
			text.WriteString(source)
		case *syntax.SglQuoted:
			text.WriteString(strings.Replace(source[:len(source)-1], "'", "", 1))
		case *syntax.DblQuoted:
			text.WriteString(quotedEscape.ReplaceAllString(strings.Replace(source[:len(source)-1], `"`, "", 1), "$1"))
		default:
			return "", false
		}
	}
	return text.String(), true
}
