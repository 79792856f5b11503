// Package golden holds small repositories with known answers, and the tests
// that run them against both implementations. It exports nothing.
//
// The cases in cases/ carry the answers of the Python program, which pin the
// rules that the two implementations share. No flag rewrites them. A case that
// "parity shrink" wrote becomes a regression test by being put beside them.
//
// The cases in tables/ carry the Python program's answers for the monthly
// tables. They are compressed txtar archives, and the tests of
// internal/jobs/tables run them.
//
// When BOATPARITY_REAL names a folder with the data and answers of a real year
// of races, the tests check that too.
package golden
