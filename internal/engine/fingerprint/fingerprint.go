// Package fingerprint identifies files by the SHA-256 of their content.
package fingerprint

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// unreadable is stored in place of the hash of a file that exists but cannot be
// read. A side that needs the file will report the cause.
const unreadable = "unreadable"

// Files holds the SHA-256 of each file that exists, by name.
type Files map[string]string

// Take hashes those of the named files that exist.
func Take(files fs.FS, names []string) Files {
	hashes := Files{}
	buffer := make([]byte, 64<<10)
	for _, name := range names {
		file, err := files.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		hashes[name] = unreadable
		if err != nil {
			continue
		}
		sum := sha256.New()
		// Hiding the file's WriteTo makes the copy use our one buffer.
		if _, err := io.CopyBuffer(sum, struct{ io.Reader }{file}, buffer); err == nil {
			hashes[name] = fmt.Sprintf("%x", sum.Sum(nil))
		}
		_ = file.Close() // only read
	}
	return hashes
}

// Of returns the hash of one file, or "" if it does not exist.
func Of(path string) string {
	name := filepath.Base(path)
	return Take(os.DirFS(filepath.Dir(path)), []string{name})[name]
}

// Sum returns one SHA-256 for all the files. It hashes the lines that sha256sum
// would print for them, in order of name.
func (f Files) Sum() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(sum, "%s  %s\n", f[name], name)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// Changed returns the sorted names of the files that were added, changed or
// removed between f and later.
func (f Files) Changed(later Files) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(f)), maps.Keys(later))
	names = slices.DeleteFunc(names, func(name string) bool { return f[name] == later[name] })
	slices.Sort(names)
	return slices.Compact(names)
}
