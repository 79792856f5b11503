// Package properties has only tests: what must hold of both paths on any
// synthetic repository.
//
// They are seeded, and try one or two repositories each, or five times as many
// with BOATPARITY_SLOW=1. For a longer search:
//
//	go test ./internal/boatcheck/properties -properties.runs 500 -properties.seed 7
package properties
