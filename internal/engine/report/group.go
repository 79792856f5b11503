package report

// Group is one table of one variant over all days, or a folder's files.
type Group struct {
	Name      string    `json:"name"`
	Variant   Variant   `json:"formulas,omitempty"`
	TableName TableName `json:"stage,omitempty"`
	Verdict   Verdict   `json:"verdict"`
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
	g.add(table.Name, &table.Tally)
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
