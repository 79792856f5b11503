package table

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
)

// trail is where in a nested value a comparison is. Without visit it is not kept.
type trail struct {
	place string
	visit func(place string, a, b Value, outcome Outcome)
}

func (t trail) into(before, step, after string) trail {
	if t.visit != nil {
		t.place += before + step + after
	}
	return t
}

func (t trail) report(a, b Value, outcome Outcome) Outcome {
	if t.visit != nil && outcome != Same {
		t.visit(t.place, a, b, outcome)
	}
	return outcome
}

// compareNested compares two values part by part. It returns false unless both
// are, or spell, nested values of one kind.
func (r *Rule) compareNested(a, b Value, lacks lacking, at trail) (Outcome, bool) {
	x, y := r.meet(a, b, lacks)
	for side, original := range [2]Value{a, b} {
		if original.form == FormText {
			lacks[side] = NotInJSON
		}
	}
	switch {
	case !x.IsNested() || !y.IsNested():
		return Differs, false
	case x.form == FormList && y.form == FormList:
		return r.compareLists(x, y, lacks, at), true
	case x.form == y.form,
		x.form == FormStruct && y.form == FormMap && lacks[0].Has(KindMap),
		x.form == FormMap && y.form == FormStruct && lacks[1].Has(KindMap):
		return r.compareMembers(x, y, lacks, at), true
	}
	return Differs, false
}

func (r *Rule) compareLists(a, b Value, lacks lacking, at trail) (outcome Outcome) {
	as, bs := slices.Collect(a.Elements()), slices.Collect(b.Elements())
	if len(as) != len(bs) {
		return at.report(a, b, Differs)
	}
	inOrder := func(at trail) (outcome Outcome) {
		for i := range as {
			outcome |= r.element().compare(as[i], bs[i], lacks, at.into("[", strconv.Itoa(i), "]"))
		}
		return outcome
	}
	if !r.IgnoreListOrder || inOrder(trail{}).Agrees() {
		return inOrder(at)
	}
	// Sorting puts equal elements opposite each other, so the search below is short.
	r.element().sortByKey(as)
	r.element().sortByKey(bs)
	for i := range as {
		j := i
		for j < len(bs) && !r.element().compare(as[i], bs[j], lacks, trail{}).Agrees() {
			j++
		}
		if j == len(bs) {
			return at.report(a, b, Differs)
		}
		bs[i], bs[j] = bs[j], bs[i]
	}
	return at.report(a, b, OtherListOrder) | inOrder(at)
}

// sortByKey sorts by size first if there is a tolerance. Otherwise, with a limit of 1,
// the 2 of [1, 2] would take the 2 of [2, 3], and leave 1 against 3.
func (r *Rule) sortByKey(values []Value) {
	var x, y []byte
	tolerant := r.Tolerant()
	slices.SortFunc(values, func(a, b Value) int {
		if tolerant && r.Magnitude(a) != r.Magnitude(b) {
			return cmp.Compare(r.Magnitude(a), r.Magnitude(b))
		}
		x, y = r.AppendKey(x[:0], a), r.AppendKey(y[:0], b)
		return bytes.Compare(x, y)
	})
}

// compareMembers compares structs by their members' names, and maps by their keys.
func (r *Rule) compareMembers(a, b Value, lacks lacking, at trail) (outcome Outcome) {
	type member struct{ key, value Value }
	others := map[string][]member{} // a map may repeat a key
	for key, value := range b.Members() {
		others[key.String()] = append(others[key.String()], member{key, value})
	}
	// A member that a JSON object lacks is null. Elsewhere it is a difference.
	lone := func(name string, x, y Value) Outcome {
		if part := r.part(name); part.Ignore || (lacks[0] | lacks[1]).Has(KindMap) {
			return part.compare(x, y, lacks, at.into(".", name, ""))
		}
		return at.into(".", name, "").report(x, y, Differs)
	}
	for key, value := range a.Members() {
		name := key.String()
		if len(others[name]) == 0 {
			outcome |= lone(name, value, Absent())
			continue
		}
		other := others[name][0]
		others[name] = others[name][1:]
		if a.form == b.form && !equal(key, other.key, lacks) { // such as the keys 1 and "1"
			outcome |= at.into(".", name, "").report(key, other.key, Differs)
		}
		outcome |= r.part(name).compare(value, other.value, lacks, at.into(".", name, ""))
	}
	for key := range b.Members() {
		if name := key.String(); len(others[name]) > 0 {
			outcome |= lone(name, Absent(), others[name][0].value)
			others[name] = others[name][1:]
		}
	}
	return outcome
}
