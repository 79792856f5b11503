// Package legacy is the reference: a port of the original per-day loaders.
//
// Every function takes a repository and a day, and reads all that it needs
// again. For one day that is the static tables; the race cards of 90 days for
// each of 24 stadiums; race cards and title once more for each session; 15
// motor_stats files; and the day's own files. A real day takes seconds.
//
// The slowness is the point. Nothing is kept between calls or between days, so
// no result can depend on what was asked before, and each step can be held
// against docs/formulas.md by eye. Do not add a cache.
//
// The functions are safe for concurrent use. To stop one early, give it a
// repository whose files fail to open.
package legacy
