package table

import "github.com/boatparity/boatparity/internal/base/blob"

// Written is a [Table] that is lines of text without types, as CSV is. Two such
// tables are equal only if their bytes are, unless an option forgives. So it also
// tells how it is written.
type Written interface {
	Table
	// Stored returns the file's bytes, decompressed.
	Stored() *blob.Blob
	// Beside reads the header again, now that the table to compare with is known.
	// That table can show which line is the header, and whom a separator is for.
	Beside(other Table) error
	// Style returns how the table is written. Its Lines are complete only once a
	// reader has reached the end.
	Style() Style
}

// Style is how a [Written] table is written, apart from its rows.
type Style struct {
	// Encoding names the encoding and byte-order mark. It is "" for neither.
	Encoding  string
	Separator byte
	// OnlyCR means that lines end in a carriage return alone. They are read as [LF].
	OnlyCR bool
	// Saved turns whole lines, as readers give them, back into the file's encoding
	// and line ends.
	Saved func(lines []byte) []byte
	// Extension is one under which a copy of the file is read as this one is.
	Extension string
	// Titles are the lines above the header, and Above the blank lines and comments
	// between those and the header.
	Titles, Above string
	// Header is the header's line. HeaderCells is nil if the table has no header.
	Header      string
	HeaderCells []string
	HeaderEnd   LineEnd
	Lines
}

// Lines is what reading a [Written] table to its end learns of its lines.
type Lines struct {
	// Ends counts the header, rows and blank lines by their line end, and Blanks
	// the blank lines alone.
	Ends, Blanks [3]int
	Comments     int
	CommentHash  uint64
	// Below holds the blank lines and comments after the last row.
	Below string
}

// LineEnd is how a line ends. Its value is its length.
type LineEnd uint8

// The line ends.
const (
	NoLineEnd LineEnd = iota
	LF
	CRLF
)

func (e LineEnd) String() string { return "\r\n"[CRLF-e:] }

// Gap is the blank lines and comments just above a row.
type Gap struct {
	// Row is a position in the batch.
	Row  int
	Text []byte
}
