package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// column is a column that is compared.
type column struct {
	name, alias string // the reference's and the candidate's
	lacks       [2]table.Kinds
	repeatsName bool
	// index is its position on each side, or -1 where a sparse table lacks it.
	index [2]int
	isKey bool
	rule  *table.Rule
	// untyped says on which sides its cells are texts that spell their values.
	untyped [2]bool
	// plain is true if a cell of text without quotes is its own key for hashing.
	plain bool
	// encodedKey is the same for a cell with a type that is not null.
	encodedKey bool
	// masked is true if the column or a part of it is masked. heading is the reference's.
	masked  bool
	heading heading
}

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
	// inferred names the key's columns, if it was inferred.
	inferred []string
	// longKey holds the columns that pair the rows best, if they make no key.
	longKey []*column
	rules   []acceptRule
	// beyond is the rule for cells that a long row has beyond the header.
	beyond *table.Rule
	mask   mask
	// masked points to the masked ones of columns and of ignored.
	masked []*column

	width  [2]int
	codecs [2]table.Codec
	// isText says which sides are texts without types, and written that both are.
	isText  [2]bool
	written bool
	// aligned is true if two rows with the same bytes have the same cells.
	aligned bool
	values  bool
	// unordered is true if a side's rows have no order, and anyOrder if that or an
	// option makes the order no difference.
	unordered, anyOrder bool

	// lone lists the columns that are not ignored and that the other side lacks.
	lone [2][]string
	// Counts of columns, for what the options forgive.
	loneIgnored, renamed, displaced int
	// retyped holds each side's name and type of the columns whose types differ, and
	// unlike those whose types make them different whatever their values are.
	retyped, unlike [2][]string

	notes, unmatched []string
}

// heading is a column of one side, or a part of one. alias is its name on the
// other side.
type heading struct {
	*table.Column
	name, alias     string
	ignored, isPart bool
}

func newLayout(tables [2]*input, options *Options) (*layout, error) {
	l := &layout{values: options.Values}
	var schemas [2]*table.Schema
	for of, t := range tables {
		schemas[of], l.codecs[of], l.isText[of] = t.Schema(), t.Codec(), t.written != nil
		l.width[of], l.unordered = len(schemas[of].Columns), l.unordered || schemas[of].Unordered
	}
	l.written, l.anyOrder = l.isText[reference] && l.isText[candidate], l.unordered || options.IgnoreRowOrder
	headings := headingsOf(schemas, options)
	rules := ruleMaker{options: options, isText: l.isText}
	rules.learn(headings, options)
	l.mask = mask{texts: options.Mask, patterns: rules.patterns}
	if l.width != [2]int{} { // empty files say nothing about names
		l.unmatched = rules.unmatched(options)
	}
	for _, of := range bothSides {
		for i := range headings[of] {
			headings[of][i].ignored = rules.ignores(options, headings[of][i])
		}
	}
	if all := slices.Concat(headings[:]...); len(all) > 0 && !slices.ContainsFunc(all, func(h heading) bool { return !h.ignored }) {
		return nil, fmt.Errorf("%s: every column is ignored, so there is nothing to compare", tables[reference].name)
	}
	if schemas[reference].Document != schemas[candidate].Document {
		for of, schema := range schemas {
			l.unlike[of] = []string{map[bool]string{true: "one JSON value", false: "a table"}[schema.Document]}
		}
	}
	key := l.chooseKey(headings, schemas, &rules)
	for _, pair := range l.pairColumns(headings, schemas) {
		l.add(pair, key, &rules)
	}
	names := map[string]int{}
	for _, h := range headings[reference] {
		names[h.name]++
	}
	for i := range l.columns {
		l.columns[i].repeatsName = names[l.columns[i].name] > 1
		l.classify(&l.columns[i])
	}
	if l.mask.isOn() {
		l.findMasked(headings)
	}
	l.beyond = rules.forCellsBeyond()
	l.notes = append(l.notes, rules.uselessOptions()...)
	return l, l.bindRules(headings, options)
}

