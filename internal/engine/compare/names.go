package compare

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// nameMatcher matches the options' names and patterns against columns. In a
// pattern * is any text and ? any one character. A text that is a column's own
// name is not a pattern. Only a text with a dot can match a part.
type nameMatcher struct {
	// names holds the columns, and parts the parts of nested ones, as "items.price".
	names, parts map[string]bool
	patterns     map[string]*regexp.Regexp
}

func (m *nameMatcher) learn(headings [2][]heading, options *Options) {
	if len(options.names()) == 0 {
		return
	}
	m.names, m.parts, m.patterns = map[string]bool{}, map[string]bool{}, map[string]*regexp.Regexp{}
	for _, h := range slices.Concat(headings[:]...) {
		m.names[h.name] = true
		for _, part := range h.parts(options) {
			m.parts[h.name+"."+part] = true
		}
	}
	for _, text := range options.patterns() {
		if strings.ContainsAny(text, "*?") && !m.names[text] {
			expression := strings.NewReplacer(`\*`, ".*", `\?`, ".", `\\`, `\\`).Replace(regexp.QuoteMeta(text))
			if pattern, err := regexp.Compile("(?s)^" + expression + "$"); err == nil { // text that is not UTF-8 is only a name
				m.patterns[text] = pattern
			}
		}
	}
}

// unmatched returns the names and patterns that match no column of either side.
func (m *nameMatcher) unmatched(options *Options) []string {
	exact := slices.DeleteFunc(options.exactNames(), func(name string) bool { return m.names[name] })
	patterns := slices.DeleteFunc(options.patterns(), func(text string) bool {
		if pattern := m.patterns[text]; pattern != nil {
			names := slices.Collect(maps.Keys(m.names))
			if strings.Contains(text, ".") {
				names = slices.AppendSeq(names, maps.Keys(m.parts))
			}
			return slices.ContainsFunc(names, pattern.MatchString)
		}
		return m.names[text] || m.parts[text]
	})
	if len(exact)+len(patterns) == 0 {
		return nil
	}
	return distinct(append(exact, patterns...))
}

// best returns those of the texts that fit a column best: its own name on either
// side, or else the longest patterns that match.
func (m *nameMatcher) best(texts []string, h heading) []string {
	var exact, longest []string
	for _, text := range texts {
		switch pattern := m.patterns[text]; {
		case h.isPart && (m.names[text] || !strings.Contains(text, ".")): // a column of that name wins
		case text == h.name || text == h.alias:
			exact = append(exact, text)
		case pattern == nil || !pattern.MatchString(h.name) && !pattern.MatchString(h.alias):
		case longest == nil || len(text) > len(longest[0]):
			longest = []string{text}
		case len(text) == len(longest[0]):
			longest = append(longest, text)
		}
	}
	if exact != nil {
		return exact
	}
	return longest
}

// ignores reports whether a column is ignored. A tolerance that has its exact
// name beats a pattern of ignored columns.
func (m *nameMatcher) ignores(options *Options, h heading) bool {
	texts := m.best(options.IgnoreColumns, h)
	return texts != nil && (texts[0] == h.name || texts[0] == h.alias || !hasOwnTolerance(options, h))
}

// hasOwnTolerance reports whether a tolerance has a column's exact name.
func hasOwnTolerance(options *Options, h heading) bool {
	return slices.ContainsFunc([]string{h.name, h.alias}, func(name string) bool {
		_, absolute := options.Tolerances[name]
		_, relative := options.RelativeTolerances[name]
		return absolute || relative
	})
}

// limit returns a column's tolerance and the text that gave it, or nil. Of several
// that fit equally well, it is the strictest.
func (m *nameMatcher) limit(limits map[string]table.Limit, h heading) (strictest *table.Limit, from string) {
	for _, text := range m.best(sortedKeys(limits), h) {
		if limit := limits[text]; strictest == nil || limit.Float() < strictest.Float() {
			strictest, from = &limit, text
		}
	}
	return strictest, from
}
