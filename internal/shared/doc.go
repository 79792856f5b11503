// Package shared groups the code that legacy and optimized both use: how cells
// and files are read, the formulas of a single race, the predictors, and how
// results are written.
//
// A parity check cannot find a mistake here, because both sides would make it.
// So add as little as possible, and test it against answers from outside, as
// package golden does. These packages import only boatrace and internal/base.
package shared
