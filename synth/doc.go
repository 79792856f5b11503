// Package synth makes BoatraceCSV repositories from a seed, in memory or on
// disk, from a few rows a day up to the size and shape of real data.
//
// The same [Options] give the same bytes on every platform. A repository
// without oddities is clean: it causes no warning, and it ends on 2026-05-09.
// Each [Oddity] adds one unusual thing that real files can have. Those of
// [AllBoundaries] instead aim at the fast paths and fixed capacities of package
// optimized. No oddity makes a file that the pipeline refuses.
//
// Finishes follow from the racers, motors and courses, so weights fitted on a
// synthetic repository are not trivial.
package synth
