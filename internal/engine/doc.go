// Package engine compares two versions of a batch job. It knows nothing about
// what the job computes, and neither do the packages below it.
//
// Its terms:
//
//   - A [Pipeline] describes the job: its input files and its tables.
//   - A [Table] is one kind of output. It is compared a [Partition] at a time:
//     day by day, or whole.
//   - A variant is a configuration in which the job can run.
//   - A [Side] is one version of the job, seen as the tables that it gives: a
//     Go function, a command, or stored answers. The reference is the side that
//     is trusted, and the candidate is the side under test.
//
// [Check] is the only function that compares two sides. Every command that
// compares calls it. Its verdict follows the first of these rules that applies:
//
//  1. If any table differs, or only one side wrote it, it is "different".
//  2. If one side fails and the other does not, it is "different" too.
//  3. It is "unchecked" if both fail, if parity itself failed, if a stored
//     table is lacking, if there was no row to compare, or if the input changed.
//  4. Only otherwise is it "equal".
//
// To follow a check, read check.go, then comparison.go (one variant), files.go (one
// partition of a table) and verdict.go. side.go and output.go are what a side implements.
package engine
