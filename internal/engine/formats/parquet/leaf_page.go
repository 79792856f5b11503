package parquet

import (
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/format"
)

// turnPage goes on to a page that has entries left.
func (l *leaf) turnPage() (err error) {
	for l.entriesInPage == 0 && err == nil {
		err = l.nextPage()
	}
	return err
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
	l.held = cap(l.pages.buffer) + cap(l.page) + cap(l.expanded) + cap(l.dictionary.data) + 8*cap(l.dictionary.spans)
	return l.budget.hold(l.held - before)
}

func (l *leaf) readDictionary(count int) error {
	const bytesPerEntry = 16 // about what a short value takes once it is decoded
	switch {
	case count > maxPageBytes/bytesPerEntry && count <= len(l.page):
		return errLargePage
	case l.physical == format.Boolean:
		return damaged("booleans have a dictionary")
	}
	_, err := l.readPlain(&l.dictionary, l.page, count)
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
