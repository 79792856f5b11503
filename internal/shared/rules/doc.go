// Package rules holds the small rules that both implementations share: how a
// cell is read, what a finish scores, and the formulas of a single race.
//
// A parity check cannot see a mistake here, because both sides would make it.
// Package golden tests these rules against the Python program's answers instead.
//
// Every product that feeds a sum is written float64(a*b), which stops the
// compiler from fusing the two into one rounding.
package rules
