// Package trace tells which files a command and its descendants use, wherever those
// are, and before each use takes effect. It needs Linux 5.7, and no privileges.
//
// It cannot follow work that a command hands to a daemon, as docker does. And a traced
// command cannot gain privileges, as sudo does.
package trace

// Access is a use of a file that is about to happen.
type Access struct {
	// Path is absolute, and need not exist. It is "" if any file may be written, as
	// by a daemon to which the command connects.
	Path string
	Kind Kind
}

// Kind says what is done with a file.
type Kind uint8

// The kinds.
const (
	Read  Kind = iota // which includes running it
	Write             // which includes moving, linking and deleting it
	// Elevate is running a program that gains privileges. Under a trace, it would not.
	Elevate
)
