package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// shownRule returns an accept rule without the values that it gives for masked
// columns. They become the rule's number and not a label, because shards add up
// their counts by the rule's text.
func (c *comparison) shownRule(text string) string {
	shown := text
	rule, _ := condition.ParseRule(text) // bindRules has checked it
	for i, test := range rule.Where {
		h := heading{name: test.Column, alias: test.Column}
		for old, name := range c.options.Rename {
			h.alias = cmp.Or(map[string]string{old: name, name: old}[h.name], h.alias)
		}
		if test.Values != nil && c.layout.mask.names(h, "") {
			number := slices.Index(sortedKeys(c.options.Accept), text) + 1
			rule.Where[i].Values = []condition.Constant{condition.ConstantOf(table.Text(fmt.Sprint("masked-", number)))}
			shown = rule.String()
		}
	}
	return shown
}

// shownFlags is [Options.Flags] with the rules as they may be shown.
func (c *comparison) shownFlags() []string {
	shown := *c.options
	shown.Accept = map[string]string{}
	for text := range c.options.Accept {
		shown.Accept[c.shownRule(text)] = ""
	}
	return shown.Flags()
}
