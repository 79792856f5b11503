package parquet

import (
	"slices"

	"github.com/parquet-go/parquet-go/format"
)

// leaf reads one leaf's chunks, some entries at a time.
type leaf struct {
	*node
	pages  pageSource
	budget *budget
	// marksOnly means that the values are not converted, and each cell's span is its mark.
	marksOnly bool
	// The chunk's unread pages are from at to end, and have so many entries.
	codec          format.CompressionCodec
	at, end        int64
	entriesInChunk int64
	dictionary     cells

	// The current page has so many entries left. Its values are in indexes if they
	// are booleans or in the dictionary, and otherwise in plain.
	entriesInPage            int
	repetitions, definitions runs
	indexes                  runs
	indexed                  *cells
	plain                    []byte

	// The entries that were last read. Only a leaf of a nested column has levels.
	cells
	repetitionOf, definitionOf []uint32

	// Buffers, and their bytes.
	page, expanded []byte
	decoded        cells
	numbers        []uint32
	held           int
}

// begin starts on a chunk.
func (l *leaf) begin(chunk *chunkMeta) {
	l.codec, l.at, l.end, l.entriesInChunk = chunk.Codec, chunk.start(), chunk.start()+chunk.Stored, chunk.Entries
	l.dictionary.reset()
}

// exhausted reports whether every entry of the chunk has been read.
func (l *leaf) exhausted() bool { return l.entriesInPage == 0 && l.entriesInChunk == 0 }

// read sets the leaf's cells to the next entries: at least one, and up to most.
func (l *leaf) read(most int, withLevels bool) error {
	count, present, err := l.advance(most, withLevels)
	if err != nil {
		return err
	}
	if err := l.readValues(present); err != nil {
		return err
	}
	// Move the values apart, from the last, to make room for the nulls.
	spans := slices.Grow(l.decoded.spans, count-present)[:count]
	levels, defined := l.definitionOf, l.defined
	for i := count - 1; i >= present; i-- {
		// Both cases only assign, so the compiler needs no branch, which would often be mispredicted.
		cell, left := spans[max(present, 1)-1], present-1
		if levels[i] != defined {
			cell, left = nullSpan, present
		}
		spans[i], present = cell, left
	}
	l.decoded.spans, l.spans = spans, spans
	return nil
}

// discard passes over entries without converting their values.
func (l *leaf) discard(entries int) error {
	const most = 4096 // levels at a time
	for entries > 0 {
		count, present, err := l.advance(min(entries, most), false)
		switch {
		case err != nil:
		case l.indexed != nil:
			err = l.indexes.discard(present)
		case l.width > 0:
			l.plain = l.plain[min(present*l.width, len(l.plain)):]
		default:
			for ; present > 0 && err == nil; present-- {
				_, l.plain, err = cutSized(l.plain)
			}
		}
		if err != nil {
			return err
		}
		entries -= count
	}
	return nil
}

// advance takes at least one and up to most entries of a page, and reads their
// levels. present of them have a value, which is left to the caller.
func (l *leaf) advance(most int, withLevels bool) (count, present int, err error) {
	if err := l.turnPage(); err != nil {
		return 0, 0, err
	}
	count = min(most, l.entriesInPage)
	l.entriesInPage -= count
	present, err = l.readLevels(count, withLevels)
	return count, present, err
}

// readLevels reads the levels of count entries, and returns how many have a value.
func (l *leaf) readLevels(count int, wanted bool) (present int, err error) {
	if !wanted && l.definitions.skipRun(l.defined, count) {
		return count, nil
	}
	if wanted {
		l.repetitionOf = resized(l.repetitionOf, count)
		if err := l.repetitions.read(l.repetitionOf); err != nil {
			return 0, err
		}
	}
	l.definitionOf = resized(l.definitionOf, count)
	if err := l.definitions.read(l.definitionOf); err != nil {
		return 0, err
	}
	highest, defined := uint32(0), l.defined
	for _, level := range l.definitionOf {
		highest = max(highest, level)
		if level == defined {
			present++
		}
	}
	if highest > defined {
		return 0, errLevels
	}
	return present, nil
}

var errLevels = damaged("its levels do not fit the schema")

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// readPlain reads count values in the plain encoding, and returns the rest of the page.
func (l *leaf) readPlain(into *cells, plain []byte, count int) (rest []byte, err error) {
	switch {
	case count > len(plain) || count*l.width > len(plain):
		return nil, errShortPage
	case l.marksOnly:
		into.spans = resized(into.spans, count)
		return markValues(into.spans, plain, l.width)
	}
	return l.decode(into, plain, count)
}

func (l *leaf) readValues(count int) (err error) {
	if l.indexed == nil {
		l.plain, err = l.readPlain(&l.decoded, l.plain, count)
		l.data = l.decoded.data
		return err
	}
	l.numbers = resized(l.numbers, count)
	if err := l.indexes.read(l.numbers); err != nil {
		return err
	}
	spans, known := resized(l.decoded.spans, count), l.indexed.spans
	for i, index := range l.numbers {
		if int(index) >= len(known) {
			return damaged("a value is not in its dictionary")
		}
		spans[i] = known[index]
	}
	l.data, l.decoded.spans = l.indexed.data, spans
	return nil
}
