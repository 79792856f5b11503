package tablediff

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// formDifferences returns how two tables differ apart from their rows.
func formDifferences(a, b *table) []report.Form {
	var forms []report.Form
	note := func(kind report.Kind, x, y string) {
		if x != y {
			forms = append(forms, newForm(kind, x, y))
		}
	}
	if len(a.raw) == 0 || len(b.raw) == 0 {
		note(report.Bytes, fmt.Sprint(len(a.raw), " bytes"), fmt.Sprint(len(b.raw), " bytes"))
		return forms
	}
	note(report.Encoding, a.encoding, b.encoding)
	note(report.Preamble, a.preamble, b.preamble)
	note(report.Separator, separatorNames[a.separator], separatorNames[b.separator])
	if !slices.Equal(a.columns, b.columns) {
		note(report.Header, a.header.text, b.header.text)
	} else if a.separator == b.separator {
		note(report.Quoting, a.header.text, b.header.text)
	}
	if a.lf+a.crlf > 0 && b.lf+b.crlf > 0 {
		note(report.LineEnds, a.lineEnds(), b.lineEnds())
	}
	note(report.FinalNewline, presence[a.endsLine], presence[b.endsLine])
	note(report.BlankLines, strconv.Itoa(a.blanks), strconv.Itoa(b.blanks))
	return forms
}

func newForm(kind report.Kind, x, y string) report.Form {
	x, y = clipPair(x, y)
	return report.Form{Kind: kind, Reference: x, Candidate: y}
}

var (
	separatorNames = map[byte]string{',': "commas", ';': "semicolons", '\t': "tabs"}
	presence       = map[bool]string{true: "present", false: "absent"}
)

func (t *table) lineEnds() string {
	switch {
	case t.onlyCR:
		return "CR"
	case t.crlf == 0:
		return "LF"
	case t.lf == 0:
		return "CRLF"
	default:
		return "both LF and CRLF"
	}
}

// firstByte shows where two texts part, when nothing else explains it.
func firstByte(a, b []byte) report.Form {
	offset := commonPrefix(a, b)
	excerpt := func(text []byte) string { return fmt.Sprintf("%.40q at byte %d", text[offset:], offset) }
	return report.Form{Kind: report.Bytes, Reference: excerpt(a), Candidate: excerpt(b)}
}
