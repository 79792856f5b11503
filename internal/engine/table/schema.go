package table

import (
	"regexp"
	"slices"
)

// The limits on a table. They bound memory, whatever its size.
const (
	MaxRowBytes = 16 << 20
	MaxColumns  = 1 << 16
	MaxRows     = 1<<31 - 1
)

// Schema describes a table.
type Schema struct {
	Columns []Column
	// Key is the table's primary key, if it declares one.
	Key []string
	// Unordered means that the rows have no order, as in a database table.
	Unordered bool
	// Sparse means that a column that is null in every row may be left out, as
	// a member is from JSON objects.
	Sparse bool
	// Document means that the only cell is a whole JSON document, whose column's
	// name is made up. It equals no table that has a column of that name.
	Document bool
	// Title holds the lines above the header, such as a sheet's title. It is
	// compared only with another title.
	Title string
	// Derived means that the rows follow from other tables, as a view's do. Writing
	// such a table ignores its rows.
	Derived bool
	// Definition is whatever else the format needs to write the table again,
	// such as its CREATE TABLE statement. It is text that a person can read, and
	// is never compared.
	Definition string
}

// Column describes a column.
type Column struct {
	Name string
	// Type names the column's type in words that all formats share, so that a
	// change of type can be noticed:
	//
	//	boolean, int8 … int128, uint8 … uint128, float16 … float64, decimal(10,2),
	//	text, bytes, uuid, json, date, time(us), timetz(us), timestamp(us),
	//	timestamptz(us), duration(ms), interval,
	//	list<T>, struct<a: T, b: T>, map<K, V>
	//
	// A type may be followed by what its values leave unsaid: see [Column.Meaning].
	// A type outside this list has its source's name for it. [Collect] fills in
	// an empty Type from the values.
	Type string
	// Forms holds every form that the values have, also inside nested values.
	// [Collect] fills it in.
	Forms Forms
	// Parts lists the members inside nested values, at any depth, with dots and
	// without indexes: "price", "size.width". [Collect] fills it in.
	Parts []string
	// Lacks holds the kinds that the format does not have, and so spells in those
	// that it has: a date as text, a boolean as 0 or 1, null as an empty text, a
	// map as a struct.
	Lacks Kinds
	// Padded means that the source fills each text up with spaces that mean nothing, as
	// SQL's char(n) does. The values are without them, and a CSV cell may have them.
	Padded bool
	// Unordered means that the column has no place among the others, as a
	// member of JSON objects or the name of a partition's folder.
	Unordered bool
}

// Untyped reports whether the column spells all its values as text, as one of CSV
// does. It may have a null of its own. Its Type stays empty.
func (c *Column) Untyped() bool { return c.Lacks&Spellable == Spellable }

var meaning = regexp.MustCompile(` as (period|interval|tensor)\([^)]*\)`)

// Meaning returns the parts of the Type that change what the values stand for, as in
// "list<int8> as tensor([2 3])". Two columns that have different ones are never equal.
func (c *Column) Meaning() []string { return meaning.FindAllString(c.Type, -1) }

// Names returns the names of the columns.
func (s *Schema) Names() []string {
	names := make([]string, len(s.Columns))
	for i := range s.Columns {
		names[i] = s.Columns[i].Name
	}
	return names
}

// Index returns the position of the first column of that name, or -1.
func (s *Schema) Index(name string) int {
	return slices.IndexFunc(s.Columns, func(c Column) bool { return c.Name == name })
}

// AddTitle takes the title of one more part of the table. A title that all parts
// have is kept once.
func (s *Schema) AddTitle(title string) {
	if s.Title != title {
		s.Title += title
	}
}

// Clone returns a copy whose columns can be changed.
func (s *Schema) Clone() *Schema {
	clone := *s
	clone.Columns = slices.Clone(s.Columns)
	for i := range clone.Columns {
		clone.Columns[i].Parts = slices.Clip(clone.Columns[i].Parts)
	}
	return &clone
}
