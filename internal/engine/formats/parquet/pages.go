package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/boatparity/boatparity/internal/base/blob"
)

// pageSource reads pages.
type pageSource struct {
	blob *blob.Blob
	// buffer holds a page until it is decompressed.
	buffer []byte
}

type pageHeader struct {
	format.PageHeader
	// Size is that of the page's body once it is decompressed.
	Size int
}

// entries returns the number of values in a page, nulls included.
func (h *pageHeader) entries() int {
	switch h.Type {
	case format.DataPage:
		return int(h.DataPageHeader.V.NumValues)
	case format.DataPageV2:
		return int(h.DataPageHeaderV2.V.NumValues)
	default:
		return int(h.DictionaryPageHeader.V.NumValues)
	}
}

// header reads the header of the page at an offset, and returns the offset of its body.
func (p *pageSource) header(at, end int64) (*pageHeader, int64, error) {
	// A header does not give its own length, and may hold long statistics.
	const usual, most = 256, 64 << 20
	for size := int64(usual); ; size *= 8 {
		data, err := p.blob.Window(&p.buffer, at, int(min(size, end-at)))
		if err != nil {
			return nil, 0, err
		}
		var h pageHeader
		n, err := decodeThrift(data, &h.PageHeader)
		h.Size, at = int(h.UncompressedPageSize), at+int64(n)
		switch {
		case (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)) && n == 0 && size < min(end-at, most):
			continue
		case err != nil:
			return nil, 0, damaged("a page's header: %w", err)
		case h.Size < 0 || h.entries() < 0 || h.CompressedPageSize < 0 || int64(h.CompressedPageSize) > end-at:
			return nil, 0, damaged("a page has an impossible size")
		case max(h.Size, int(h.CompressedPageSize)) > maxPageBytes:
			return nil, 0, errLargePage
		}
		return &h, at, nil
	}
}

// body reads and decompresses a page's body into out, and leaves room for slack more bytes.
func (p *pageSource) body(out []byte, h *pageHeader, at int64, codec format.CompressionCodec) ([]byte, error) {
	stored, err := p.blob.Window(&p.buffer, at, int(h.CompressedPageSize))
	if err != nil {
		return nil, err
	}
	if h.CRC != 0 && uint32(h.CRC) != crc32.ChecksumIEEE(stored) {
		return nil, damaged("a page fails its checksum")
	}
	levels := 0
	if v2 := &h.DataPageHeaderV2.V; h.Type == format.DataPageV2 { // its levels are never compressed
		levels = int(v2.RepetitionLevelsByteLength) + int(v2.DefinitionLevelsByteLength)
		if min(v2.RepetitionLevelsByteLength, v2.DefinitionLevelsByteLength) < 0 || levels > min(len(stored), h.Size) {
			return nil, damaged("a page has an impossible size")
		}
		if v2.IsCompressed.Valid && !v2.IsCompressed.V {
			codec = format.Uncompressed
		}
	}
	out = append(out[:0], stored[:levels]...)
	if h.Size > levels {
		out, err = decompress(out, stored[levels:], h.Size-levels, codec)
	}
	switch {
	case errors.Is(err, errUnknownCodec):
		return nil, err
	case err != nil:
		return nil, damaged("a page cannot be decompressed: %w", err)
	case len(out) != h.Size:
		return nil, damaged("a page is not of the size that it claims")
	}
	return slices.Grow(out, slack), nil
}

var errUnknownCodec = errors.New("it is compressed with LZO or an unknown codec, which cannot be read")

var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxPageBytes))
})

// decompress appends what the stored bytes hold, which should be size bytes. It
// believes a size only as far as the codec could reach it.
func decompress(out, stored []byte, size int, codec format.CompressionCodec) ([]byte, error) {
	const bestBlockRatio = 255 // LZ4's, which is above Snappy's
	out = slices.Grow(out, min(size, bestBlockRatio*len(stored))+slack)
	room := out[len(out):min(len(out)+size, cap(out))]
	switch codec {
	case format.Uncompressed:
		return append(out, stored...), nil
	case format.Snappy:
		if claimed, err := s2.DecodedLen(stored); err != nil || claimed > len(room) {
			return out, err
		}
		decoded, err := s2.Decode(room, stored)
		return out[:len(out)+len(decoded)], err
	case format.Lz4, format.Lz4Raw:
		if codec == format.Lz4 && hadoopLZ4(room, stored) {
			return out[:len(out)+len(room)], nil
		}
		n, err := lz4.UncompressBlock(stored, room)
		return out[:len(out)+n], err
	case format.Zstd:
		decoder, err := zstdDecoder()
		if err != nil {
			return nil, err
		}
		return decoder.DecodeAll(stored, out)
	case format.Gzip:
		stream, err := gzip.NewReader(bytes.NewReader(stored))
		if err != nil {
			return nil, err
		}
		return appendStream(out, stream, size)
	case format.Brotli:
		return appendStream(out, brotli.NewReader(bytes.NewReader(stored)), size)
	default:
		return nil, errUnknownCodec
	}
}

func appendStream(out []byte, stream io.Reader, size int) ([]byte, error) {
	buffer := bytes.NewBuffer(out)
	_, err := buffer.ReadFrom(io.LimitReader(stream, int64(size)+1))
	return buffer.Bytes(), err
}

// hadoopLZ4 fills out from blocks that each follow their two sizes, and reports
// whether the bytes are that. Other writers gave the same codec to one bare block.
func hadoopLZ4(out, stored []byte) bool {
	for len(stored) >= 8 {
		size, packed := int(binary.BigEndian.Uint32(stored)), int(binary.BigEndian.Uint32(stored[4:]))
		if size > len(out) || packed > len(stored)-8 {
			return false
		}
		if n, err := lz4.UncompressBlock(stored[8:8+packed], out[:size]); err != nil || n != size {
			return false
		}
		out, stored = out[size:], stored[8+packed:]
	}
	return len(out) == 0 && len(stored) == 0
}

// budget counts the bytes that the columns of one reader hold.
type budget struct{ atomic.Int64 }

func (b *budget) hold(bytes int) error {
	if b.Add(int64(bytes)) > maxHeldBytes {
		return fmt.Errorf("the pages that hold one row are larger than the limit of %d MiB: write the file with smaller pages or row groups", maxHeldBytes>>20)
	}
	return nil
}
