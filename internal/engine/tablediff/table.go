package tablediff

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/boatparity/boatparity/internal/engine/rawcsv"
)

// table is a file read as leniently as possible, with all that was odd about
// it noted.
type table struct {
	raw       []byte
	encoding  string
	preamble  string // the lines above the header
	separator byte
	header    row
	columns   []string
	rows      []row
	blanks    int
	lf, crlf  int
	onlyCR    bool
	endsLine  bool
}

type row struct {
	line  int
	text  string
	cells []string
}

func (r *row) cell(i int) string {
	if i >= len(r.cells) {
		return ""
	}
	return r.cells[i]
}

func parse(raw []byte) *table {
	t, rows := parseHead(raw)
	line := t.header.line + strings.Count(t.header.text, "\n") + 1
	for record := range rawcsv.Records(rows) {
		if text := t.cutLineEnd(record); text == "" {
			t.blanks++
		} else {
			t.rows = append(t.rows, row{line: line, text: text, cells: rawcsv.Values(text, t.separator)})
		}
		line += bytes.Count(record, []byte{'\n'})
	}
	return t
}

// parseHead reads a table down to its header, and returns the rest.
func parseHead(raw []byte) (t *table, rows []byte) {
	t = &table{raw: raw, separator: ',', endsLine: true}
	var text []byte
	text, t.encoding = decode(raw)
	if t.onlyCR = !bytes.Contains(text, []byte{'\n'}) && bytes.Contains(text, []byte{'\r'}); t.onlyCR {
		text = bytes.ReplaceAll(text, []byte{'\r'}, []byte{'\n'})
	}
	start := headerStart(text)
	t.preamble = string(text[:start])
	length, record, _ := rawcsv.ScanRecords(text[start:], true)
	if length > 0 {
		t.header = row{line: strings.Count(t.preamble, "\n") + 1, text: t.cutLineEnd(record)}
		t.separator = separatorOf(t.header.text)
		t.columns = rawcsv.Values(t.header.text, t.separator)
	}
	return t, text[start+length:]
}

func (t *table) cutLineEnd(record []byte) string {
	text, lineEnd := rawcsv.CutLineEnd(string(record))
	switch lineEnd {
	case "\n":
		t.lf++
	case "\r\n":
		t.crlf++
	default:
		t.endsLine = false
	}
	return text
}

func decode(raw []byte) (text []byte, encoding string) {
	if text, marked := bytes.CutPrefix(raw, []byte("\ufeff")); marked {
		return text, "UTF-8 with a byte-order mark"
	}
	if !bytes.HasPrefix(raw, []byte("\xff\xfe")) && !bytes.HasPrefix(raw, []byte("\xfe\xff")) {
		return raw, "no byte-order mark"
	}
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // what is not UTF-16 becomes U+FFFD
	return text, "UTF-16 with a byte-order mark"
}

// headerStart returns the offset of the first of the top records that has a
// known key, which passes over titles and a sep= line. Without one it is 0.
func headerStart(text []byte) int {
	const maxPreamble = 10
	offset, records := 0, 0
	for record := range rawcsv.Records(text) {
		line, _ := rawcsv.CutLineEnd(string(record))
		if knownKey(rawcsv.Values(line, separatorOf(line))) != nil {
			return offset
		}
		if records++; records > maxPreamble {
			break
		}
		offset += len(record)
	}
	return 0
}

func separatorOf(header string) byte {
	best := byte(',')
	for _, separator := range []byte{';', '\t'} {
		if len(rawcsv.Cells(header, separator)) > len(rawcsv.Cells(header, best)) {
			best = separator
		}
	}
	return best
}
