// Package search looks for a small input on which two sides differ.
//
// Its terms:
//
//   - A trial checks both sides on one input.
//   - A symptom says how they differ: in which table, kind and column, or with
//     which failure of the candidate.
//   - To shrink is to cut and simplify an input for as long as it keeps its symptom.
//   - A case is a shrunk input with the reference's answers, in one file.
//
// There is one [Loop]: make an input, try it, and if the sides differ, shrink it and
// write the case. [Smoke] gives the loop variations of the real input, and [Fuzz]
// gives it made-up inputs. [Shrink] is the loop's second half alone.
//
// Below it, package input edits files, model describes their tables, and vary and
// generate are the two sources of inputs.
package search
