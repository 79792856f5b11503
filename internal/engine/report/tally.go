package report

import (
	"cmp"
	"slices"
)

// Tally holds the counts for a table or a group. A differing row is counted
// once: one that both changed and moved counts only as changed.
type Tally struct {
	Rows int `json:"rows"`
	// Cells leaves out the columns that are ignored or that one side lacks.
	Cells     int `json:"cells"`
	Changed   int `json:"changed"`
	Missing   int `json:"missing"`
	Extra     int `json:"extra"`
	Reordered int `json:"reordered"`
	// OtherOrder is true if rows moved, whether or not they also changed, and nothing
	// forgives that.
	OtherOrder bool    `json:"other_order,omitempty"`
	Columns    Columns `json:"columns,omitempty"`
	Tolerated  Columns `json:"tolerated,omitempty"`
	// Options are those in force, spelled as flags.
	Options  []string   `json:"options,omitempty"`
	Forgiven []Forgiven `json:"forgiven,omitempty"`
	// RepeatedKeys counts the rows that repeat an earlier row's key, and
	// EmptyKeys those whose key cells are all empty. Both are counted only if the
	// options name key columns.
	RepeatedKeys KeyCount `json:"repeated_keys,omitzero"`
	EmptyKeys    KeyCount `json:"empty_keys,omitzero"`
	// ByValue is true if a side has types, so that values were compared and not bytes.
	ByValue bool `json:"by_value,omitempty"`
	// Accepted counts the tables in which a side confirmed other bytes than its own
	// as also right.
	Accepted int `json:"accepted,omitempty"`
	// Acceptances lists the rules of --accept that apply to the table.
	Acceptances Acceptances `json:"accept_rules,omitempty"`
	// Notes are sentences on what was not compared, and why.
	Notes []string `json:"notes,omitempty"`
}

// KeyCount counts rows on each side.
type KeyCount struct {
	Reference int `json:"reference"`
	Candidate int `json:"candidate"`
	// Example is the key of one such row.
	Example string `json:"example,omitempty"`
}

func (k *KeyCount) add(other KeyCount) {
	*k = KeyCount{k.Reference + other.Reference, k.Candidate + other.Candidate, cmp.Or(k.Example, other.Example)}
}

// Differing returns the number of rows that differ in any way.
func (t *Tally) Differing() int { return t.Changed + t.Missing + t.Extra + t.Reordered }

// add adds the tally of the named table.
func (t *Tally) add(table string, other *Tally) {
	t.Rows += other.Rows
	t.Cells += other.Cells
	t.Changed += other.Changed
	t.Missing += other.Missing
	t.Extra += other.Extra
	t.Reordered += other.Reordered
	t.OtherOrder = t.OtherOrder || other.OtherOrder
	t.Columns.Add(other.Columns.of(table)...)
	t.Tolerated.Add(other.Tolerated...)
	t.Options = union(t.Options, other.Options)
	t.Accepted += other.Accepted
	t.ByValue = t.ByValue || other.ByValue
	t.Notes = union(t.Notes, other.Notes)
	for _, forgiven := range other.Forgiven {
		t.Forgive(forgiven)
	}
	t.Acceptances.Add(other.Acceptances...)
	t.RepeatedKeys.add(other.RepeatedKeys)
	t.EmptyKeys.add(other.EmptyKeys)
}

func union(known, more []string) []string {
	for _, text := range more {
		if !slices.Contains(known, text) {
			known = append(known, text)
		}
	}
	return known
}

// Column counts the differing cells of a column.
type Column struct {
	Name  string `json:"name"`
	Cells int    `json:"cells"`
	// LastBits counts those of the cells that are at most [LastBitsULPs] apart.
	LastBits int `json:"last_bits,omitempty"`
	// Largest is nil if no such cell holds a number on both sides.
	Largest *Distance `json:"largest,omitempty"`
	// LargestRows holds up to [LargestRowsKept] rows, the largest difference first.
	LargestRows []LargeDifference `json:"largest_rows,omitempty"`
}

// LargestRowsKept is how many of a column's largest differences are listed.
const LargestRowsKept = 5

// Distance is how far apart two numbers are.
type Distance struct {
	Absolute float64 `json:"absolute"`
	// ULPs is in units of the last place of a float64.
	ULPs uint64 `json:"ulps"`
}

// LargeDifference is a row in which a column's numbers are far apart.
type LargeDifference struct {
	// Table is given only in a group's tally.
	Table     string  `json:"table,omitempty"`
	Key       string  `json:"key"`
	Reference string  `json:"reference"`
	Candidate string  `json:"candidate"`
	Absolute  float64 `json:"absolute"`
}

// Columns holds columns in the order in which each first differed.
type Columns []Column

// Add merges each column with the one of its name.
func (c *Columns) Add(columns ...Column) {
	if len(columns) == 0 {
		return
	}
	byName := make(map[string]int, len(*c))
	for i, column := range *c {
		byName[column.Name] = i
	}
	for _, column := range columns {
		if i, known := byName[column.Name]; known {
			(*c)[i].add(column)
		} else {
			byName[column.Name] = len(*c)
			*c = append(*c, column)
		}
	}
}

// add merges other into c. It allocates a new Largest and LargestRows instead
// of modifying them, because a table's tally may share them.
func (c *Column) add(other Column) {
	c.Cells += other.Cells
	c.LastBits += other.LastBits
	if c.Largest != nil && other.Largest != nil {
		c.Largest = &Distance{max(c.Largest.Absolute, other.Largest.Absolute), max(c.Largest.ULPs, other.Largest.ULPs)}
	}
	c.Largest = cmp.Or(c.Largest, other.Largest)
	rows := slices.Concat(c.LargestRows, other.LargestRows)
	slices.SortStableFunc(rows, func(a, b LargeDifference) int { return cmp.Compare(b.Absolute, a.Absolute) })
	c.LargestRows = rows[:min(len(rows), LargestRowsKept)]
}

// of returns a copy of c, with table filled in on each of the LargestRows that
// names none.
func (c Columns) of(table string) Columns {
	named := slices.Clone(c)
	for i := range named {
		rows := slices.Clone(named[i].LargestRows)
		for j := range rows {
			rows[j].Table = cmp.Or(rows[j].Table, table)
		}
		named[i].LargestRows = rows
	}
	return named
}
