package rules

import (
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// Finish reads a slot's 着順. It returns 0 for a token that gives no run.
func Finish(cell string) boatrace.Finish {
	if place, ok := Integer(cell); ok {
		return boatrace.Finish(OneToSix(place))
	}
	token := strings.TrimSpace(cell)
	switch token {
	case "Ｆ":
		return boatrace.Flying
	case "Ｌ":
		return boatrace.Late
	}
	for finish := boatrace.Flying; finish <= boatrace.EngineStalled; finish++ {
		if token == finish.String() {
			return finish
		}
	}
	return 0
}

// OneToSix returns n if it can be a boat, a course or a place, and else 0.
func OneToSix(n int64) uint8 {
	if n < 1 || n > boatrace.NumBoats {
		return 0
	}
	return uint8(n)
}

// Class reads a 級別 cell. canClaim reports whether the boat's runs count for its
// motor. It is true for a missing cell, which gives the empty class, and false
// for a cell of white space.
func Class(cell string) (class boatrace.Class, canClaim bool) {
	if IsMissing(cell) {
		return "", true
	}
	class = boatrace.Class(strings.TrimSpace(cell))
	return class, class != ""
}

// IsKnownClass reports whether the class is one of the four that exist.
func IsKnownClass(class boatrace.Class) bool { return isClassA(class) || isClassB(class) }

func isClassA(class boatrace.Class) bool { return class == "A1" || class == "A2" }
func isClassB(class boatrace.Class) bool { return class == "B1" || class == "B2" }

// topGradeTags mark a top-grade session. Unlike the tags in [tiers], they lack
// "GⅠ" with an ASCII G, to match the Python program.
var topGradeTags = []string{"SG", "ＳＧ", "PG", "ＰＧ", "G1", "Ｇ１", "ＧⅠ"}

// SessionBucket returns the bucket of a session with the given グレード.
func SessionBucket(grade string) boatrace.Bucket {
	if hasTag(grade, topGradeTags) {
		return boatrace.BucketTop
	}
	return boatrace.BucketOther
}

// RunBucket returns the bucket of a run in a session of the given bucket.
func RunBucket(class boatrace.Class, session boatrace.Bucket) boatrace.Bucket {
	if isClassB(class) {
		return boatrace.BucketAll
	}
	return session
}

func hasTag(grade string, tags []string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return strings.Contains(grade, tag) })
}

// Label returns a レース回 cell as the outputs show it: "01R" becomes "1R".
func Label(cell string) string {
	if IsMissing(cell) {
		return ""
	}
	return strings.TrimLeft(cell, "0")
}
