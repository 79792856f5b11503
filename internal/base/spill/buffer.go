package spill

import "os"

// Buffer is written from start to end, and then read at any offset.
type Buffer struct {
	// Limit is the size beyond which the content moves to a file.
	Limit int

	data []byte
	temp tempFile
	size int64
}

// Write appends to the buffer.
func (b *Buffer) Write(data []byte) (int, error) {
	if b.temp.file == nil && len(b.data)+len(data) <= b.Limit {
		b.data, b.size = append(b.data, data...), b.size+int64(len(data))
		return len(data), nil
	}
	if b.temp.file == nil {
		if err := b.temp.create(); err != nil {
			return 0, err
		}
		if err := b.temp.writeAt(b.data, 0); err != nil {
			return 0, err
		}
		b.data = nil
	}
	if err := b.temp.writeAt(data, b.size); err != nil {
		return 0, err
	}
	b.size += int64(len(data))
	return len(data), nil
}

// Content returns what was written: data if file is nil, and otherwise the
// first size bytes of file.
func (b *Buffer) Content() (data []byte, file *os.File, size int64) {
	return b.data, b.temp.file, b.size
}

// Close frees the file.
func (b *Buffer) Close() error { return b.temp.close() }
