package compare

import (
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// remedy returns [Evidence.Remedy]. It also looks at the differences that a row's changed cells hide.
func (c *comparison) remedy(result *report.Table, found *findings) (*Options, error) {
	l := c.layout
	needs := &Options{
		IgnoreRowOrder: found.anyMoved && !l.anyOrder,
		Values:         !l.values && (found.requoted || found.unexplained.line > 0),
	}
	// --values trims names, so that the other flags would no longer name them.
	possible := !found.anyRagged && len(l.columns) > 0 && l.mask.headless == [2]bool{} &&
		!slices.ContainsFunc(l.columns, func(c column) bool { return hasOuterSpace(c.name) })
	for _, form := range result.Form {
		switch form.Kind {
		case report.Encoding, report.Separator, report.LineEnds, report.FinalNewline, report.BlankLines, report.Quoting:
			needs.Values = !l.values
		case report.Header:
			// The header hides how its names are quoted.
			needs.Values = needs.Values || !l.values && l.written && strings.Count(form.Reference, `"`) != strings.Count(form.Candidate, `"`)
			possible = possible && !c.options.NoHeader
		default:
			possible = possible && form == found.unexplained.Form
		}
	}
	lone := slices.Concat(l.lone[:]...)
	if !possible || slices.ContainsFunc(lone, func(name string) bool { return hasOuterSpace(name) || slices.Contains(c.options.Key, name) }) {
		return nil, nil
	}
	renamed, err := c.tryRenaming(result)
	if renamed != nil {
		l, needs.Rename = renamed.layout, renamed.options.Rename
	} else {
		needs.IgnoreColumns = distinct(lone)
	}
	needs.IgnoreColumnOrder = l.displaced > 0 && !c.options.IgnoreColumnOrder
	return needs, err
}

func hasOuterSpace(name string) bool { return strings.Trim(name, " \t") != name }

// tryRenaming compares the tables again, as if the columns that only one side has
// had been renamed in their order. It returns that comparison if it finds no further
// difference, and otherwise nil.
func (c *comparison) tryRenaming(result *report.Table) (*comparison, error) {
	olds, news := c.layout.lone[reference], c.layout.lone[candidate]
	if len(olds) == 0 || len(olds) != len(news) || len(c.options.Rename) > 0 || slices.Contains(slices.Concat(olds, news), "") {
		return nil, nil
	}
	trial := &comparison{ctx: c.ctx, options: c.options.Quiet(), sizes: c.sizes, tables: c.tables, workers: c.workers}
	trial.store.Limit, trial.options.Rename = c.sizes.memory, map[string]string{}
	defer trial.store.Close() //nolint:errcheck // nothing in it is needed any more
	for i, old := range olds {
		trial.options.Rename[old] = news[i]
	}
	var err error
	trial.layout, err = newLayout(c.tables, trial.options)
	if err != nil {
		return nil, err
	}
	found, err := trial.compareRows(false)
	if err != nil {
		return nil, err
	}
	again := found.table(trial.layout, 0)
	sameCells := slices.EqualFunc(again.Columns, result.Columns, func(a, b report.Column) bool { return a.Name == b.Name && a.Cells == b.Cells })
	if !sameCells || again.Differing() != result.Differing() || found.requoted || found.anyRagged || trial.layout.lone[reference] != nil {
		return nil, nil
	}
	return trial, nil
}
