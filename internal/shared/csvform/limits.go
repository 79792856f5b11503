package csvform

import (
	"bytes"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// The limits, each far above real use. The largest real file has 0.5 MB, the
// longest row 13 KB, the widest 580 columns and the longest file 1,000 rows.
const (
	MaxFileBytes = 32 << 20
	MaxRowBytes  = 1 << 20
	MaxColumns   = 20_000 // above the 16,384 that a spreadsheet can pad a row to
	MaxRows      = 20_000
	// maxHeaderLine is the last line on which the header row is sought.
	maxHeaderLine = 100
)

func isTooWide(line []byte) bool {
	return len(line) > MaxColumns && slices.ContainsFunc([]byte(separators), func(separator byte) bool {
		return bytes.Count(line, []byte{separator}) >= MaxColumns
	})
}

func tooWide(name string, line int) error {
	return refuse(boatrace.OverLimit, name, line, "the row has more than the limit of %d columns", MaxColumns)
}

// TooManyRows returns the error for the first row past [MaxRows].
func TooManyRows(name string, line int) *boatrace.Problem {
	return refuse(boatrace.OverLimit, name, line, "the file has more than the limit of %d rows", MaxRows)
}

// checkRowLimits checks the length and number of rows without splitting them. It
// skips a body of up to MaxRowBytes: no row can be too long, and the caller
// counts the rows as it splits them.
func (f *Form) checkRowLimits(name string, body []byte) error {
	if len(body) <= MaxRowBytes {
		return nil
	}
	filler := string(f.Separator) + "\" \r\n"
	line, rowLine := f.BodyLine, f.BodyLine
	var rows, rowBytes, quotes int
	for text := range bytes.Lines(body) {
		line++
		rowBytes += len(text)
		if rowBytes > MaxRowBytes {
			return refuse(boatrace.OverLimit, name, rowLine, "the row is longer than the limit of %d MiB, or has an unclosed quote", MaxRowBytes>>20)
		}
		quotes += bytes.Count(text, []byte(`"`))
		if quotes%2 == 1 {
			continue
		}
		if line-rowLine > 1 || len(bytes.TrimLeft(text, filler)) > 0 {
			rows++
		}
		if rows > MaxRows {
			return TooManyRows(name, rowLine)
		}
		rowLine, rowBytes = line, 0
	}
	return nil
}
