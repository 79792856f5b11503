// Package casefile reads and writes cases: small repositories with their
// expected answers, each in one txtar archive.
//
//	What the case is for.
//	window: 2026-03-19..2026-03-22
//	parity-format: 1
//	-- data/programs/race_cards/2026/03/19.csv --
//	…
//	-- want/current/history.csv --
//	…
//
// The parity-format line marks a case that parity wrote, and only such a case
// may have its answers rewritten. A file that txtar cannot hold as it is has
// " (quoted)" after its name, and each of its lines is a Go string literal.
package casefile

import (
	"fmt"
	"io/fs"
	"os"
	"testing/fstest"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/memfs"
)

// Extension ends the name of every case file.
const Extension = ".txtar"

const (
	formatVersion = 1
	windowField   = "window:"
	formatField   = "parity-format:"
	dataFolder    = "data/"
	wantFolder    = "want/"
)

// Case is a repository and the tables that it must give for a window.
type Case struct {
	// Comment says what the case is for.
	Comment string
	Window  boatrace.Window
	// Own is set in a case that parity wrote.
	Own bool
	// Files holds the repository, with every name under "data/".
	Files   fstest.MapFS
	Answers []Answer
}

// Answer is a stage's table for the whole window, header included.
type Answer struct {
	Formulas boatrace.Formulas
	Stage    boatrace.Stage
	Table    []byte
}

// Name returns the answer's name in the archive.
func (a Answer) Name() string { return fmt.Sprintf("%s%s/%s.csv", wantFolder, a.Formulas, a.Stage) }

// FS returns the repository for reading. It is much faster than Files at
// saying that a file is absent.
func (c *Case) FS() fs.FS { return memfs.Index(c.Files) }

// Read reads the case file at path.
func Read(path string) (*Case, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}
