package compare

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/boatparity/boatparity/internal/base/decimal"
	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Differences gathers every difference of any number of comparisons, which may
// run at the same time. Beyond a few megabytes it keeps them in a temporary file.
type Differences struct {
	store spill.Store

	mu    sync.Mutex
	files []*differenceLines
}

// NewDifferences returns an empty collection, which must be closed.
func NewDifferences() *Differences { return &Differences{store: spill.Store{Limit: 8 << 20}} }

// Close frees the temporary file.
func (d *Differences) Close() error { return d.store.Close() }

// DifferencesHeader is the first line that [Differences.WriteTo] writes.
const DifferencesHeader = "file,kind,key,column,reference,candidate\n"

// WriteTo writes the differences as CSV, the files in order of name. Call it
// once the comparisons have ended.
func (d *Differences) WriteTo(w io.Writer) (int64, error) {
	slices.SortStableFunc(d.files, func(a, b *differenceLines) int { return strings.Compare(a.file, b.file) })
	n, err := io.WriteString(w, DifferencesHeader)
	total := int64(n)
	var buffer []byte
	for _, file := range d.files {
		for _, bucket := range []*spill.Bucket{&file.forms, &file.rows} {
			for i := 0; i < bucket.Blocks() && err == nil; i++ {
				n, err = w.Write(bucket.Block(i, &buffer))
				total += int64(n)
			}
		}
	}
	return total, cmp.Or(err, d.store.Err())
}

// differenceLines holds the lines of one comparison. A nil one ignores every call.
type differenceLines struct {
	all         *Differences
	file        string
	forms, rows spill.Bucket
}

func (d *Differences) begin(name string) *differenceLines {
	if d == nil {
		return nil
	}
	buckets := d.store.Buckets(2)
	return &differenceLines{all: d, file: name, forms: buckets[0], rows: buckets[1]}
}

// discard drops the lines so far.
func (l *differenceLines) discard() {
	if l != nil {
		l.rows.Release()
	}
}

// finish adds the differences of form, and hands the lines to the collection.
func (l *differenceLines) finish(forms []report.Form) error {
	if l == nil {
		return nil
	}
	w := &lineWriter{file: appendSafeCell(nil, []byte(l.file)), bucket: &l.forms}
	for _, form := range forms {
		w.add(form.Kind, "", []byte(form.Reference), []byte(form.Candidate))
	}
	w.flush()
	if err := l.all.store.Err(); err != nil {
		return fmt.Errorf("the differences of %s: %w", l.file, err)
	}
	l.all.mu.Lock()
	defer l.all.mu.Unlock()
	l.all.files = append(l.all.files, l)
	return nil
}

// lineWriter spells one goroutine's lines, and holds them until its turn comes.
type lineWriter struct {
	bucket             *spill.Bucket
	file, key, scratch []byte
	text               []byte
}

func (l *differenceLines) newWriter() *lineWriter {
	if l == nil {
		return nil
	}
	return &lineWriter{file: appendSafeCell(nil, []byte(l.file)), bucket: &l.rows}
}

// setKey sets the key of the next lines to that of the row that was last split.
func (w *lineWriter) setKey(cells *cells, r *table.Row) {
	w.scratch = cells.appendKey(w.scratch[:0], r)
	w.key = appendSafeCell(w.key[:0], w.scratch)
}

func (w *lineWriter) add(kind report.Kind, column string, x, y []byte) {
	text := append(append(w.text, w.file...), ',')
	text = append(append(text, kind...), ',')
	text = append(append(text, w.key...), ',')
	w.scratch = append(w.scratch[:0], column...)
	text = append(appendSafeCell(text, w.scratch), ',')
	text = append(appendSafeCell(text, x), ',')
	w.text = append(appendSafeCell(text, y), '\n')
}

func (w *lineWriter) flush() {
	if w == nil {
		return
	}
	addBytes(w.bucket, w.text)
	w.text = w.text[:0]
}

// addBytes adds bytes to a bucket, which may cut them anywhere between its blocks.
func addBytes(bucket *spill.Bucket, data []byte) {
	const piece = 8 << 10
	for some := range slices.Chunk(data, piece) {
		copy(bucket.Add(len(some)), some)
	}
}

// appendSafeCell appends a CSV cell. It puts an apostrophe before a value that a
// spreadsheet would run as a formula, and before one that already looks like the
// result of that, so that removing one apostrophe gives the value back.
func appendSafeCell(text, value []byte) []byte {
	start := 0
	for start < len(value) && value[start] == '\'' {
		start++
	}
	var number decimal.Number
	if start < len(value) && strings.IndexByte("=+-@\t\r", value[start]) >= 0 && !number.Parse(value) {
		value = append([]byte{'\''}, value...)
	}
	return rawcsv.AppendCell(text, value)
}

// conclude names a comparison's result, and keeps its lines unless it failed.
func (l *differenceLines) conclude(name string, result report.Table, err error) (report.Table, error) {
	if err == nil {
		err = l.finish(result.Form)
	}
	if err != nil {
		l.discard()
		return report.Table{}, err
	}
	result.Name = name
	return result, nil
}
