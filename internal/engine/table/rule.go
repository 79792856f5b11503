package table

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"time"
)

// Rule compares the values of one column of two tables. The zero Rule is for
// two typed columns and forgives nothing. After [Rule.Bind] it is safe for
// concurrent use.
type Rule struct {
	// Values forgives spaces around text, and how a value is spelled.
	Values bool
	// Nulls lists the texts that equal null.
	Nulls []string
	// Zone, unless it is nil, is the zone of a timestamp that has none.
	Zone *time.Location
	// Absolute and Relative are the tolerances. Either suffices.
	Absolute, Relative *Limit
	// IgnoreListOrder forgives the order within a list, but not within lists inside it.
	IgnoreListOrder bool
	// Ignore forgives everything. It is for a part of a nested column.
	Ignore bool
	// Parts holds the rules for members of nested values, by name. A member that
	// has none takes this rule, without Parts and IgnoreListOrder.
	Parts map[string]*Rule

	lacks lacking
	keys  keyPlan
	// padded is true if one column is [Column.Padded], and the other may spell that padding.
	padded bool
	// members is the rule for a member that has none in Parts, and elements the
	// rule for the elements of a list. They are nil if that is this rule.
	members, elements *Rule
}

// lacking holds [Column.Lacks] of the reference and of the candidate.
type lacking [2]Kinds

// Bind tells the rule which two columns it is for.
func (r *Rule) Bind(reference, candidate *Column) *Rule {
	r.lacks, r.members, r.elements = lacking{reference.Lacks, candidate.Lacks}, nil, nil
	r.padded = reference.Padded && candidate.Untyped() || candidate.Padded && reference.Untyped()
	r.planKeys(reference, candidate)
	if len(r.Parts) > 0 || r.IgnoreListOrder {
		members, elements := *r, *r
		members.IgnoreListOrder, members.Parts = false, nil
		elements.IgnoreListOrder, elements.members = false, &members
		r.members, r.elements = &members, &elements
	}
	for _, part := range r.Parts {
		part.Bind(reference, candidate)
	}
	return r
}

// part returns a member's rule. An option cannot tell a dot in the member's name
// from one between two names, so the rule is found one step at a time.
func (r *Rule) part(name string) *Rule {
	named := r
	for step := range strings.SplitSeq(name, ".") {
		named = named.Parts[step]
		if named == nil {
			return cmp.Or(r.members, r)
		}
	}
	return named
}

func (r *Rule) element() *Rule { return cmp.Or(r.elements, r) }

// Tolerant reports whether the rule or one of its parts has a tolerance.
func (r *Rule) Tolerant() bool {
	for _, part := range r.Parts {
		if part.Tolerant() {
			return true
		}
	}
	return r.Absolute != nil || r.Relative != nil
}

// Outcome is how two values compare: [Same], or a set of the other constants. A
// nested value can need several options.
type Outcome uint16

// The outcomes. All but Differs mean that an option forgave something.
const (
	Differs Outcome = 1 << iota
	OtherSpaces
	OtherSpelling
	BothNull
	InZone
	WithinAbsolute
	WithinRelative
	OtherListOrder
	Ignored
	Same Outcome = 0
)

// Agrees reports whether the values are equal under the rule.
func (o Outcome) Agrees() bool { return o&Differs == 0 }

// Compare compares the reference's value with the candidate's.
func (r *Rule) Compare(a, b Value) Outcome { return r.compare(a, b, r.lacks, trail{}) }

// Walk is Compare, and also calls visit with each part of the values that is not
// the same. place is such as "[2].price", or "" for the whole value.
func (r *Rule) Walk(a, b Value, visit func(place string, a, b Value, outcome Outcome)) Outcome {
	return r.compare(a, b, r.lacks, trail{visit: visit})
}

// Meet reads two values as one kind, where a format's lack of that kind or the
// option Values allows it. The CSV cells "1.5" and "2" meet as numbers.
func (r *Rule) Meet(a, b Value) (x, y Value) { return r.meet(a, b, r.lacks) }

func (r *Rule) compare(a, b Value, lacks lacking, at trail) Outcome {
	if a.Identical(b) || r.padded && unpadded(a).Identical(unpadded(b)) {
		return Same
	}
	if r.Ignore {
		return at.report(a, b, Ignored)
	}
	bothText := a.form == FormText && b.form == FormText
	if r.forgivesNothing() && (bothText || a.IsFloat() && b.IsFloat() && math.Abs(a.Float()-b.Float()) > 0) { // the usual changes
		return at.report(a, b, Differs)
	}
	if a.IsNested() || b.IsNested() || bothText && r.Values && bytes.ContainsAny(a.Data(), "[{") {
		if outcome, ok := r.compareNested(a, b, lacks, at); ok {
			if bothText {
				outcome |= OtherSpelling
			}
			return outcome
		}
	}
	return at.report(a, b, r.compareWhole(a, b, lacks))
}

