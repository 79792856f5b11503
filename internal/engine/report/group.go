package report

import "slices"

// Group is one table of one variant over all days, or a folder's files.
type Group struct {
	Name    string    `json:"name"`
	Variant Variant   `json:"formulas,omitempty"`
	Stage   TableName `json:"stage,omitempty"`
	Verdict Verdict   `json:"verdict"`
	Tally
	Tables []Table `json:"tables"`
}

// Add appends a table, and adds it to the group's verdict and tally.
func (g *Group) Add(table Table) {
	if len(g.Tables) == 0 {
		g.Verdict = table.Verdict
	}
	g.Verdict = g.Verdict.And(table.Verdict)
	g.Tables = append(g.Tables, table)
	g.Rows += table.Rows
	g.Cells += table.Cells
	g.Changed += table.Changed
	g.Missing += table.Missing
	g.Extra += table.Extra
	g.Reordered += table.Reordered
	for _, column := range table.Columns {
		g.Columns.Add(column)
	}
	for _, column := range table.Tolerated {
		g.Tolerated.Add(column)
	}
}

// Count returns how many of the group's tables have the verdict.
func (g *Group) Count(verdict Verdict) int {
	n := 0
	for i := range g.Tables {
		if g.Tables[i].Verdict == verdict {
			n++
		}
	}
	return n
}

// FirstDifferent returns the first table that differs, or nil.
func (g *Group) FirstDifferent() *Table {
	for i := range g.Tables {
		if g.Tables[i].Verdict == Different {
			return &g.Tables[i]
		}
	}
	return nil
}

// Tally counts a table or a group. A row that differs is counted once, so one
// that both changed and moved is only changed.
type Tally struct {
	Rows      int     `json:"rows"`
	Cells     int     `json:"cells"`
	Changed   int     `json:"changed"`
	Missing   int     `json:"missing"`
	Extra     int     `json:"extra"`
	Reordered int     `json:"reordered"`
	Columns   Columns `json:"columns,omitempty"`
	Tolerated Columns `json:"tolerated,omitempty"`
}

// Differing returns the number of rows that differ in any way.
func (t *Tally) Differing() int { return t.Changed + t.Missing + t.Extra + t.Reordered }

// Column counts the differing cells of a column.
type Column struct {
	Name  string `json:"name"`
	Cells int    `json:"cells"`
	// Largest is nil if no such cell holds a number on both sides.
	Largest *Distance `json:"largest,omitempty"`
}

// Distance is how far apart two numbers are.
type Distance struct {
	Absolute float64 `json:"absolute"`
	// ULPs is in units of the last place of a float64.
	ULPs uint64 `json:"ulps"`
}

// Columns holds columns in the order in which each first differed.
type Columns []Column

// Add merges a column with the one of its name.
func (c *Columns) Add(column Column) {
	i := slices.IndexFunc(*c, func(known Column) bool { return known.Name == column.Name })
	if i < 0 {
		*c = append(*c, column)
		return
	}
	known := &(*c)[i]
	known.Cells += column.Cells
	switch {
	case column.Largest == nil:
	case known.Largest == nil:
		known.Largest = column.Largest
	default:
		known.Largest = &Distance{
			Absolute: max(known.Largest.Absolute, column.Largest.Absolute),
			ULPs:     max(known.Largest.ULPs, column.Largest.ULPs),
		}
	}
}
