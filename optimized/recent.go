package optimized

import (
	"encoding/binary"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/rules"
)

func (r *reader) readRecent(tallies *[boatrace.NumBoats]rules.Tally) {
	for boat := range tallies {
		var tally rules.Tally
		for _, session := range &r.columns.boats[boat].recent {
			if finishes := r.cell(session.finishes); len(finishes) > 0 {
				tally = tally.Plus(tallyFinishes(r.tiers.of(r.cell(session.grade)), finishes))
			}
		}
		tallies[boat] = tally
	}
}

// tierMemo remembers the tiers of the few grades that there are.
type tierMemo [64]struct {
	key  uint64
	tier rules.Tier
}

func (m *tierMemo) of(grade []byte) rules.Tier {
	if len(grade) >= 8 || cap(grade) < 8 {
		return rules.TierOf(string(grade))
	}
	// The key is the grade's bytes under a bit that marks their end.
	end := uint64(1) << (8 * len(grade) & 63)
	key := binary.LittleEndian.Uint64(grade[:8])&(end-1) | end
	entry := &m[key*0x9e3779b97f4a7c15>>58]
	if entry.key != key {
		entry.key, entry.tier = key, rules.TierOf(string(grade))
	}
	return entry.tier
}

// Nearly every character of a 着順列 is one of these seven, each three bytes
// long. The low bits of its last byte are its index here.
var usualCharacters = [8]string{"　", "１", "２", "３", "４", "５", "６", "　"}

// usualWords holds their bytes, and usualTallies what they add in a heat and
// in a final, with the points above the races.
var usualWords, usualTallies = func() (words [8]uint32, tallies [rules.NumTiers]struct{ heat, final [8]uint64 }) {
	pack := func(t rules.Tally) uint64 { return uint64(t.Points)<<32 | uint64(t.Races) }
	for i, character := range usualCharacters {
		words[i] = threeBytes([]byte(character))
		for tier := range rules.Tier(rules.NumTiers) {
			tallies[tier].heat[i] = pack(rules.TallyFinishes(tier, character))
			tallies[tier].final[i] = pack(rules.TallyFinishes(tier, "["+character+"]"))
		}
	}
	return words, tallies
}()

func threeBytes(b []byte) uint32 { return uint32(binary.LittleEndian.Uint16(b)) | uint32(b[2])<<16 }

// tallyFinishes reads the usual characters, and a final of one, itself. From
// the first other character on, it leaves the text to the shared rule.
func tallyFinishes(tier rules.Tier, text []byte) rules.Tally {
	adds := &usualTallies[tier]
	var sum uint64
	at := 0
	for ; at+3 <= len(text); at += 3 {
		word := threeBytes(text[at : at+3])
		i := word >> 16 & 7
		if word != usualWords[i] {
			break
		}
		sum += adds.heat[i]
	}
	rest := text[at:]
	if len(rest) == 5 && rest[0] == '[' && rest[4] == ']' && threeBytes(rest[1:]) == usualWords[rest[3]&7] {
		sum, rest = sum+adds.final[rest[3]&7], nil
	}
	tally := rules.Tally{Points: int(sum >> 32), Races: int(uint32(sum))}
	if len(rest) == 0 || rules.IsMissing(string(text)) {
		return tally
	}
	return tally.Plus(rules.TallyFinishes(tier, string(rest)))
}
