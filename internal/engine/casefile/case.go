// Package casefile reads and writes cases: small inputs with their expected
// answers, each in one txtar archive.
//
//	What the case is for.
//	window: 2026-03-19..2026-03-22
//	parity-format: 1
//	-- data/orders/2026/03/19.csv --
//	…
//	-- want/totals.csv --
//	…
//
// The parity-format line marks a case that parity wrote, and only such a case
// may have its answers rewritten. A file that txtar cannot hold as it is has
// " (quoted)" after its name, and each of its lines is a Go string literal. A
// name that txtar cannot hold is itself a Go string literal. An input such as
// Parquet has " (as text)" after its name, and is rebuilt when the case is read.
package casefile

import (
	"io/fs"
	"os"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/memfs"
)

// Extension ends the name of every case file.
const Extension = ".txtar"

// InputFolder begins the name of every input file in a case.
const InputFolder = "data/"

const (
	// Version 2 adds quoted names, the line "tables:" and cases without a
	// window. Version 3 adds typed answers, inputs as text and the line "rows:". A
	// case is written in the first version that has all that it needs.
	formatVersion = 3
	rowlessLine   = "rows: none"
	windowField   = "window:"
	formatField   = "parity-format:"
	tablesField   = "tables:"
	wantFolder    = "want/"
)

// Case is an input and the tables that it must give.
type Case struct {
	// Comment says what the case is for.
	Comment string
	// Window is nil for a pipeline without days.
	Window *calendar.Window
	// Own is true if parity wrote the case, and so may rewrite its answers.
	Own bool
	// Files holds the input, with every name under [InputFolder].
	Files fstest.MapFS
	// Tables, if not nil, names the tables that the case covers. If one of them
	// has no entry in Answers, a side passes only by not writing it.
	Tables  []string
	Answers []Answer
	// Rowless says that the answers are meant to have no row. Otherwise such a case
	// is taken to check nothing.
	Rowless bool

	// texts holds the entries of the Files that are stored as text.
	texts map[string][]txtar.File
}

// Answer is a file of a table for the whole window, header included.
type Answer struct {
	// Name is the file's name under "want/".
	Name  string
	Table []byte
}

// FS returns the input for reading. It is much faster than Files at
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
