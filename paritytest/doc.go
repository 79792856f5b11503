// Package paritytest compares tables in Go tests, as the command parity does in a
// shell. A failure says which rows and columns differ, and why.
//
//	paritytest.Equal(t, want, got, paritytest.Key("ID"), paritytest.Tolerance("Total", 1e-9))
//	paritytest.Golden(t, "totals", got)
//	paritytest.Cases(t, "parity.toml", "testdata")
//	paritytest.Rewrite(t, oldTotals, newTotals, sample)
//
// Without options, two tables are equal if they have the same columns and the same
// rows, both in the same order. Each [Option] forgives one kind of difference.
// Anything that cannot be checked fails the test: a file that cannot be read, an
// option that names no column, or two tables without a row.
//
// # Tables
//
// A table is a [File], or a slice of structs or of pointers to structs. The two
// sides need not have the same type.
//
// Every field is a column, exported or not. The fields of an embedded struct are
// columns too. A tag gives a column another name, or leaves it out:
//
//	type Order struct {
//		ID    int          `parity:"order_id"`
//		cache func() Price `parity:"-"`
//	}
//
// Other tags, such as json, mean nothing here.
//
// # Values
//
// A value equals only one of its own kind, so "1" is not 1, and nil is not "".
//
//   - Numbers are compared by exact value, whatever their types: int32(3) equals
//     3.0, and float32(0.1) differs from 0.1. NaN equals NaN, and 0 equals -0. The
//     types of math/big, json.Number and shopspring's Decimal are numbers too.
//   - A time.Time is an instant. Its zone and its monotonic clock are not compared.
//   - A nil pointer, slice, map or interface is null, and so is a sql.Null of any
//     type that is not Valid. A nil slice or map differs from an empty one.
//   - Slices and arrays are compared in order, structs by field name and maps by
//     key. A pointer stands for what it points to.
//   - A type with MarshalText is that text, if UnmarshalText restores the value
//     from it. Otherwise, as for a type whose text hides a secret, its fields are
//     compared. Equal methods are not used.
//   - Inside an interface the name of a type counts, so Cat{} differs from Dog{}.
//   - A func or channel that is not nil fails the test, as does a cycle of pointers.
//
// An option names a part of a nested column with dots, as in "Items.Price".
package paritytest
