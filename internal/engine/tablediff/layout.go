package tablediff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/typed"
)

// column is a column that both sides have.
type column struct {
	name               string // the reference's
	index              [2]int
	isKey              bool
	kind               typed.Kind
	absolute, relative *Limit
}

func (c *column) tolerant() bool { return c.absolute != nil || c.relative != nil }

// layout says which cells of two rows correspond, and how they are compared.
type layout struct {
	// columns are those that are compared, in the reference's order.
	columns []column
	// ignored are the columns that both sides have and that are not compared.
	ignored []column
	// key, tolerant and exact point into columns. Each column is either tolerant
	// or exact.
	key, tolerant, exact []*column
	keyGiven             bool

	width     [2]int
	separator [2]byte
	// aligned is true if two rows with the same text have the same cells.
	aligned bool
	values  bool
	// nulls holds, for each kind of column, the values that count as empty.
	nulls map[typed.Kind][]string

	// lone lists the columns that are not ignored and that the other side lacks.
	lone [2][]string
	// Counts of columns, for what the options forgive.
	loneIgnored, renamed, displaced int

	notes, unmatched []string
}

// heading is a column of one side. alias is its name on the other side.
type heading struct {
	name, alias string
	ignored     bool
}

func newLayout(tables [2]*table, options *Options) (*layout, error) {
	l := &layout{values: options.Values || tables[reference].converted || tables[candidate].converted}
	headings := l.headings(tables, options)
	var matcher nameMatcher
	matcher.learn(headings, options)
	if len(headings[reference])+len(headings[candidate]) > 0 { // empty files say nothing about names
		l.unmatched = matcher.unmatched(options)
	}
	for of, t := range tables {
		l.width[of], l.separator[of] = len(t.columns), t.separator
		for i := range headings[of] {
			headings[of][i].ignored = matcher.ignores(options, headings[of][i])
		}
	}
	if all := slices.Concat(headings[:]...); len(all) > 0 && !slices.ContainsFunc(all, func(h heading) bool { return !h.ignored }) {
		return nil, fmt.Errorf("%s: every column is ignored, so there is nothing to compare", tables[reference].name)
	}
	key := l.chooseKey(headings, options)
	if err := refuseOpaque(tables, headings); err != nil {
		return nil, err
	}
	l.pairColumns(headings, key)
	absolute, relative := sortedKeys(options.Tolerances), sortedKeys(options.RelativeTolerances)
	for i := range l.columns {
		column := &l.columns[i]
		column.kind = kindOf(tables, column.index)
		h := headings[reference][column.index[reference]]
		column.absolute, column.relative = matcher.limit(options.Tolerances, absolute, h), matcher.limit(options.RelativeTolerances, relative, h)
		l.classify(column, hasOwnTolerance(options, h))
	}
	for _, column := range l.ignored {
		if hasOwnTolerance(options, headings[reference][column.index[reference]]) {
			l.notes = append(l.notes, fmt.Sprintf("The tolerance of %q was not used, because that column is ignored.", clip(column.name)))
		}
	}
	l.setNulls(options.Null)
	l.noteLone()
	return l, nil
}

func (l *layout) headings(tables [2]*table, options *Options) (headings [2][]heading) {
	aliases := [2]map[string]string{options.Rename, {}}
	for old, name := range options.Rename {
		aliases[candidate][name] = old
	}
	for of, t := range tables {
		headings[of] = make([]heading, len(t.columns))
		for i, name := range t.columns {
			if l.values {
				name = string(trim([]byte(name)))
			}
			alias, renamed := aliases[of][name]
			if !renamed {
				alias = name
			}
			headings[of][i] = heading{name: name, alias: alias}
		}
	}
	return headings
}

// refuseOpaque fails if a column that cannot be compared is not ignored.
func refuseOpaque(tables [2]*table, headings [2][]heading) error {
	for of, t := range tables {
		for i, kind := range t.kinds {
			if h := headings[of][i]; kind == typed.Opaque && !h.ignored {
				return fmt.Errorf("%s: column %q has nested values or others that cannot be compared: add it to --ignore-columns", t.name, clip(h.name))
			}
		}
	}
	return nil
}

