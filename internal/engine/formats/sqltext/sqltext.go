// Package sqltext holds what the database formats share: the little SQL that
// they must understand, and how a database prints its values.
package sqltext

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/formats/driver"
)

// ErrWrites refuses a statement that is not a query.
var ErrWrites = errors.New("only one query that reads may follow the #, and nothing that writes")

// Quote returns a name as an identifier.
func Quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// Literal returns a text as a string constant.
func Literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// token matches a comment, a quoted text or name, a word, or any other character.
var token = regexp.MustCompile(`(?s)--[^\n]*|/\*.*?\*/|[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|` + "`[^`]*`" +
	`|\$\w*\$.*?\$\w*\$|[\pL\w$]+|\S`)

// tokens returns the tokens of a statement in lower case, without its comments.
func tokens(statement string) []string {
	return slices.DeleteFunc(token.FindAllString(strings.ToLower(statement), -1), func(t string) bool {
		return strings.HasPrefix(t, "--") || strings.HasPrefix(t, "/*")
	})
}

// IsQuery reports whether what follows a # begins like a query. Whether it only
// reads is for the database to say, since a "with" can end in a "delete".
func IsQuery(part string) bool {
	words := slices.DeleteFunc(tokens(part), func(t string) bool { return t == "(" })
	return len(words) > 1 && slices.Contains([]string{"select", "with", "values", "from"}, words[0])
}

// IsOrdered reports whether a query has an "order by" of its own. One in a subquery,
// in a window or in a part of a union does not order the result.
func IsOrdered(query string) bool {
	depth, previous, ordered := 0, "(", false
	for _, word := range tokens(query) {
		switch {
		// A bracket at the start, or right after the tables of a "with", encloses the query itself.
		case word == "[", word == "(" && (depth > 0 || previous != "(" && previous != ")"):
			depth++
		case word == "]", word == ")":
			depth = max(depth-1, 0)
		case depth > 0:
		case word == "union", word == "intersect", word == "except":
			ordered = false
		case word == "by" && previous == "order":
			ordered = true
		}
		previous = word
	}
	return ordered
}

// Calls reports whether a query calls one of the functions.
func Calls(query string, functions []string) bool {
	words := tokens(query)
	for i := 1; i < len(words); i++ {
		if words[i] == "(" && slices.Contains(functions, strings.Trim(words[i-1], `"`)) {
			return true
		}
	}
	return false
}

var otherStatements = strings.Fields(`alter analyze attach begin call checkpoint copy create delete do drop
	export grant insert install load merge pragma reindex replace set truncate update vacuum`)

// NoSuchTable returns the error for a part that is neither a query nor one of the names.
func NoSuchTable(part string, names []string) error {
	if words := tokens(part); len(words) > 1 && slices.Contains(otherStatements, words[0]) {
		return ErrWrites
	}
	return &driver.MissingError{Noun: "table", Name: part, Names: names}
}

// Match returns the position of the name that a part stands for, in a database
// that ignores case, or -1. The part may be quoted, and name the schema main.
func Match(part string, names []string) int {
	if i := slices.Index(names, part); i >= 0 {
		return i
	}
	plain := strings.TrimPrefix(strings.ReplaceAll(part, `"`, ""), "main.")
	return slices.IndexFunc(names, func(name string) bool {
		return strings.EqualFold(part, name) || strings.EqualFold(part, Quote(name)) || strings.EqualFold(plain, name)
	})
}
