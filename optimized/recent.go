package optimized

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/optimized/internal/places"
)

func (r *reader) readRecent(tallies *[boatrace.NumBoats]rules.Tally) {
	text, starts := r.Text, r.Offsets()
	for boat := range tallies {
		var tally rules.Tally
		for _, session := range &r.columns.boats[boat].recent {
			if starts[uint(session.finishes)+1]-starts[session.finishes] > 1 {
				tally = tally.Plus(tallyFinishes(r.tiers.of(cellAt(text, starts, session.grade)), cellAt(text, starts, session.finishes)))
			}
		}
		tallies[boat] = tally
	}
}

// tierMemo is a small hash table that caches the tier of each grade.
type tierMemo [64]struct {
	key  uint64
	tier rules.Tier
}

func (m *tierMemo) of(grade []byte) rules.Tier {
	if len(grade) >= 8 || cap(grade) < 8 {
		return rules.TierOf(string(grade))
	}
	// The key is the grade's bytes, with a 1 bit above them to mark the length.
	end := uint64(1) << (8 * len(grade) & 63)
	key := binary.LittleEndian.Uint64(grade[:8])&(end-1) | end
	entry := &m[key*0x9e3779b97f4a7c15>>58]
	if entry.key != key {
		entry.key, entry.tier = key, rules.TierOf(string(grade))
	}
	return entry.tier
}

// placePoints holds what each place scores in a heat and in a final.
var placePoints = func() (tiers [rules.NumTiers]struct{ heat, final places.Points }) {
	for tier := range rules.Tier(rules.NumTiers) {
		for place := 1; place <= boatrace.NumBoats; place++ {
			digit := strconv.Itoa(place)
			tiers[tier].heat[place] = uint8(rules.TallyFinishes(tier, digit).Points)
			tiers[tier].final[place] = uint8(rules.TallyFinishes(tier, "["+digit+"]").Points)
		}
	}
	return tiers
}()

// tallyFinishes reads full-width places and spaces itself, and a final of one
// place at the end. It leaves whatever else it finds to the shared rule.
func tallyFinishes(tier rules.Tier, text []byte) (tally rules.Tally) {
	const finalLength = len("[１]")
	heats := text
	if cut := len(text) - finalLength; text[len(text)-1] == ']' && cut >= 0 && text[cut] == '[' {
		if digit := text[cut+1 : cut+4]; string(digit[:2]) == "１"[:2] && digit[2]-"１"[2] < boatrace.NumBoats {
			heats, tally = text[:cut], rules.Tally{Points: int(placePoints[tier].final[digit[2]&15]), Races: 1}
		}
	}
	if len(heats) > places.MaxLength {
		return rules.TallyFinishes(tier, string(text))
	}
	points, races, others := places.Add(heats, &placePoints[tier].heat)
	tally = tally.Plus(rules.Tally{Points: points, Races: races})
	if others == 0 {
		return tally
	}

	var buffer [places.MaxLength]byte
	rest := buffer[:0]
	for ; others != 0; others &= others - 1 {
		rest = append(rest, heats[bits.TrailingZeros64(others)])
	}
	switch {
	case len(rest) >= len(text)-1 && rules.IsMissing(string(text)): // "1.#IND" has one digit.
		return rules.Tally{}
	case bytes.IndexByte(rest, '[') >= 0 || bytes.Contains(rest, []byte("［")): // Some places may be inside a final.
		return rules.TallyFinishes(tier, string(text))
	}
	return tally.Plus(rules.TallyFinishes(tier, string(rest)))
}
