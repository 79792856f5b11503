package compare

import (
	"context"
	"encoding/binary"
	"math/bits"

	"github.com/boatparity/boatparity/internal/base/spill"
)

// hashIndex lists rows of one side with a hash of each. It is in buckets by
// hash, so that each can be joined on its own, in a core's cache.
type hashIndex []spill.Bucket

// An entry is the hash and the row's index and, in an index with digests, the row's digest.
const entryBytes, digestBytes = 8 + 4, 8

func (c *comparison) newHashIndex() hashIndex {
	return c.store.Buckets(c.sizes.bucketsFor(max(c.tables[reference].size, c.tables[candidate].size)))
}

func (x hashIndex) add(hash uint64, index int32) {
	entry := x[hash&uint64(len(x)-1)].Add(entryBytes)
	binary.LittleEndian.PutUint64(entry, hash)
	binary.LittleEndian.PutUint32(entry[8:], uint32(index))
}

func (x hashIndex) addWithDigest(hash uint64, index int32, digest uint64) {
	entry := x[hash&uint64(len(x)-1)].Add(entryBytes + digestBytes)
	binary.LittleEndian.PutUint64(entry, hash)
	binary.LittleEndian.PutUint32(entry[8:], uint32(index))
	binary.LittleEndian.PutUint64(entry[entryBytes:], digest)
}

func (x hashIndex) release() {
	for i := range x {
		x[i].Release()
	}
}

// group is the rows of both sides that have one hash.
type group struct {
	hash uint64
	size [2]int32
	// first is each side's first row, until pairInOrder reuses it.
	first [2]int32
	// digests is the exclusive or of the rows' digests, so it is 0 for a pair with the same.
	digests uint64
}

// joinRule says what a join does with its groups. One with a single row on each
// side is always paired, and one with no row on a side is always left.
type joinRule struct {
	// links may be nil, to pair no rows and to mark all that both sides have as crowded.
	links *links
	// inOrder pairs the other groups' rows, the first with the first.
	inOrder bool
	// Otherwise, the rows of groups with at most maxRows on a side are marked in
	// crowded, for a [matcher] to pair.
	maxRows int32
	crowded [2]bitset
	// unsettled is nil unless the indexes have digests. It gets the reference's row of
	// each pair whose digests differ.
	unsettled bitset
}

// joined is what a join saw.
type joined struct {
	// repeated counts the rows whose hash an earlier row has.
	repeated [2]keyCounter
	// Whether there were groups to mark as crowded, and ones too large for that.
	anyCrowded, anyOversized bool
	crowded                  [2]bitset
}

// join groups the indexes' rows by hash, and applies the rule unless it is nil.
// It empties the indexes.
func (c *comparison) join(indexes [2]hashIndex, rule *joinRule) (joined, error) {
	pass := &joinPass{comparison: c, indexes: indexes, rule: rule}
	err := runWorkers(newWorkers(c, func() *joinWorker { return &joinWorker{pass: pass} }))
	return pass.joined, err
}

type joinPass struct {
	*comparison
	indexes [2]hashIndex
	rule    *joinRule
	next    int
	joined  joined
}

type joinWorker struct {
	pass   *joinPass
	bucket int
	// slots is an open-addressing hash table of positions in groups, plus one.
	slots  []int32
	groups []group
	buffer []byte
	pairs  []rowPair
	joined joined
}

func (w *joinWorker) take() (bool, error) {
	if w.pass.ctx.Err() != nil {
		return false, context.Cause(w.pass.ctx)
	}
	w.bucket = w.pass.next
	w.pass.next++
	return w.bucket < len(w.pass.indexes[reference]), nil
}

func (w *joinWorker) work() error {
	clear(w.slots)
	w.groups, w.pairs, w.joined = w.groups[:0], w.pairs[:0], joined{}
	for _, of := range bothSides {
		w.eachEntry(of, func(g *group, index int32) {
			if g.size[of]++; g.size[of] == 1 {
				g.first[of] = index
			} else {
				w.joined.repeated[of].add(max(g.first[of], index), 1) // a [repeatFinder] adds its first rows last
				g.first[of] = min(g.first[of], index)
			}
		})
	}
	if rule := w.pass.rule; rule != nil && w.pass.store.Err() == nil {
		w.apply(rule)
	}
	for _, index := range w.pass.indexes {
		index[w.bucket].Release()
	}
	return w.pass.store.Err()
}

