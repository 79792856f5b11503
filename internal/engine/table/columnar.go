package table

import "context"

// Columnar is a [Table] that is stored by column, and so reads some cells faster
// than all. Its views have all its columns, with null in place of the cells that
// they leave out. A view is valid while the table is open, and is not closed.
type Columnar interface {
	Table
	// Rows returns the number of rows.
	Rows() int
	// Ascends reports whether a column is known to hold integers, each above the one before.
	Ascends(ctx context.Context, column int) bool
	// Narrow returns a view that has only these columns' cells.
	Narrow(columns []int) Table
	// Pick returns a view that has only these rows, which are in order. They keep their Index.
	Pick(rows []int32) Table
	// Unshared returns a view of this table and one of the other. Both leave out cells
	// that the two are known to have in the same row and column, unless that column
	// is kept. They may know that from a hash, as sure as the digests below.
	Unshared(ctx context.Context, other Table, kept []int) (Unshared, error)
	// Digested is Narrow for this table and the other, with [Batch.Digests] that cover whole
	// rows. Two rows that differ in any cell have the same digest with a chance of about
	// one in 2⁶⁴, which is drawn anew in each run. ok is false if the other table cannot do that.
	Digested(other Table, columns []int) (own, others Table, ok bool)
}

// Unshared is two tables without the cells that they have in common.
type Unshared struct {
	Own, Others Table
	// Verify, unless it is nil, decodes the cells that were left out unread. Both tables
	// may have the same damage there, so it must succeed before they are called equal.
	Verify func(context.Context) error
}

// Narrow returns a table that has at least these columns' cells of t. It is not closed.
func Narrow(t Table, columns []int) Table {
	if columnar, ok := t.(Columnar); ok {
		return columnar.Narrow(columns)
	}
	return t
}
