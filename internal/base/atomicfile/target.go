package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks is how many links are followed in a row, as on Linux.
const maxLinks = 40

// followLinks returns the file that path finally names. Unlike
// filepath.EvalSymlinks it accepts a file that does not exist yet, and it
// stops at a descriptor, whose link leads to a file that the shell has open.
func followLinks(path string) (string, error) {
	for range maxLinks {
		info, err := os.Lstat(path)
		if err != nil || info.Mode()&(fs.ModeDevice|fs.ModeNamedPipe) != 0 {
			return path, nil //nolint:nilerr // Compare tells a new file from a path that cannot be used.
		}
		dir, name := filepath.Split(path)
		if dir, err = filepath.EvalSymlinks(dir + "."); err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		if info.Mode()&fs.ModeSymlink == 0 || isDescriptor(path) {
			return path, nil
		}
		if path, err = os.Readlink(path); err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			// Not filepath.Join, which would cancel a link against a "..".
			path = dir + string(filepath.Separator) + path
		}
	}
	return "", errors.New("too many levels of symbolic links")
}

// isStream reports whether path must be written to instead of replaced.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && (!info.Mode().IsRegular() || isDescriptor(path))
}
