package problems

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// Strictness is the value of --strict and --allow.
type Strictness struct {
	On      bool
	Allowed Allowances
}

// Allowance names warnings that do not stop a strict run: those of a kind,
// either in all files or in the files of one family.
type Allowance struct {
	Kind   boatrace.ProblemKind
	Family boatrace.Family // empty for all files
}

// AllowanceFor returns the narrowest allowance that covers a warning.
func AllowanceFor(p boatrace.Problem) Allowance {
	for _, family := range families() {
		if strings.HasPrefix(p.File+"/", family.Dir()+"/") && slices.Contains(dailyKinds, p.Kind) {
			return Allowance{p.Kind, family}
		}
	}
	return Allowance{Kind: p.Kind}
}

// ParseAllowance reads KIND or KIND:FAMILY. A family may be given by its short
// name, such as title, or its folder, such as programs/title.
func ParseAllowance(text string) (Allowance, error) {
	name, familyName, hasFamily := strings.Cut(text, ":")
	kind := boatrace.ProblemKind(name)
	switch {
	case kind.IsError():
		return Allowance{}, fmt.Errorf("%s is an error, and only a warning can be allowed", kind)
	case !slices.Contains(WarningKinds(), name):
		return Allowance{}, fmt.Errorf("unknown warning %q: use one of %s", name, strings.Join(WarningKinds(), ", "))
	case !hasFamily:
		return Allowance{Kind: kind}, nil
	case !slices.Contains(dailyKinds, kind):
		return Allowance{}, fmt.Errorf("%s is not about daily files, so it takes no family", kind)
	}
	var names []string
	for _, family := range families() {
		if slices.Contains([]string{shortName(family), string(family), path.Base(string(family))}, familyName) {
			return Allowance{kind, family}, nil
		}
		names = append(names, shortName(family))
	}
	return Allowance{}, fmt.Errorf("unknown family %q: use one of %s", familyName, strings.Join(names, ", "))
}

// String returns the allowance as --allow takes it.
func (a Allowance) String() string {
	if a.Family == "" {
		return string(a.Kind)
	}
	return string(a.Kind) + ":" + shortName(a.Family)
}

// families returns every family that a warning can be about.
func families() []boatrace.Family {
	return append(boatrace.Families(), schema.Predictions, schema.Strengths)
}

func shortName(family boatrace.Family) string {
	if family == boatrace.Results { // its folder's name, realtime, would mislead
		return "results"
	}
	return path.Base(string(family))
}

// Allowances is the value of --allow.
type Allowances []Allowance

// Cover reports whether the problem is a warning that is allowed.
func (a Allowances) Cover(p boatrace.Problem) bool {
	return slices.Contains(a, Allowance{Kind: p.Kind}) || slices.Contains(a, AllowanceFor(p))
}

// Hint returns the suffix for a warning's line: "[--allow KIND]", or "[allowed:
// KIND]" if that flag was given. For an error it returns "".
func (a Allowances) Hint(p boatrace.Problem) string {
	switch {
	case p.Kind.IsError():
		return ""
	case a.Cover(p):
		return fmt.Sprintf(" [allowed: %s]", AllowanceFor(p))
	}
	return fmt.Sprintf(" [--allow %s]", AllowanceFor(p))
}
