// Package optimized is the production path: the same values as package
// legacy, with each file read once, only the needed columns kept, and all
// cores in use.
//
// A [FeatureContext] is made for a window of days. Whatever it caches depends
// only on the file that it came from, never on the day being computed. For
// example, a run is cached with its day number in the session, and its date is
// worked out again for each day. That is why a day's result does not depend on
// the window, on the order of calls or on the number of workers.
//
// The code uses these terms besides those of package boatrace:
//
//   - claim: a motor's runs in one session. They are read from the first boat that
//     shows the motor on the race cards of the session's last day, which is said
//     to claim it (docs/boats/formulas.md §3.2).
//   - slot: the columns of a race card for one earlier race of the session.
//   - snapshot: one motor_stats file.
//   - outcome: a run's row of the score table, lane and result. Runs with the same
//     outcome have the same score and baseline.
//   - rank: a session's position among its stadium's, 0 for the newest.
//   - usual: spelled as in real files. Usual cells take a fast path, and all
//     others go to the shared rules in internal/shared.
//
// Data flows from files (reader.go, cards.go, titles.go, periods.go, races.go)
// to sessions (sessions.go), motor histories (history.go), ratings (runlist.go,
// baselines.go, rating.go) and features (components.go, features.go).
package optimized
