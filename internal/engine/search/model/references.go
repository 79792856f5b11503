package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// learnReferences finds each column's parent: the column of another table, or the
// key of its own, that has all its values.
func (m *Model) learnReferences() {
	var candidates []*Column
	for _, t := range m.Tables {
		for _, c := range t.Columns {
			if (c.Unique || c.Index == 0) && c.Kind != Other && len(c.Seen) > 0 {
				candidates = append(candidates, c)
			}
		}
	}
	for _, t := range m.Tables {
		for _, c := range t.Columns {
			inSchema := c.foreignKey()
			c.Parent = cmp.Or(c.Rule.Parent, inSchema, c.likeliestParent(candidates))
			if c.Parent != nil {
				m.references, c.Rule.InSchema = append(m.references, c), inSchema != nil
			}
		}
	}
}

// foreignKey returns the column that c refers to by its table's CREATE statement,
// unless the real rows do not keep to that.
func (c *Column) foreignKey() *Column {
	if c.Table.shape.Name == "" {
		return nil
	}
	name := regexp.QuoteMeta(c.Name)
	clause := regexp.MustCompile(`(?is)(?:foreign\s+key\s*\(\s*` + name + `\s*\)\s*|[(,]\s*` + name + `\s(?:[^,()]|\([^()]*\))*?)` +
		`references\s+(\w+)\s*(?:\(\s*(\w+)\s*\))?`)
	found := clause.FindStringSubmatch(unquoted.Replace(c.Table.shape.Schema.Definition))
	for _, t := range c.Table.model.Tables {
		if found == nil || t.Template != c.Table.Template || !strings.EqualFold(t.shape.Name, found[1]) {
			continue
		}
		key := cmp.Or(found[2], strings.Join(t.shape.Schema.Key, ","))
		for _, parent := range t.Columns {
			if strings.EqualFold(parent.Name, key) && (!t.Whole || c.orphans(c.Table.Real, parent.seen) == nil) {
				return parent
			}
		}
	}
	return nil
}

func (c *Column) likeliestParent(candidates []*Column) (likeliest *Column) {
	if len(c.Seen) == 0 {
		return nil
	}
	best, example := 0, c.Seen[0].String()
	for _, parent := range candidates {
		if parent.Index > 0 && parent.Name != c.Name && !parent.seen[example] { // most pairs end here
			continue
		}
		if score := c.likeness(parent); score > best && !parent.descendsFrom(c) {
			best, likeliest = score, parent
		}
	}
	return likeliest
}

var unquoted = strings.NewReplacer(`"`, "", "`", "", "[", "", "]", "")

// descendsFrom reports whether c is the other column, or refers to it at any remove.
func (c *Column) descendsFrom(other *Column) bool {
	for range maxDepth {
		if c == nil || c == other {
			break
		}
		c = cmp.Or(c.Rule.Parent, c.Parent)
	}
	return c != nil
}

// maxDepth bounds a chain of references, which declared rules can make circular.
const maxDepth = 8

// likeness is 0 if c does not refer to parent, and otherwise grows with the
// evidence. Small numbers lie in one another's ranges by chance, so for numbers
// the names must agree too.
func (c *Column) likeness(parent *Column) (score int) {
	name, parentName := strings.ToLower(c.Name), strings.ToLower(parent.Name)
	stem := strings.ToLower(strings.TrimRight(parent.Table.Name, "s"))
	ownKey := c.Unique && c.Index == 0
	switch {
	case c.Table == parent.Table && parent.Index == 0 && parent.Unique && (c.Kind == Text || identifierName.MatchString(c.Name)):
		score = 1
	case c.Table == parent.Table, ownKey && (name == "id" || !parent.Unique):
		return 0
	case strings.HasPrefix(name, stem) && parent.Index == 0:
		score = 4
	case name == parentName && (parent.Index == 0 || c.Kind != Moment):
		score = 3
	case c.Kind == Text && parent.Unique, identifierName.MatchString(c.Name) && parent.Index == 0 && !ownKey:
		score = 1
	default:
		return 0
	}
	// A sample of a large parent lacks some values, so there its name must do.
	if !parent.Table.Whole && score >= 3 && parent.Unique || !slices.ContainsFunc(c.Seen, func(v table.Value) bool { return !parent.Saw(v) }) {
		if parent.Unique {
			score += 4
		}
		return score
	}
	return 0
}
