// Package legacy is the reference: a port of the original per-day loaders that
// follows docs/boats/formulas.md section by section.
//
//	§1  files.go, keys.go, cards.go
//	§2  sessions.go
//	§3  periods.go, runs.go, history.go
//	§5  races.go, features.go, rating.go, previews.go
//	§6  training.go, weights.go, optimality.go
//	§7  index.go
//
// A function that takes a repository and a day reads all that it needs
// again. For one day that is the static tables; the race cards of 90 days for
// each of 24 stadiums; race cards and title once more for each session; 15
// motor_stats files; and the day's own files.
//
// It is slow on purpose. Nothing is kept between calls or between days, so no
// result can depend on what was asked before. Do not add a cache.
//
// The functions are safe for concurrent use. To stop one early, give it a
// repository whose files fail to open.
package legacy
