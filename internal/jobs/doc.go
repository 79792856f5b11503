// Package jobs groups what runs in production: a package for the work of each
// command, such as weights, index and monthly, and the log format that they
// share. Jobs compute with package optimized. They import neither legacy nor
// the comparison engine, so the production programs contain no checking code.
package jobs
