package compare

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// secrets returns the masked values of the row that was last split.
func (c *cells) secrets() (texts []string) {
	var gather func(h heading, part string, v table.Value)
	gather = func(h heading, part string, v table.Value) {
		switch {
		case v.Form() == table.FormList:
			for element := range v.Elements() {
				gather(h, part, element)
			}
		case v.IsNested():
			for name, member := range v.Members() {
				gather(h, part+"."+name.String(), member)
			}
		case !v.IsEmpty() && c.layout.mask.covers(h, part):
			texts = append(texts, v.String())
		}
	}
	for _, column := range c.layout.masked {
		gather(column.heading, "", c.value(column))
	}
	return texts
}

// secretIndex is the masked values of one row, ready to be searched. A nested cell can
// have thousands of them, and as many changes that are each looked for.
type secretIndex struct {
	texts []string
	// hash is the same for rows with the same texts.
	hash uint64
	// lower holds the texts in lower case, sorted. long holds those of them that are
	// distinctive, and do not begin with another.
	lower, long []string
}

// ownSecrets returns the index for the row that was last split.
func (c *cells) ownSecrets() *secretIndex {
	if c.indexed != nil {
		return c.indexed
	}
	x := &secretIndex{texts: c.secrets()}
	for _, text := range x.texts {
		x.hash, x.lower = mix(x.hash, maphash.String(seed, text)), append(x.lower, strings.ToLower(text))
	}
	slices.Sort(x.lower)
	for _, text := range x.lower {
		if len(text) >= distinctive && (x.long == nil || !strings.HasPrefix(text, x.long[len(x.long)-1])) {
			x.long = append(x.long, text)
		}
	}
	c.indexed = x
	return x
}

// has reports whether a text is one of the values, in any case.
func (x *secretIndex) has(text string) bool {
	_, found := slices.BinarySearch(x.lower, strings.ToLower(text))
	return found
}

// isIn reports whether a text has one of the values in it that is too long for chance.
func (x *secretIndex) isIn(text string) bool {
	for rest := strings.ToLower(text); len(rest) >= distinctive; rest = rest[1:] {
		// A value that rest begins with sorts just before it.
		if i, found := slices.BinarySearch(x.long, rest); found || i > 0 && strings.HasPrefix(rest, x.long[i-1]) {
			return true
		}
	}
	return false
}