// compareWhole tries the ways in which two values can agree, the strictest first.
func (r *Rule) compareWhole(a, b Value, lacks lacking) Outcome {
	switch {
	case equal(a, b, lacks):
		return Same
	case r.forgivesNothing():
		return Differs
	case r.Values && trimmed(a).Identical(trimmed(b)):
		return OtherSpaces
	}
	x, y := r.meet(a, b, lacks)
	if r.Values && sameValue(x, y) {
		return OtherSpelling
	}
	if nullA, nullB := r.isNullText(a, lacks[0]), r.isNullText(b, lacks[1]); nullA || nullB {
		if equal(r.blanked(a, nullA, lacks[0]), r.blanked(b, nullB, lacks[1]), lacks) {
			return BothNull
		}
		return Differs
	}
	var zoned Outcome
	if r.Zone != nil && x.form != y.form && x.Kind() == KindTimestamp && y.Kind() == KindTimestamp {
		x, y, zoned = onTheWall(x, r.Zone), onTheWall(y, r.Zone), InZone
		if sameValue(x, y) {
			return InZone
		}
	}
	return zoned | r.tolerate(x, y)
}

// forgivesNothing reports whether no option applies to a value that is not nested.
func (r *Rule) forgivesNothing() bool {
	return !r.Values && r.Nulls == nil && r.Zone == nil && r.Absolute == nil && r.Relative == nil
}

// equal compares two values with no option. Two texts are equal only if their
// characters are, whatever they spell.
func equal(a, b Value, lacks lacking) bool {
	if a.Kind() != b.Kind() {
		a, b = asOneKind(a, b, lacks, 0)
	}
	return sameValue(a, b)
}

// sameValue compares two values by their kind and value, whatever their width or unit.
func sameValue(a, b Value) bool {
	switch kind := a.Kind(); {
	case kind != b.Kind():
		return false
	case kind == KindNull:
		return true
	case kind == KindNumber:
		return sameNumber(a, b)
	case kind == KindTimestamp && a.IsEndless(): // infinity is the same in every zone
		return a.bits == b.bits
	}
	return a.Identical(b)
}

func (r *Rule) meet(a, b Value, lacks lacking) (x, y Value) {
	if !r.Values {
		return asOneKind(a, b, lacks, 0)
	}
	if a.form != FormBytes && b.form != FormBytes { // there a space is data
		a, b = trimmed(a), trimmed(b)
	}
	x, y = asOneKind(a, b, lacks, Spellable)
	if x.form != y.form {
		x, y = midnight(x), midnight(y)
	}
	return x, y
}

// asOneKind reads each value as what it spells, and prefers the other's kind,
// since "10:30:00" is a time and also a duration. A text may spell the kinds that
// its format lacks, and those in also.
func asOneKind(a, b Value, lacks lacking, also Kinds) (x, y Value) {
	x, y = Guess(a, lacks[0].inText()|also), Guess(b, lacks[1].inText()|also)
	if x.Kind() == y.Kind() {
		return x, y
	}
	if spelled, ok := spelledAs(a, y.Kind(), lacks[0], also); ok {
		return spelled, y
	}
	if spelled, ok := spelledAs(b, x.Kind(), lacks[1], also); ok {
		return x, spelled
	}
	return x, y
}

func spelledAs(v Value, kind Kind, lacks, also Kinds) (Value, bool) {
	switch {
	case v.form == FormText && (lacks.inText() | also).Has(kind):
		return Spelled(v.Data(), kind)
	case v.form == FormInt && kind == KindBoolean && lacks.Has(KindBoolean):
		return Bool(v.bits == 1), v.bits == 0 || v.bits == 1
	}
	return v, false
}

// inText returns those of the lacking kinds that are spelled as text. A format
// that has numbers spells a boolean as 0 or 1 instead.
func (s Kinds) inText() Kinds {
	if s.Has(KindNumber) {
		return s
	}
	return s &^ (1 << KindBoolean)
}

// trimmed removes the spaces and tabs around a text.
func trimmed(v Value) Value {
	if n := len(v.Data()); v.form == FormText && n > 0 && (v.Data()[0] <= ' ' || v.Data()[n-1] <= ' ') {
		v.data = viewOf(bytes.Trim(v.Data(), " \t"))
	}
	return v
}

// unpadded removes the spaces after a text.
func unpadded(v Value) Value {
	if v.form == FormText {
		return Text(bytes.TrimRight(v.Data(), " "))
	}
	return v
}

// midnight turns a date into the timestamp of its beginning.
func midnight(v Value) Value {
	if v.form == FormDate {
		return Timestamp(v.Seconds())
	}
	return v
}

// onTheWall turns an instant into what a clock in the zone shows then. The other
// way round would be ambiguous in the hour that repeats when clocks go back.
func onTheWall(v Value, zone *time.Location) Value {
	if v.form != FormInstant || v.IsEndless() {
		return v
	}
	_, offset := time.Unix(v.Seconds()).In(zone).Zone()
	return Timestamp(v.bits+int64(offset), int64(v.nanos))
}

// isNullText reports whether a value equals one of Nulls, read as a CSV cell is.
// Bytes are no text, so they never do.
func (r *Rule) isNullText(v Value, lacks Kinds) bool {
	return v.form != FormBytes && slices.ContainsFunc(r.Nulls, func(text string) bool {
		null, both := Text(text), lacking{AllButText, lacks}
		return equal(null, v, both) || r.Values && (trimmed(null).Identical(trimmed(v)) || sameValue(r.meet(null, v, both)))
	})
}

// blanked replaces a value that counts as null by its format's null.
func (r *Rule) blanked(v Value, isNull bool, lacks Kinds) Value {
	switch {
	case isNull && lacks.Has(KindNull):
		return Text("")
	case isNull:
		return Null()
	case r.Values:
		return trimmed(v)
	}
	return v
}
