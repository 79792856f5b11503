// Package rules holds the leaf rules that both implementations share: how a
// token is read, what a finish scores, and the formulas of a single race.
//
// A parity check cannot see a mistake here, because both sides would make it.
// The Python program's answers in package golden pin these rules instead.
//
// Every product that feeds a sum is written float64(a*b), which stops the
// compiler from fusing the two into one rounding.
package rules