func (w *joinWorker) emit() {
	if len(w.pairs) > 0 {
		w.pass.rule.links.linkAll(w.pairs)
	}
	all := &w.pass.joined
	for of, repeated := range w.joined.repeated {
		all.repeated[of].add(repeated.first, repeated.count)
	}
	all.anyCrowded, all.anyOversized = all.anyCrowded || w.joined.anyCrowded, all.anyOversized || w.joined.anyOversized
}

// eachEntry visits one side's rows of the bucket in order, each with its group.
func (w *joinWorker) eachEntry(of side, visit func(g *group, index int32)) {
	bucket, size := &w.pass.indexes[of][w.bucket], entryBytes
	if rule := w.pass.rule; rule != nil && rule.unsettled != nil {
		size += digestBytes
	}
	for i := range bucket.Blocks() {
		for entries := bucket.Block(i, &w.buffer); len(entries) >= size; entries = entries[size:] {
			g := w.groupOf(binary.LittleEndian.Uint64(entries))
			if size > entryBytes {
				g.digests ^= binary.LittleEndian.Uint64(entries[entryBytes:])
			}
			visit(g, int32(binary.LittleEndian.Uint32(entries[8:])))
		}
	}
}

// groupOf finds or adds a group.
func (w *joinWorker) groupOf(hash uint64) *group {
	if 4*len(w.groups) >= len(w.slots) {
		w.slots = make([]int32, max(2*len(w.slots), 16))
		for i := range w.groups {
			*w.slotOf(w.groups[i].hash) = int32(i + 1)
		}
	}
	slot := w.slotOf(hash)
	if *slot == 0 {
		w.groups = append(w.groups, group{hash: hash})
		*slot = int32(len(w.groups))
	}
	return &w.groups[*slot-1]
}

func (w *joinWorker) slotOf(hash uint64) *int32 {
	for i := bits.RotateLeft64(hash, 32); ; i++ { // the low bits chose the bucket
		if slot := &w.slots[i&uint64(len(w.slots)-1)]; *slot == 0 || w.groups[*slot-1].hash == hash {
			return slot
		}
	}
}

func (g *group) isPair() bool { return g.size == [2]int32{1, 1} }

// isAmbiguous reports whether the group has rows on both sides that the rule does
// not pair at once.
func (g *group) isAmbiguous(rule *joinRule) bool {
	return g.size[reference] > 0 && g.size[candidate] > 0 && (!g.isPair() || rule.links == nil)
}

func (w *joinWorker) apply(rule *joinRule) {
	anyAmbiguous := false
	for i := range w.groups {
		if g := &w.groups[i]; g.isAmbiguous(rule) {
			anyAmbiguous = true
		} else if g.isPair() {
			w.pairs = append(w.pairs, g.first)
			if g.digests != 0 {
				rule.unsettled.setShared(g.first[reference])
			}
		}
	}
	switch {
	case anyAmbiguous && rule.inOrder:
		w.pairInOrder()
	case anyAmbiguous:
		w.markCrowded(rule)
	}
}

func (w *joinWorker) markCrowded(rule *joinRule) {
	for _, of := range bothSides {
		w.eachEntry(of, func(g *group, index int32) {
			switch {
			case !g.isAmbiguous(rule):
			case max(g.size[reference], g.size[candidate]) > rule.maxRows:
				w.joined.anyOversized = true
			default:
				w.joined.anyCrowded = true
				rule.crowded[of].setShared(index)
			}
		})
	}
}

// pairInOrder lists each group's candidate rows, and deals them out to its
// reference rows.
func (w *joinWorker) pairInOrder() {
	w.pairs = w.pairs[:0] // the groups that are just a pair are dealt again
	var total int32
	for i := range w.groups {
		g := &w.groups[i]
		g.first, total = [2]int32{total, total}, total+g.size[candidate] // now the ends of its part of the list
	}
	list := make([]int32, total)
	w.eachEntry(candidate, func(g *group, index int32) {
		list[g.first[candidate]] = index
		g.first[candidate]++
	})
	w.eachEntry(reference, func(g *group, index int32) {
		if g.first[reference] < g.first[candidate] {
			w.pairs = append(w.pairs, rowPair{index, list[g.first[reference]]})
			g.first[reference]++
		}
	})
}
