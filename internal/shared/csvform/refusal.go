package csvform

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/boatrace"
)

const conflictMessage = "a merge-conflict marker: resolve the conflict"

func refuse(kind boatrace.ProblemKind, name string, line int, format string, args ...any) *boatrace.Problem {
	return &boatrace.Problem{Kind: kind, File: name, Line: line, Message: fmt.Sprintf(format, args...)}
}

// QuoteProblem describes a row, beginning on the given line, that cannot be
// split. The cause is or wraps [csv.ErrQuote] or [csv.ErrBareQuote].
func QuoteProblem(name string, line int, cause error) *boatrace.Problem {
	if errors.Is(cause, csv.ErrBareQuote) {
		return refuse(boatrace.BadQuote, name, line, `a quote inside an unquoted cell: put the cell in quotes, and write its own quote as ""`)
	}
	return refuse(boatrace.BadQuote, name, line, "an unclosed quote, or text after a closing quote")
}

// badlyQuotedHeader returns a problem if the first line that holds the key
// cannot be split because of its quotes.
func badlyQuotedHeader(name string, text []byte, key string) *boatrace.Problem {
	above, _, found := bytes.Cut(text, []byte(key))
	if !found {
		return nil
	}
	start := bytes.LastIndexByte(above, '\n') + 1
	for _, separator := range possibleSeparators(firstLine(text[start:])) {
		if _, _, err := splitRow(text[start:], separator); err != nil {
			return QuoteProblem(name, 1+bytes.Count(above, []byte("\n")), err)
		}
	}
	return nil
}

// impostors lists other kinds of file that get saved under the name of a CSV, by
// their first bytes.
var impostors = []struct{ prefix, advice string }{
	{"PK\x03\x04", `a workbook (.xlsx) or zip archive, not a CSV: open it and save it as "CSV UTF-8"`},
	{"\xd0\xcf\x11\xe0", `a workbook (.xls), not a CSV: open it and save it as "CSV UTF-8"`},
	{"version https://git-lfs", "a Git LFS pointer, not the data: run `git lfs pull`"},
	{"<<<<<<<", "left over from a merge conflict: resolve it"},
	{"<", "an HTML page, not a CSV: download the file again"},
}

// impostor returns an error that names the file's real type, such as a workbook
// or an HTML page, or nil if it recognises none.
func impostor(name string, content []byte) *boatrace.Problem {
	content = bytes.TrimSpace(content)
	for _, known := range impostors {
		if bytes.HasPrefix(content, []byte(known.prefix)) {
			return refuse(boatrace.NoKeyColumn, name, 1, "no key column: this is %s", known.advice)
		}
	}
	return nil
}
