package formats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/secret"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Location is where a table is, or several: in a file, or on a server.
type Location struct {
	File blob.Source
	// URL is a server's address. It is empty for a file.
	URL string
	// Run is set for a table that a side's run wrote to the server.
	Run driver.Run
	// Part names a table or a sheet there, or is a query. Without it, a location
	// that holds several tables can be opened only if it has just one.
	Part string

	snapshot string
}

// File returns the table in a file.
func File(path string) table.Source { return Location{File: blob.File(path)}.Source() }

// Bytes returns the table in a file that is held in memory.
func Bytes(name string, data []byte) table.Source {
	return Location{File: blob.Bytes(name, data)}.Source()
}

// Parse reads an operand such as orders.csv, shop.sqlite#orders or
// postgres://host/shop#orders. A file whose own name holds the # wins.
func Parse(operand string) Location {
	if IsURL(operand) {
		address, part := secret.CutAddress(operand)
		return Location{URL: address, Part: part}
	}
	for end := len(operand); end > 0; end = strings.LastIndexByte(operand[:end], '#') {
		if _, err := os.Stat(operand[:end]); err == nil {
			return Location{File: blob.File(operand[:end]), Part: strings.TrimPrefix(operand[end:], "#")}
		}
	}
	// There is no such file. It may be settings in psql's form, as in "user=ann password=x".
	path, part, _ := strings.Cut(secret.Hide(operand, nil), "#")
	return Location{File: blob.File(path), Part: part}
}

// String returns the location as it is written, but without a password.
func (l Location) String() string {
	name := l.File.Name
	if l.URL != "" {
		name = secret.Without(l.URL)
	}
	if l.Part != "" {
		name += "#" + l.Part
	}
	return name
}

// Source returns the one table at the location.
func (l Location) Source() table.Source {
	return table.Source{Name: l.String(), Open: func(ctx context.Context, hints table.Hints) (table.Table, error) {
		format, at, err := l.reach(ctx, hints.As)
		if err != nil {
			return nil, l.named(err)
		}
		t, err := openOne(ctx, format, at, hints)
		if at.File != nil && (err != nil || !format.InPlace) {
			err = errors.Join(err, at.File.Close())
		}
		if err != nil && t != nil {
			err = errors.Join(err, t.Close())
		}
		if err != nil {
			return nil, l.named(err)
		}
		return t, nil
	}}
}

// SourceAs is Source for a file whose format is known, and so is no matter for the
// user's hints. It is read in that format even if it looks like binary data.
func (l Location) SourceAs(format string) table.Source {
	return table.Source{Name: l.String(), Open: func(ctx context.Context, hints table.Hints) (table.Table, error) {
		hints.As = format
		return l.Source().Open(ctx, hints)
	}}
}

func openOne(ctx context.Context, format *driver.Format, at driver.Address, hints table.Hints) (table.Table, error) {
	switch {
	case format.List == nil && at.Part != "":
		return nil, fmt.Errorf("a %s file is one table, so nothing may follow a #", format.Name)
	case format.List != nil && at.Part == "":
		names, err := format.List(ctx, at)
		if err != nil {
			return nil, err
		}
		if len(names) != 1 {
			return nil, fmt.Errorf("it has %d tables, so name one after a #: %s", len(names), strings.Join(names, ", "))
		}
		at.Part = names[0]
	}
	return format.Open(ctx, at, hints)
}

// MayHoldSeveral reports, without reading it, whether the location can be a whole
// database or workbook.
func (l Location) MayHoldSeveral(as string) bool {
	given, _ := Named(as)
	format := cmp.Or(OfFile(l.File.Name), given)
	return l.Part == "" && (l.URL != "" || format != nil && format.List != nil)
}

// Missing adds the tables that do exist to the error for a file that does not.
func (l Location) Missing(err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	const most = 20
	var names []string
	entries, _ := os.ReadDir(filepath.Dir(l.File.Path)) // the folder may be missing too
	for _, entry := range entries {
		if entry.IsDir() && entry.Name()[0] != '.' || IsTable(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if len(names) > most {
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	if names == nil {
		return err
	}
	return fmt.Errorf("%w; its folder has %s", err, strings.Join(names, ", "))
}

// List names the tables at the location. several is false if its format holds
// just one table, which has no name.
func (l Location) List(ctx context.Context, as string) (names []string, several bool, err error) {
	format, at, err := l.reach(ctx, as)
	if err == nil && format.List != nil {
		several = true
		names, err = format.List(ctx, at)
	}
	if at.File != nil {
		err = errors.Join(err, at.File.Close())
	}
	return names, several, l.named(err)
}

// Snapshot returns a location whose tables are all read as of now, until release.
// Where the format cannot do that, release fails if the file has changed.
func (l Location) Snapshot(ctx context.Context, as string) (_ Location, release func() error, err error) {
	format, at, err := l.reach(ctx, as)
	end := func() {}
	if err == nil && format.Snapshot != nil {
		l.snapshot, end, err = format.Snapshot(ctx, at)
	}
	closeFile := func() error {
		if at.File == nil {
			return nil
		}
		return at.File.Close()
	}
	if err != nil {
		return l, nil, l.named(errors.Join(err, closeFile()))
	}
	return l, func() error { end(); return closeFile() }, nil
}

// reach finds the location's format, and opens its file if it has one.
func (l Location) reach(ctx context.Context, as string) (*driver.Format, driver.Address, error) {
	if l.URL != "" {
		format, err := OfURL(l.URL)
		return format, driver.Address{URL: l.URL, Run: l.Run, Snapshot: l.snapshot, Part: l.Part}, err
	}
	likely := OfFile(l.File.Name)
	if likely == nil && as != "" {
		likely, _ = Named(as) // ofContent reports an unknown name
	}
	if likely == nil || likely.Recognizes == nil && likely.InPlace {
		l.File.MaxLine = table.MaxRowBytes
	}
	file, err := l.File.Open(ctx)
	if err != nil {
		return nil, driver.Address{}, err
	}
	format, err := ofContent(file, as)
	if err != nil {
		return nil, driver.Address{}, errors.Join(err, file.Close())
	}
	return format, driver.Address{File: file, Snapshot: l.snapshot, Part: l.Part}, nil
}

// named puts the location before an error, unless that already names it.
func (l Location) named(err error) error {
	if err == nil || l.URL == "" && strings.Contains(err.Error(), l.File.Name+":") {
		return err
	}
	return fmt.Errorf("%s: %w", l, err)
}
