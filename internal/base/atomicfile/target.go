package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks is how many links are followed in a row, as on Linux.
const maxLinks = 40

// followLinks resolves the symbolic links in path. Unlike filepath.EvalSymlinks
// it accepts a file that does not exist yet. It stops at /dev/fd/N, because
// that links to a file that the shell has open, which must not be replaced.
func followLinks(path string) (string, error) {
	for range maxLinks {
		info, err := os.Lstat(path)
		if err != nil || info.Mode()&(fs.ModeDevice|fs.ModeNamedPipe) != 0 {
			return path, nil //nolint:nilerr // A new file is fine, and Compare reports any other error.
		}
		dir, name := filepath.Split(path)
		dir, err = filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		if info.Mode()&fs.ModeSymlink == 0 || isDescriptor(path) {
			return path, nil
		}
		path, err = os.Readlink(path)
		if err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			// Avoid filepath.Join: it removes "x/..", which is wrong if x is a link.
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
