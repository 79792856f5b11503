// Package driver says what a format must do to be read by the engine. A format is
// a package with one [Format], and a line in the list in package formats.
package driver

import (
	"context"
	"fmt"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Format is a kind of file or server that holds tables. Only Name, one of
// Extensions and Schemes, and Open are required.
type Format struct {
	// Name is what --as calls it.
	Name string
	// Extensions are those of its files, in lower case and with the dot.
	Extensions []string
	// Schemes are those of its servers' addresses, such as "postgres".
	Schemes []string
	// Recognizes reports whether a file's first 16 bytes, or all that it has, are
	// those of this format. It decides between formats that share an extension.
	// It is nil for a format of text.
	Recognizes func(head []byte) bool

	// InPlace means that the table goes on reading [Address.File] after Open has
	// returned it, and closes that. Otherwise the caller closes the file at once.
	InPlace bool

	// Open opens one table. The caller puts the table's name before any error.
	Open func(ctx context.Context, at Address, hints table.Hints) (table.Table, error)
	// List names the tables in a file or on a server, for a format that holds
	// several. Each name is a valid [Address.Part].
	List func(ctx context.Context, at Address) ([]string, error)
	// Write returns a file that holds the tables, for a format whose inputs can be
	// shrunk and varied. Their schemas are as Open gave them. A format without List
	// gets one table.
	Write func(ctx context.Context, tables []table.Data) ([]byte, error)
	// Snapshot fixes what a database holds now, so that all its tables are read as of
	// one moment. Until release, id is valid as [Address.Snapshot].
	Snapshot func(ctx context.Context, at Address) (id string, release func(), err error)
	// NewSchema makes an empty schema for one run, on the server at an address. drop
	// removes it with all that is in it, even after ctx is done.
	NewSchema func(ctx context.Context, url string) (name string, drop func() error, err error)
	// TakeTurn is for a run that writes to a server outside a schema of its own. It
	// waits for the other such runs, and returns a mark of the present.
	TakeTurn func(ctx context.Context, url string) (since string, release func(), err error)
}

// Run says which rows on a server are those of one run of a side. Open must not
// give it any others.
type Run struct {
	// Schema, from [Format.NewSchema], is the only one in which to look for a name.
	Schema string
	// Since, from [Format.TakeTurn], is before every row was written.
	Since string
}

// Address is where a table is.
type Address struct {
	// File holds a file's bytes, decompressed. It is nil for a server.
	File *blob.Blob
	// URL is a server's address, up to the #. It may hold a password.
	URL string
	// Snapshot, unless it is empty, names the moment as of which to read.
	Snapshot string
	// Run is set for a table that a side's run wrote to the server.
	Run
	// Part is what follows the #: a table, a sheet or a query. It is set only if
	// the format has List.
	Part string
}

// MissingError says that a file or a server has no table of some name.
type MissingError struct {
	// Noun is "table" or "sheet".
	Noun, Name string
	// Names are those of the tables that it has.
	Names []string
}

func (e *MissingError) Error() string {
	if len(e.Names) == 0 {
		return fmt.Sprintf("there is no %s %q, nor any other", e.Noun, e.Name)
	}
	return fmt.Sprintf("there is no %s %q; the %[1]ss are %[3]s", e.Noun, e.Name, strings.Join(e.Names, ", "))
}
