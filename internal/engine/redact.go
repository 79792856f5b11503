package engine

import (
	"errors"
	"regexp"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// Masks reports whether any table has masked columns.
func (p *Pipeline) Masks() bool {
	return slices.ContainsFunc(p.Tables, Table.masks)
}

func (t Table) masks() bool { return t.Options != nil && len(t.Options.Mask) > 0 }

func (t Table) redactIfMasked(err error) error {
	if t.masks() {
		return redact(err)
	}
	return err
}

// Messages give data in quotes, or in a path such as region=north/part-0.csv. That of
// a panic may be anything.
var (
	panicValue = regexp.MustCompile(`(?s)panic: .*`)
	quotedData = regexp.MustCompile(`(?s)(^|[\s(\[])["'].*["']`)
	dataInPath = regexp.MustCompile(`=[^/=]*/`)
)

// redacted is an error whose message leaves out whatever may be a masked value.
type redacted struct{ error }

func (e redacted) Unwrap() error { return e.error }

func (e redacted) Error() string {
	text := panicValue.ReplaceAllString(e.error.Error(), "panic: (masked)")
	return dataInPath.ReplaceAllString(quotedData.ReplaceAllString(text, "$1(masked)"), "=(masked)/")
}

// redact hides the data in an error. It drops a command's stderr whole, because
// nothing tells which of its words are values.
func redact(err error) error {
	if crash, ok := errors.AsType[*process.Error](err); ok && crash.Stderr != "" {
		crash.Stderr = "(Its stderr is not shown, because it may hold masked values.)"
	}
	return redacted{err}
}
