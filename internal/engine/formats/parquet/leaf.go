package parquet

import (
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/format"
)

// leaf reads one leaf's chunks, some entries at a time.
type leaf struct {
	*node
	pages *pageSource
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
	for i := count - 1; i >= present; i-- {
		if l.definitionOf[i] == l.defined {
			present--
			spans[i] = spans[present]
		} else {
			spans[i] = nullSpan
		}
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
	for l.entriesInPage == 0 {
		if err := l.nextPage(); err != nil {
			return 0, 0, err
		}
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

func (l *leaf) readValues(count int) (err error) {
	if l.indexed == nil {
		l.plain, err = l.decode(&l.decoded, l.plain, count)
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

func (l *leaf) nextPage() error {
	if l.entriesInChunk == 0 || l.at == l.end {
		return damaged("it has fewer values than the table has rows")
	}
	header, at, err := l.pages.header(l.at, l.end)
	if err != nil {
		return err
	}
	l.at = at + int64(header.CompressedPageSize)
	if header.Type == format.IndexPage {
		return nil
	}
	l.page, err = l.pages.body(l.page, header, at, l.codec)
	switch {
	case err != nil:
		return err
	case header.Type == format.DictionaryPage:
		err = l.readDictionary(header.entries())
	default:
		err = l.beginPage(header)
	}
	if err != nil {
		return err
	}
	before := l.held
	l.held = cap(l.page) + cap(l.expanded) + cap(l.dictionary.data) + 8*cap(l.dictionary.spans)
	return l.pages.hold(l.held - before)
}

func (l *leaf) readDictionary(count int) error {
	const bytesPerEntry = 16 // about what a short value takes once it is decoded
	switch {
	case count > maxPageBytes/bytesPerEntry && count <= len(l.page):
		return errLargePage
	case l.physical == format.Boolean:
		return damaged("booleans have a dictionary")
	}
	_, err := l.decode(&l.dictionary, l.page, count)
	return err
}

// booleans lets a boolean be read as an index, of one bit, into a dictionary.
var booleans = func() (c cells) {
	boolean, _ := named("boolean", nil)
	_, _ = boolean.decode(&c, []byte{0, 1}, 2) // both values are there
	return c
}()

// beginPage finds the levels and the values in a data page.
func (l *leaf) beginPage(h *pageHeader) (err error) {
	count := h.entries()
	if int64(count) > l.entriesInChunk || h.Type != format.DataPage && h.Type != format.DataPageV2 {
		return damaged("a page does not fit its column")
	}
	l.entriesInPage, l.entriesInChunk = count, l.entriesInChunk-int64(count)
	v1, v2, data := &h.DataPageHeader.V, &h.DataPageHeaderV2.V, l.page
	levels := func(highest uint32, encoding format.Encoding, size int32) runs {
		r := runs{width: uint(bits.Len32(highest))}
		switch {
		case h.Type == format.DataPageV2:
			r.data, data = data[:size], data[size:]
		case highest > 0 && encoding != format.RLE:
			err = damaged("a page's levels have the encoding %d", encoding)
		case highest > 0 && err == nil:
			r.data, data, err = cutSized(data)
		}
		if highest == 0 { // they are all 0, and not stored
			r.left = count
		}
		return r
	}
	l.repetitions = levels(l.repeated, v1.RepetitionLevelEncoding, v2.RepetitionLevelsByteLength)
	l.definitions = levels(l.defined, v1.DefinitionLevelEncoding, v2.DefinitionLevelsByteLength)
	switch {
	case err != nil:
		return err
	case h.Type == format.DataPageV2:
		return l.beginValues(data, v2.Encoding)
	}
	return l.beginValues(data, v1.Encoding)
}

func (l *leaf) beginValues(data []byte, encoding format.Encoding) (err error) {
	l.indexed, l.indexes = nil, runs{width: 1}
	switch isBoolean := l.physical == format.Boolean; {
	case len(data) == 0: // every entry is null
		l.plain = nil
	case encoding == format.RLEDictionary || encoding == format.PlainDictionary: //nolint:staticcheck // files still have it
		l.indexed, l.indexes = &l.dictionary, runs{width: uint(data[0]), data: data[1:]}
		l.dictionary.data = slices.Grow(l.dictionary.data, slack)
	case isBoolean && encoding == format.Plain:
		l.indexed, l.indexes.packed, l.indexes.left = &booleans, data[:len(data)+8], 8*len(data)
	case isBoolean && encoding == format.RLE:
		l.indexed = &booleans
		l.indexes.data, _, err = cutSized(data)
	case encoding == format.Plain:
		l.plain = data
	case isBoolean:
		err = damaged("a page of booleans has the encoding %d", encoding)
	default:
		l.expanded, err = l.toPlain(l.expanded[:0], data, encoding, l.entriesInPage)
		l.plain = l.expanded
	}
	return err
}
