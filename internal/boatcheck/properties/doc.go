// Package properties has only tests: what must hold of both paths on any
// synthetic repository.
//
// They are seeded, and try a few repositories each. For a longer search:
//
//	go test ./internal/boatcheck/properties -properties.runs 500 -properties.seed 7
package properties
