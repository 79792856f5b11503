package engine

import (
	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Output is a side's answer for one partition.
type Output struct {
	Partition
	// Tables holds the files of each table. An entry without files means that
	// the side wrote none. A table without an entry could not be checked.
	Tables map[report.TableName][]File
	// Headers is for daily tables of several files that each hold all days. A day's
	// Tables may leave out such a file if it has no row that day, because there
	// would be files times days of them. Headers holds each without its rows, by name.
	Headers map[report.TableName]map[string]File
	// Unlisted and Uncovered are about the files that the side wrote or deleted
	// outside its tables. Unlisted names the first few as the report words them, such
	// as "a.txt (deleted)". Uncovered has hashes by path, of all runs so far, so that
	// the summary can say if the two sides' files differ. Neither changes the verdict.
	Unlisted  []string
	Uncovered fingerprint.Files
	// Usage is what the side spent since its last output. What it does not know is 0.
	Usage process.Usage
}

// File is a file of a table, or the rows of one day cut from it.
type File struct {
	// Name pairs the file with the other side's. It is empty in a table that
	// consists of one file.
	Name   string
	Source table.Source
	// Opaque is set for a file that is not a table, and is compared as bytes.
	Opaque *blob.Source
	// OpaqueIfUnreadable is set for a file that may be no table, whatever its name
	// says. If neither side's can be read as one, they are compared as bytes.
	OpaqueIfUnreadable *blob.Source
	// Cut marks a day's rows that were split out of a file of several days. If
	// there are no such rows, the other side need not have written a file for the
	// day.
	Cut bool
	// Order is a hash of how a Cut file's rows were interleaved with other days'
	// rows. It is empty if the rows were in order of days.
	Order string
	// OrderWithGaps, unless it is empty, is what an old recording of this file has as its Order.
	OrderWithGaps string
	// Spacing, unless it is empty, describes the blank lines of the whole file that this
	// one was cut from, if the order of its rows is ignored.
	Spacing string
	// Accept, if set, allows several correct answers in a table of one file. It
	// receives the other side's text and returns this side's text, in which it
	// has substituted each of the other side's rows that it verified as also
	// correct.
	Accept func(other []byte) []byte
}

// Text returns the files of a table that is one CSV text in memory.
func Text(name report.TableName, text []byte) []File {
	return []File{{Source: formats.Bytes(string(name)+".csv", text)}}
}
