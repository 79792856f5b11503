package daysplit

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
)

// Joiner concatenates tables, and writes their header once. A header that
// differs from the first is written too, so that a comparison finds it.
type Joiner struct {
	Layout Layout
	header []byte
}

// Append writes the next table to w.
func (j *Joiner) Append(w io.Writer, table io.Reader) error {
	out, r := bufio.NewWriter(w), newReader(table, j.Layout)
	_, _ = out.Write(r.comments) // bufio keeps the first error for Flush
	if !bytes.Equal(r.header, j.header) {
		_, _ = out.Write(r.header)
	}
	if j.header == nil {
		j.header = r.header
	}
	for record, ok := r.next(); ok; record, ok = r.next() {
		_, _ = out.Write(record)
	}
	return cmp.Or(r.err(), out.Flush())
}
