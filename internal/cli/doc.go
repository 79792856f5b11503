// Package cli holds what the programs share on the command line: running a
// cobra command, signals, exit codes, typed flags, the progress bar and the dump
// command. A flag or command that only one program has belongs under cmd.
package cli
