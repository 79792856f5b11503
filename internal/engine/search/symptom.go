package search

import (
	"cmp"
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
	case s.kind == report.Missing || s.kind == report.Extra:
		return fmt.Sprintf("%s differs: a row is %s", s.Key, s.kind)
	case s.kind == report.File:
		return fmt.Sprintf("%s differs: only one side wrote it", s.Key)
	}
	return fmt.Sprintf("%s differs: %s", s.Key, s.kind)
}

// isInRowsWith reports whether both symptoms are changed, missing or extra rows of one table.
func (s symptom) isInRowsWith(other symptom) bool {
	inRows := []report.Kind{report.Changed, report.Missing, report.Extra}
	return s.Key == other.Key && slices.Contains(inRows, s.kind) && slices.Contains(inRows, other.kind)
}

// symptomsOf returns the ways in which a check of one variant came out different.
// The first is the one that its report shows first.
func symptomsOf(result *engine.Result) (symptoms []symptom) {
	if result == nil || result.Verdict != report.Different {
		return nil
	}
	variant := result.Jobs[0].Variant
	add := func(table report.TableName, kind report.Kind, column string) {
		if s := (symptom{Key: verify.Key{Variant: variant, Table: table}, kind: kind, column: column}); !slices.Contains(symptoms, s) {
			symptoms = append(symptoms, s)
		}
	}
	if first := result.First; first != nil {
		add(first.TableName, first.Kind, first.Column)
	}
	if failure := cmp.Or(result.CandidateErr, result.ReferenceErr); failure != nil {
		return append(symptoms, symptom{Key: verify.Key{Variant: variant}, failure: signature(failure)})
	}
	for _, group := range result.Groups {
		for _, entry := range group.Tables {
			if entry.Absent != "" && result.First == nil { // a table that one side never wrote
				add(group.TableName, report.File, "")
			}
			for _, row := range entry.Detail {
				if row.Kind != report.Changed {
					add(group.TableName, row.Kind, "")
				}
				for _, cell := range row.Cells {
					add(group.TableName, row.Kind, cell.Column)
				}
			}
		}
	}
	return symptoms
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