func headingsOf(schemas [2]*table.Schema, options *Options) (headings [2][]heading) {
	aliases := [2]map[string]string{options.Rename, {}}
	for old, name := range options.Rename {
		aliases[candidate][name] = old
	}
	for of, schema := range schemas {
		headings[of] = make([]heading, len(schema.Columns))
		for i := range schema.Columns {
			name := schema.Columns[i].Name
			if options.NoHeader {
				name = strconv.Itoa(i + 1)
			} else if options.Values {
				name = strings.Trim(name, " \t")
			}
			alias, renamed := aliases[of][name]
			if !renamed {
				alias = name
			}
			headings[of][i] = heading{Column: &schema.Columns[i], name: name, alias: alias}
		}
	}
	return headings
}

func (h heading) isIn(names []string) bool {
	return slices.Contains(names, h.name) || slices.Contains(names, h.alias)
}

// chooseKey returns the given key. If the tables have none of its columns, it
// returns the default key, or else a primary key that fits.
func (l *layout) chooseKey(headings [2][]heading, schemas [2]*table.Schema, rules *ruleMaker) []string {
	given := rules.options.Key
	if slices.ContainsFunc(given, func(name string) bool { return !slices.Contains(l.unmatched, name) }) {
		l.keyGiven = true
		for of := range headings {
			for i, h := range headings[of] {
				headings[of][i].ignored = h.ignored && !h.isIn(given) // an exact name beats a pattern of ignored columns
			}
		}
		return given
	}
	if key := rules.options.DefaultKey; slices.ContainsFunc(headings[reference], func(h heading) bool { return h.isIn(key) && !h.ignored }) {
		return key
	}
	// A primary key must not take a tolerance away.
	exact := func(h heading) bool { return !rules.hasTolerance(h) }
	for _, schema := range schemas {
		if len(schema.Key) > 0 && hasAll(headings[reference], schema.Key, exact) && hasAll(headings[candidate], schema.Key, exact) {
			return schema.Key
		}
	}
	return nil
}

// hasAll reports whether each name is that of a column that is compared, and fit.
func hasAll(headings []heading, names []string, fit func(heading) bool) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		return !slices.ContainsFunc(headings, func(h heading) bool { return h.isIn([]string{name}) && !h.ignored && fit(h) })
	})
}

// columnPair is a column of each side, with their positions.
type columnPair struct {
	headings [2]heading
	index    [2]int
}

// pairColumns pairs columns by name, and repeated names in order. A column that
// a sparse table lacks is paired with one of nulls, unless it repeats a name: an
// object has only one member of each, null or not.
func (l *layout) pairColumns(headings [2][]heading, schemas [2]*table.Schema) (pairs []columnPair) {
	taken := [2]map[string]bool{{}, {}}
	lone := func(of side, i int) {
		h := headings[of][i]
		l.aligned = false
		switch {
		case h.ignored:
			l.loneIgnored++
		case schemas[1-of].Sparse && (schemas[of].Sparse || !taken[of][h.name]):
			taken[of][h.name] = true
			nulls := heading{Column: &table.Column{Lacks: table.NotInJSON, Unordered: true}, name: h.alias, alias: h.name}
			pair := columnPair{[2]heading{nulls, nulls}, [2]int{-1, -1}}
			pair.headings[of], pair.index[of] = h, i
			pairs = append(pairs, pair)
		default:
			l.lone[of] = append(l.lone[of], h.name)
		}
	}
	unpaired := make(map[string][]int, len(headings[candidate]))
	for j, h := range headings[candidate] {
		unpaired[h.name] = append(unpaired[h.name], j)
	}
	l.aligned = l.width[reference] == l.width[candidate] && l.codecs[reference] == l.codecs[candidate]
	paired := make([]bool, len(headings[candidate]))
	var order []int // the candidate's positions of the columns that have a place
	for i, h := range headings[reference] {
		if len(unpaired[h.alias]) == 0 {
			lone(reference, i)
			continue
		}
		j := unpaired[h.alias][0]
		unpaired[h.alias], paired[j], l.aligned = unpaired[h.alias][1:], true, l.aligned && i == j
		taken[reference][h.name], taken[candidate][h.alias] = true, true
		pairs = append(pairs, columnPair{[2]heading{h, headings[candidate][j]}, [2]int{i, j}})
		if h.name != h.alias {
			l.renamed++
		}
		if !h.ignored && !h.Unordered && !headings[candidate][j].Unordered {
			order = append(order, j)
		}
	}
	for j := range headings[candidate] {
		if !paired[j] {
			lone(candidate, j)
		}
	}
	for i, j := range slices.Sorted(slices.Values(order)) {
		if order[i] != j {
			l.displaced++
		}
	}
	return pairs
}

