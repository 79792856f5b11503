// Package spill holds data in memory up to a limit, and the rest in a
// temporary file.
package spill

import (
	"errors"
	"fmt"
	"os"
)

// tempFile is a file in [os.TempDir] that is created by the first write.
type tempFile struct {
	file *os.File
	// named is true where the system cannot remove an open file.
	named bool
}

// create makes the file and removes its name at once, so that the system frees
// it however the process ends.
func (t *tempFile) create() error {
	if t.file != nil {
		return nil
	}
	file, err := os.CreateTemp("", "parity-spill-")
	if err != nil {
		return writeError(err)
	}
	t.file, t.named = file, os.Remove(file.Name()) != nil
	return nil
}

func (t *tempFile) writeAt(data []byte, offset int64) error {
	if _, err := t.file.WriteAt(data, offset); err != nil {
		return writeError(err)
	}
	return nil
}

func writeError(err error) error {
	return fmt.Errorf("cannot spill to the temporary folder (TMPDIR chooses another): %w", err)
}

func (t *tempFile) close() error {
	if t.file == nil {
		return nil
	}
	err := t.file.Close()
	if t.named {
		err = errors.Join(err, os.Remove(t.file.Name()))
	}
	t.file = nil
	return err
}
