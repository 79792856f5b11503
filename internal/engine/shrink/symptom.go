package shrink

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/verify"
)

// symptom is what must stay the same about a difference.
type symptom struct {
	verify.Key // its Table is empty if the candidate fails
	kind       report.Kind
	column     string
	// failure is the candidate's error, with what varies between runs removed.
	failure string
}

func (s symptom) String() string {
	switch {
	case s.Table == "" && s.Variant == "":
		return "the candidate fails"
	case s.Table == "":
		return fmt.Sprintf("the candidate fails (%s)", s.Variant)
	case s.column != "":
		return fmt.Sprintf("%s differs in column %q", s.Key, s.column)
	}
	return fmt.Sprintf("%s differs: %s", s.Key, s.kind)
}

// symptomOf returns how a check of one variant came out different.
func symptomOf(result *engine.Result) symptom {
	variant := result.Jobs[0].Variant
	if first := result.First; first != nil {
		return symptom{Key: verify.Key{Variant: variant, Table: first.TableName}, kind: first.Kind, column: first.Column}
	}
	if result.CandidateErr != nil {
		return symptom{Key: verify.Key{Variant: variant}, failure: signature(result.CandidateErr)}
	}
	// The only remaining cause is a table that one side never wrote.
	i := slices.IndexFunc(result.Groups, func(g report.Group) bool {
		return slices.ContainsFunc(g.Tables, func(t report.Table) bool { return t.Absent != "" })
	})
	return symptom{Key: verify.Key{Variant: variant, Table: result.Groups[i].TableName}, kind: report.File}
}

// signatureWords is enough to name an exception. The later words of a message
// tend to describe the data, which shrinking changes.
const signatureWords = 3

// varying matches quoted text, paths and numbers.
var varying = regexp.MustCompile(`"[^"]*"|'[^']*'|\S*[/\\]\S*|0x[0-9a-f]+|\d+`)

// signature returns a short text that identifies a failure, so that shrinking
// does not drift to another crash that only the cut input causes. It is the
// first words of the error or, for a command, of its Go panic message or else
// its last line of stderr.
func signature(err error) string {
	text := err.Error()
	if crash, ok := errors.AsType[*process.Error](err); ok && crash.Command != "" {
		text = crash.Stderr[strings.LastIndex(crash.Stderr, "\n")+1:]
		if _, cause, panicked := strings.Cut(crash.Stderr, "panic: "); panicked {
			text, _, _ = strings.Cut(cause, "\n")
		}
	}
	words := strings.Fields(varying.ReplaceAllString(text, ""))
	return strings.Join(words[:min(len(words), signatureWords)], " ")
}
