package parquet

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/boatparity/boatparity/internal/base/blob"
)

// footer is the part of [format.FileMetaData] that is read. It takes a tenth of
// the memory, and allows a key without a value, as the format does.
type footer struct {
	Schema    []format.SchemaElement `thrift:"2,required"`
	Rows      int64                  `thrift:"3,required"`
	RowGroups []rowGroup             `thrift:"4,required"`
	Metadata  []struct {
		Key   string `thrift:"1,required"`
		Value string `thrift:"2,optional"`
	} `thrift:"5,optional"`
	Encryption *struct{} `thrift:"8,optional"`
}

type rowGroup struct {
	Chunks []struct {
		File string    `thrift:"1,optional"`
		Meta chunkMeta `thrift:"3,required"`
	} `thrift:"1,required"`
	Rows int64 `thrift:"3,required"`
}

type chunkMeta struct {
	Type         format.Type             `thrift:"1,required"`
	Codec        format.CompressionCodec `thrift:"4,required"`
	Entries      int64                   `thrift:"5,required"`
	Size         int64                   `thrift:"6,required"` // uncompressed, and then as [table.Table.Size]
	Stored       int64                   `thrift:"7,required"`
	DataAt       int64                   `thrift:"9,required"`
	DictionaryAt int64                   `thrift:"11,optional"`
}

// start returns the offset of the chunk's first page. Some writers put 0 for a
// page that the chunk does not have.
func (c *chunkMeta) start() int64 {
	if c.DictionaryAt > 0 && (c.DictionaryAt < c.DataAt || c.DataAt == 0) {
		return c.DictionaryAt
	}
	return c.DataAt
}

func (f *footer) value(key string) string {
	for _, pair := range f.Metadata {
		if pair.Key == key {
			return pair.Value
		}
	}
	return ""
}

var errEncrypted = errors.New("it is an encrypted Parquet file, which cannot be read")

// readFooter reads the end of a file: the footer, its length, and the magic.
func readFooter(file *blob.Blob) (*footer, error) {
	const tailBytes = 8
	if file.Size < int64(len(magic))+tailBytes {
		return nil, damaged("it has only %d bytes", file.Size)
	}
	tail, err := file.Window(new([]byte), file.Size-tailBytes, tailBytes)
	if err != nil {
		return nil, err
	}
	length := int64(binary.LittleEndian.Uint32(tail))
	switch {
	case string(tail[4:]) == "PARE":
		return nil, errEncrypted
	case string(tail[4:]) != magic || length > file.Size-tailBytes:
		return nil, damaged("it does not end in a footer")
	case length > maxFooterBytes:
		return nil, fmt.Errorf("its footer is larger than the limit of %d MiB", maxFooterBytes>>20)
	}
	data, err := file.Window(new([]byte), file.Size-tailBytes-length, int(length))
	if err != nil {
		return nil, err
	}
	var f footer
	if _, err := decodeThrift(data, &f); err != nil {
		return nil, damaged("its footer: %w", err)
	}
	if f.Encryption != nil {
		return nil, errEncrypted
	}
	return &f, nil
}

var compact thrift.CompactProtocol

// decodeThrift decodes the struct at the start of data, and returns its length.
func decodeThrift[T footer | format.PageHeader](data []byte, into *T) (int, error) {
	// The decoder allocates whatever length a list claims, and recurses without a
	// limit. So first walk the data to see that all of it is there.
	walk := thriftWalk{BytesReader: compact.NewReaderFromBytes(data)}
	if err := walk.value(thrift.STRUCT, 0); err != nil {
		return 0, err
	}
	return walk.BytesRead(), thrift.NewDecoder(compact.NewReaderFromBytes(data)).Decode(into)
}

type thriftWalk struct {
	thrift.BytesReader
	structs int
}

func (w *thriftWalk) value(of thrift.Type, depth int) (err error) {
	const maxStructs = 1 << 23
	switch {
	case depth > maxDepth || w.structs > maxStructs:
		err = errors.New("it has too many parts")
	case of == thrift.TRUE || of == thrift.FALSE || of == thrift.I8:
		_, err = w.ReadInt8()
	case of == thrift.I16 || of == thrift.I32 || of == thrift.I64:
		_, err = w.ReadInt64()
	case of == thrift.DOUBLE:
		_, err = w.ReadFloat64()
	case of == thrift.BINARY:
		_, err = w.ReadBytes()
	case of == thrift.LIST:
		var list thrift.List
		for list, err = w.ReadList(); err == nil && list.Size > 0; list.Size-- {
			err = w.value(list.Type, depth+1)
		}
	case of == thrift.STRUCT:
		w.structs++
		err = w.fields(depth + 1)
	default:
		err = fmt.Errorf("it has a field of the unknown type %d", of)
	}
	return err
}

func (w *thriftWalk) fields(depth int) error {
	for {
		field, err := w.ReadField()
		if err != nil || field.Type == thrift.STOP {
			return err
		}
		if field.Type == thrift.TRUE || field.Type == thrift.FALSE { // the type is the value
			continue
		}
		if err := w.value(field.Type, depth); err != nil {
			return err
		}
	}
}