// add adds a pair of columns to those that are compared, or to those ignored.
func (l *layout) add(pair columnPair, key []string, rules *ruleMaker) {
	h := pair.headings[reference]
	added := column{name: h.name, alias: h.alias, index: pair.index, isKey: h.isIn(key), heading: h}
	added.masked = l.mask.touches(h) || l.mask.touches(pair.headings[candidate])
	added.untyped = [2]bool{h.Untyped(), pair.headings[candidate].Untyped()}
	added.lacks = [2]table.Kinds{h.Lacks, pair.headings[candidate].Lacks}
	if (h.ignored || added.isKey) && hasOwnTolerance(rules.options, h) {
		why := map[bool]string{true: "ignored", false: "in the key"}[h.ignored]
		l.notes = append(l.notes, fmt.Sprintf("The tolerance of %q was not used, because that column is %s.", clip(h.name), why))
	}
	if h.ignored {
		l.ignored = append(l.ignored, added)
		return
	}
	added.rule = rules.forColumn(pair.headings, added.isKey)
	added.plain, added.encodedKey = added.rule.KeyIsText(), l.isText == [2]bool{} && added.rule.KeyIsEncoding()
	l.columns = append(l.columns, added)
	var types [2]string
	for of, h := range pair.headings {
		types[of] = h.Type
		if added.untyped[of] && rules.options.StrictTypes {
			types[of] = table.KindText.String()
		}
	}
	if types[reference] != types[candidate] && !slices.Contains(types[:], "") { // a column of nulls fits any type
		list := &l.retyped
		if a, b := h.Meaning(), pair.headings[candidate].Meaning(); a != nil && b != nil && !slices.Equal(a, b) {
			list = &l.unlike
		}
		for of, h := range pair.headings {
			list[of] = append(list[of], h.name+" "+types[of])
		}
	}
}

// classify lists a column as key, and as tolerant or exact.
func (l *layout) classify(column *column) {
	if column.isKey {
		l.key = append(l.key, column)
	}
	if column.rule.Tolerant() {
		l.tolerant = append(l.tolerant, column)
	} else {
		l.exact = append(l.exact, column)
	}
}

func (l *layout) noteColumns(options *Options) {
	for of, role := range [2]string{"reference", "candidate"} {
		if l.lone[of] != nil && l.width[1-of] > 0 {
			names := slices.Clone(l.lone[of])
			for i, name := range names {
				if strings.TrimSpace(name) == "" {
					names[i] = "(a column without a name)"
				}
			}
			l.notes = append(l.notes, fmt.Sprintf("Columns that only the %s has were not compared: %s.", role, clip(strings.Join(names, ", "))))
		}
	}
	if l.retyped[reference] != nil && !options.StrictTypes {
		l.notes = append(l.notes, fmt.Sprintf("Types changed, which is a difference only with --strict-types: %s became %s.",
			clip(strings.Join(l.retyped[reference], ", ")), clip(strings.Join(l.retyped[candidate], ", "))))
	}
}

// columnAt returns a compared column or, past those, a cell beyond the header.
func (l *layout) columnAt(i int) *column {
	if i < len(l.columns) {
		return &l.columns[i]
	}
	return l.columnBeyond(i - len(l.columns))
}

// columnBeyond is apart so that the compiler inlines columnAt.
//
//go:noinline
func (l *layout) columnBeyond(beyond int) *column {
	return &column{index: [2]int{l.width[reference] + beyond, l.width[candidate] + beyond}, rule: l.beyond, masked: l.mask.isOn()}
}

// nameAt names the column that columnAt returns.
func (l *layout) nameAt(i int) string {
	if i < len(l.columns) {
		return l.columns[i].name
	}
	return fmt.Sprintf("(cell %d)", l.width[reference]+i-len(l.columns)+1)
}
