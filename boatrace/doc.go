// Package boatrace defines the types that both implementations of the
// pipeline use: days and windows, stadiums and races, runs and feature
// rows, and the problems that an input can have. It does no I/O.
//
// A race has six boats and is held at one of 24 stadiums. A session is a run
// of consecutive racing days at one stadium. A motor belongs to a stadium and
// goes to another racer every session. A run is one race of a motor. A
// day's look-back is the 90 days before it. docs/boats/formulas.md defines every value.
package boatrace
