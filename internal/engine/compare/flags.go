package compare

import (
	"strings"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/base/shellword"
)

// Flags spells the options in force as a user would type them.
func (o *Options) Flags() []string {
	var flags []string
	add := func(given bool, flag string, argument ...string) {
		if !given {
			return
		}
		for _, text := range argument {
			flag += " " + shellword.Quote(text)
		}
		flags = append(flags, "--"+flag)
	}
	add(len(o.Key) > 0, "key", asLine(o.Key))
	add(o.IgnoreRowOrder, "ignore-row-order")
	add(o.IgnoreColumnOrder, "ignore-column-order")
	add(len(o.IgnoreColumns) > 0, "ignore-columns", asLine(o.IgnoreColumns))
	add(len(o.IgnoreListOrder) > 0, "ignore-list-order", asLine(o.IgnoreListOrder))
	for _, old := range sortedKeys(o.Rename) {
		add(true, "rename", old+"="+o.Rename[old])
	}
	add(o.Values, "values")
	for _, text := range o.Null {
		add(true, "null", text)
	}
	for _, name := range sortedKeys(o.Tolerances) {
		add(true, "tolerance", name+"="+o.Tolerances[name].String())
	}
	for _, name := range sortedKeys(o.RelativeTolerances) {
		add(true, "relative-tolerance", name+"="+o.RelativeTolerances[name].String())
	}
	add(o.TimeZone.Location != nil, "time-zone", o.TimeZone.String())
	add(o.StrictTypes, "strict-types")
	add(len(o.Mask) > 0, "mask", asLine(o.Mask))
	for _, rule := range sortedKeys(o.Accept) {
		add(true, "accept", rule)
	}
	add(o.As != "", "as", o.As)
	add(o.NoHeader, "no-header")
	add(o.Separator != 0, "separator", string(rune(o.Separator)))
	add(o.Comment != "", "comment", o.Comment)
	return flags
}

// asLine spells names as a line of CSV. An empty name is in quotes, so that it shows.
func asLine(names []string) string {
	cells := make([]string, len(names))
	for i, name := range names {
		cells[i] = string(rawcsv.AppendCell(nil, []byte(name)))
		if name == "" {
			cells[i] = `""`
		}
	}
	return strings.Join(cells, ",")
}
