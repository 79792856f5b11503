// Package optimized is the production path: the same values as package
// legacy, with each file read once, only the needed columns kept, and all
// cores in use.
//
// A [FeatureContext] is made for a window of days. What it keeps depends only
// on the file that it came from, never on the day that asked: a session's runs
// are kept by their day in it, and get their dates each time that a day looks at
// them. That is why a day's result does not depend on the window, on the order
// of calls or on the number of workers.
//
// Data flows from files (reader.go, cards.go, titles.go, periods.go, races.go)
// to sessions (sessions.go), motor histories (history.go), ratings (runlist.go,
// baselines.go, rating.go) and features (components.go, features.go).
package optimized