// chooseKey returns the given key or, if the tables have none of its columns, the
// first known key that fits.
func (l *layout) chooseKey(headings [2][]heading, options *Options) []string {
	if slices.ContainsFunc(options.Key, func(name string) bool { return !slices.Contains(l.unmatched, name) }) {
		l.keyGiven = true
		for of := range headings {
			for i, h := range headings[of] {
				// An exact name beats a pattern of ignored columns.
				headings[of][i].ignored = h.ignored && !slices.Contains(options.Key, h.name) && !slices.Contains(options.Key, h.alias)
			}
		}
		return options.Key
	}
	lacks := func(name string) bool {
		return !slices.ContainsFunc(headings[reference], func(h heading) bool { return h.name == name && !h.ignored })
	}
	for _, key := range options.KnownKeys {
		if !slices.ContainsFunc(key, lacks) {
			return key
		}
	}
	return nil
}

// pairColumns pairs columns by name, and repeated names in order.
func (l *layout) pairColumns(headings [2][]heading, key []string) {
	unpaired := make(map[string][]int, len(headings[candidate]))
	for j, h := range headings[candidate] {
		unpaired[h.name] = append(unpaired[h.name], j)
	}
	l.aligned = l.width[reference] == l.width[candidate] && l.separator[reference] == l.separator[candidate]
	paired := make([]bool, len(headings[candidate]))
	for i, h := range headings[reference] {
		if len(unpaired[h.alias]) == 0 {
			l.addLone(reference, h)
			continue
		}
		j := unpaired[h.alias][0]
		unpaired[h.alias], paired[j] = unpaired[h.alias][1:], true
		both := column{name: h.name, index: [2]int{i, j}, isKey: slices.Contains(key, h.name) || slices.Contains(key, h.alias)}
		if l.aligned = l.aligned && i == j; h.name != h.alias {
			l.renamed++
		}
		if h.ignored {
			l.ignored = append(l.ignored, both)
		} else {
			l.columns = append(l.columns, both)
		}
	}
	for j, h := range headings[candidate] {
		if !paired[j] {
			l.addLone(candidate, h)
		}
	}
	order := make([]int, len(l.columns))
	for i := range l.columns {
		order[i] = l.columns[i].index[candidate]
	}
	for i, j := range slices.Sorted(slices.Values(order)) {
		if order[i] != j {
			l.displaced++
		}
	}
}

func (l *layout) addLone(of side, h heading) {
	if l.aligned = false; h.ignored {
		l.loneIgnored++
	} else {
		l.lone[of] = append(l.lone[of], h.name)
	}
}

// kindOf returns the type by which a column's cells are read.
func kindOf(tables [2]*table, index [2]int) typed.Kind {
	kind := typed.Text
	for of, t := range tables {
		if index[of] < len(t.kinds) {
			kind = kind.With(t.kinds[index[of]])
		}
	}
	return kind
}

// classify lists a column as key, tolerant or exact. named is true if a
// tolerance has its exact name.
func (l *layout) classify(column *column, named bool) {
	if column.isKey {
		if named {
			l.notes = append(l.notes, fmt.Sprintf("The tolerance of %q was not used, because that column is in the key.", clip(column.name)))
		}
		column.absolute, column.relative = nil, nil
		l.key = append(l.key, column)
	}
	if column.tolerant() {
		l.tolerant = append(l.tolerant, column)
	} else {
		l.exact = append(l.exact, column)
	}
}

func (l *layout) setNulls(texts []string) {
	if len(texts) == 0 {
		return
	}
	nulls := map[typed.Kind][]string{typed.Text: nil}
	for i := range l.columns {
		nulls[l.columns[i].kind] = nil
	}
	for kind := range nulls {
		for _, text := range texts {
			nulls[kind] = append(nulls[kind], string(l.normal(new([]byte), kind, []byte(text))))
		}
	}
	l.nulls = nulls
}

func (l *layout) noteLone() {
	for of, role := range [2]string{"reference", "candidate"} {
		if l.lone[of] != nil && l.width[1-of] > 0 {
			l.notes = append(l.notes, fmt.Sprintf("Columns that only the %s has were not compared: %s.", role, clip(strings.Join(l.lone[of], ", "))))
		}
	}
}

// columnAt returns a compared column or, past those, a cell beyond the header.
func (l *layout) columnAt(i int) *column {
	if i < len(l.columns) {
		return &l.columns[i]
	}
	beyond := i - len(l.columns)
	return &column{index: [2]int{l.width[reference] + beyond, l.width[candidate] + beyond}}
}

// nameAt names the column that columnAt returns.
func (l *layout) nameAt(i int) string {
	if i < len(l.columns) {
		return l.columns[i].name
	}
	return fmt.Sprintf("(cell %d)", l.width[reference]+i-len(l.columns)+1)
}
