package filetree

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Save writes content to path, and creates its folders if need be. It is for
// files that nobody reads yet: package atomicfile replaces an output.
func Save(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// Copy is [Save] with the content of the file from.
func Copy(to, from string) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	return errors.Join(Save(to, file), file.Close())
}
