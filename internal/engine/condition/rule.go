package condition

import (
	"math/big"
	"strconv"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// Rule says which differences are meant:
//
//	(COLUMN | missing rows | extra rows) [where CONDITION] [up to N rows | up to P%]
type Rule struct {
	// Kind is [report.Changed] for the cells of Column, [report.Missing] or [report.Extra].
	Kind   report.Kind
	Column string
	Where  Condition
	// Limit is nil if the rule accepts any number of rows.
	Limit *Limit
}

// Limit is a number of rows, or a share of all the rows.
type Limit struct {
	Rows int
	// Percent is a decimal number, or "" for a number of rows.
	Percent string
}

// Allows reports whether so many of a table's rows are within the limit.
func (l *Limit) Allows(rows, of int) bool {
	switch {
	case l == nil:
		return true
	case l.Percent == "":
		return rows <= l.Rows
	}
	share, _ := new(big.Rat).SetString(l.Percent) // exact, so that 7 of 1,000 is within 0.7%
	return big.NewRat(100*int64(rows), 1).Cmp(share.Mul(share, big.NewRat(int64(of), 1))) <= 0
}

func (r Rule) String() string {
	text := string(r.Kind) + " rows"
	if r.Kind == report.Changed {
		text = QuoteName(r.Column)
	}
	if r.Where != nil {
		text += " where " + r.Where.String()
	}
	switch {
	case r.Limit == nil:
		return text
	case r.Limit.Percent != "":
		return text + " up to " + r.Limit.Percent + "%"
	case r.Limit.Rows == 1:
		return text + " up to 1 row"
	}
	return text + " up to " + strconv.Itoa(r.Limit.Rows) + " rows"
}

// Columns returns the columns that the rule names.
func (r Rule) Columns() (names []string) {
	if r.Kind == report.Changed {
		names = append(names, r.Column)
	}
	for _, test := range r.Where {
		names = append(names, test.Column)
	}
	return names
}
