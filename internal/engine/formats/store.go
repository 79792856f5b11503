package formats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/formats/typedtext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Store writes a table as recordings and cases keep it, so that it compares as the
// original does and needs no database: a text as its bytes, decompressed, and any
// other table as typed text. It returns the extension that says which.
func Store(ctx context.Context, w io.Writer, source table.Source, hints table.Hints) (extension string, err error) {
	t, err := source.Open(ctx, hints)
	if err != nil {
		return "", err
	}
	if written, isText := t.(table.Written); isText {
		extension = written.Style().Extension
		_, err = io.Copy(w, written.Stored().Reader())
	} else {
		extension, err = typedtext.Extension, typedtext.Encode(ctx, w, answer{t})
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", source.Name, err)
	}
	return extension, errors.Join(err, t.Close())
}

// answer is a table without its definition, since it is never written back in its own format.
type answer struct{ table.Table }

func (a answer) Schema() *table.Schema {
	schema := *a.Table.Schema()
	schema.Definition = ""
	return &schema
}

// StoredName returns the name of what [Store] wrote for a file of a table. file
// is "" in a table of one file, which is then stored as base and an extension.
func StoredName(base, file, extension string) string {
	switch {
	case file == "":
		return base + cmp.Or(extension, ".csv")
	case extension == typedtext.Extension:
		return base + "/" + file + extension
	}
	return base + "/" + file
}

// StoredFile undoes [StoredName]. ok is false if the name is not under base.
func StoredFile(base, name string) (file string, ok bool) {
	if name == base+".csv" || name == base+".tsv" || name == base+typedtext.Extension {
		return "", true
	}
	return strings.CutPrefix(strings.TrimSuffix(name, typedtext.Extension), base+"/")
}

// Stored returns the table that [Store] wrote, under a name from [StoredName].
func Stored(file blob.Source) table.Source {
	// A text keeps its file's name, which may be that of compressed data or even
	// of another format.
	extension, compression := blob.Extensions(file.Name)
	if extension != ".tsv" && (extension != typedtext.Extension || compression != "") {
		extension = ".csv"
	}
	if !strings.HasSuffix(file.Name, extension) {
		file.Name += extension
	}
	return Location{File: file}.SourceAs(extension[1:])
}
