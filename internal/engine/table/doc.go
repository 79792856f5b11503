// Package table is the engine's model of data: typed values, rows of them, and
// the rules that say when two values are equal. It knows no file format.
//
//   - A [Value] is one cell. Its [Kind] is what a user would call it, such as a
//     number, and its [Form] is how it is held, such as a 32-bit float.
//   - A [Table] has a [Schema] and can be read any number of times, a [Batch] of
//     rows at a time. A [Source] opens one.
//   - A [Row] stays encoded until its cells are needed, because two rows with the
//     same bytes are equal. The table's [Codec] cuts a row into cells.
//   - A [Rule] compares the values of one column of two tables.
//
// To make a table from values, call [Collect].
package table
