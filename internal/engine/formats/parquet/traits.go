package parquet

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// traits is what a node has beyond its type: things that change how a job reads the
// file, but not its values. Most traits have an empty value. Those of [scalars] are
// not repeated here.
type traits map[string]string

const (
	required    = "required"
	variant     = "variant"
	fixedLength = "length" // of bytes, or of a list

	// From the Arrow schema.
	zone       = "zone"
	large      = "large"
	view       = "view"
	dictionary = "dictionary" // its value is the type of the indexes
	ordered    = "ordered"    // its value is the categories, with | between them
	// finite marks nanoseconds whose largest count is pandas' Timestamp.max, and not infinity.
	finite = "finite"
	// metadataPrefix is put before a key of a field's metadata.
	metadataPrefix = "@"

	// From pandas' metadata.
	pandasIndex = "index" // its value is the level
	pandasType  = "dtype"
	// markedAsTime is for a duration that the Parquet schema calls a time of day.
	markedAsTime = "time"
)

func (t traits) has(name string) bool {
	_, found := t[name]
	return found
}

// walk visits the node and those below it, each with its place in a definition.
func (n *node) walk(place string, visit func(n *node, place string)) {
	visit(n, place)
	for i, child := range n.children {
		child.walk(n.placeOf(place, i, child.name), visit)
	}
}

// placeOf returns the place of child i. Writers differ in what they name the
// children of lists and maps, so those names are not used.
func (n *node) placeOf(own string, i int, name string) string {
	switch n.nesting {
	case table.FormList:
		return own + "[]"
	case table.FormMap:
		name = [...]string{"key", "value"}[i]
	default:
	}
	return clip(own + "." + name)
}

// definition returns the [table.Schema.Definition], which has a line for each trait:
//
//	required: id items[].price
//	zone=Asia/Tokyo: "sold at"
func definition(columns []*node) string {
	places := map[string][]string{}
	for _, column := range columns {
		column.walk(column.name, func(n *node, place string) {
			for name, value := range n.traits {
				if value != "" {
					name += "=" + value
				}
				places[name] = append(places[name], quoteIfAny(place, " "))
			}
		})
	}
	var lines []string
	for _, trait := range slices.Sorted(maps.Keys(places)) {
		lines = append(lines, quoteIfAny(trait, " ")+": "+strings.Join(places[trait], " "))
	}
	return strings.Join(lines, "\n")
}

// parseDefinition returns the traits at each place.
func parseDefinition(text string) (map[string]traits, error) {
	all := map[string]traits{}
	for line := range strings.Lines(text) {
		trait, rest := cutWord(strings.TrimSpace(line), " ")
		rest, quoted := strings.CutPrefix(rest, ":")
		if !quoted && !strings.HasSuffix(trait, ":") && trait != "" {
			return nil, fmt.Errorf("the definition's line %q is not like \"required: id name\"", line)
		} else if !quoted {
			trait = strings.TrimSuffix(trait, ":")
		}
		name, value, _ := strings.Cut(trait, "=")
		for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
			var place string
			place, rest = cutWord(rest, " ")
			if all[place] == nil {
				all[place] = traits{}
			}
			all[place][name] = value
		}
	}
	return all, nil
}

// quoteIfAny quotes a word that is empty, is not printable, or has one of the characters.
func quoteIfAny(word, characters string) string {
	if quoted := strconv.Quote(word); word == "" || len(quoted) != len(word)+2 || strings.ContainsAny(word, characters) {
		return quoted
	}
	return word
}

// cutWord splits off a quoted word, or the text before the first of the characters.
func cutWord(text, characters string) (word, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		word, _ = strconv.Unquote(quoted)
		return word, text[len(quoted):]
	}
	if end := strings.IndexAny(text, characters); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}
