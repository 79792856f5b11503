// Package formats finds the format of a file or an address, and opens its tables.
// Each format is a package below this one, and a line in [All].
package formats

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/formats/csv"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/formats/duckdb"
	"github.com/boatparity/boatparity/internal/engine/formats/json"
	"github.com/boatparity/boatparity/internal/engine/formats/parquet"
	"github.com/boatparity/boatparity/internal/engine/formats/postgres"
	"github.com/boatparity/boatparity/internal/engine/formats/sqlite"
	"github.com/boatparity/boatparity/internal/engine/formats/typedtext"
	"github.com/boatparity/boatparity/internal/engine/formats/xlsx"
)

// All lists the formats.
var All = []*driver.Format{
	csv.Format,
	csv.TSV,
	json.Lines,
	json.Format,
	xlsx.Format,
	parquet.Format,
	sqlite.Format,
	duckdb.Format,
	postgres.Format,
	typedtext.Format,
}

// Names returns the names of the formats that a file can have.
func Names() (names []string) {
	for _, format := range All {
		if format.Extensions != nil {
			names = append(names, format.Name)
		}
	}
	return names
}

// Named returns the format that has a name, or that extension without its dot.
func Named(name string) (*driver.Format, error) {
	for _, format := range All {
		if format.Name == name && format.Extensions != nil {
			return format, nil
		}
	}
	if format := OfFile("." + name); format != nil {
		return format, nil
	}
	return nil, fmt.Errorf("unknown format %q: use one of %s", name, strings.Join(Names(), ", "))
}

// OfFile returns the first format that has a file's extension, or nil.
func OfFile(name string) *driver.Format {
	extension, _ := blob.Extensions(name)
	return find(func(f *driver.Format) bool { return slices.Contains(f.Extensions, extension) })
}

// IsTable reports whether a file's name is that of some format, compressed or not.
func IsTable(name string) bool { return OfFile(name) != nil }

var logSuffix = regexp.MustCompile(`(-wal|-shm|-journal|\.wal)$`)

// DatabaseOfLog returns the database beside which SQLite or DuckDB keeps a file of
// this name, if it is the name of such a log.
func DatabaseOfLog(name string) (database string, isLog bool) {
	database = logSuffix.ReplaceAllString(name, "")
	return database, database != name
}

// Stem returns a table's file name without its extensions: orders for orders.csv.gz.
// It returns any other name as it is.
func Stem(name string) string {
	if !IsTable(name) {
		return name
	}
	extension, compression := blob.Extensions(name)
	return name[:len(name)-len(extension+compression)]
}

func find(fits func(*driver.Format) bool) *driver.Format {
	if i := slices.IndexFunc(All, fits); i >= 0 {
		return All[i]
	}
	return nil
}

// oldOfficeMagic begins an .xls file, and also an encrypted .xlsx file.
const oldOfficeMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

// ofContent returns the format in which to read a file. Its extension gives that.
// as is for a name that gives none, and for binary data under the name of a text.
// Without either, a text is CSV.
func ofContent(file *blob.Blob, as string) (*driver.Format, error) {
	const enough, magicBytes = 8 << 10, 16
	head, err := file.Window(new([]byte), 0, enough)
	if err != nil {
		return nil, err
	}
	extension, _ := blob.Extensions(file.Name)
	named := OfFile(file.Name)
	recognized := find(func(f *driver.Format) bool {
		return f.Recognizes != nil && f.Recognizes(head[:min(len(head), magicBytes)])
	})
	binary := recognized != nil || isBinary(head, named != nil)
	switch {
	case bytes.HasPrefix(head, []byte(oldOfficeMagic)):
		return nil, errors.New("it is an old .xls workbook, or one with a password: save it as .xlsx, without a password")
	case recognized != nil && slices.Contains(recognized.Extensions, extension):
		return recognized, nil
	case named != nil && (named.Recognizes != nil || !binary):
		return named, nil
	case as != "":
		return Named(as)
	case recognized != nil:
		return nil, fmt.Errorf("it is not text, and looks like %s: give its format with --as %[1]s", recognized.Name)
	case binary:
		return nil, fmt.Errorf("it is not text: give its format with --as, which takes %s", strings.Join(Names(), ", "))
	}
	return csv.Format, nil
}

// isBinary reports whether a file's head has a NUL byte, which only UTF-16 text
// has. A file that is named as a text may hold a stray one.
func isBinary(head []byte, namedAsText bool) bool {
	isUTF16 := bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff"))
	lines := head[:bytes.LastIndexByte(head, '\n')+1] // the head may end inside a character
	if len(lines) == 0 {
		lines = head
	}
	return !isUTF16 && bytes.IndexByte(head, 0) >= 0 && (!namedAsText || !utf8.Valid(lines))
}
