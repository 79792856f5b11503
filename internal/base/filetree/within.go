package filetree

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Within reports whether path, which need not exist, is root or is below it.
func Within(path, root string) bool {
	want, err := os.Stat(root)
	if err != nil {
		return false
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, want) {
			return true
		}
		if target, err := filepath.EvalSymlinks(path); err == nil && target != path && Within(target, root) {
			return true
		}
	}
	return false
}

// SamePlace reports whether two paths, which need not exist, are one name in one
// folder.
func SamePlace(a, b string) bool {
	dirA, errA := os.Stat(filepath.Dir(a))
	dirB, errB := os.Stat(filepath.Dir(b))
	inSameFolder := filepath.Dir(a) == filepath.Dir(b) || errA == nil && errB == nil && os.SameFile(dirA, dirB)
	return inSameFolder && filepath.Base(a) == filepath.Base(b)
}

// Holds reports whether file is an existing regular file that is root itself or
// is anywhere under the folder root. It compares files, not paths, so links are
// recognised.
func Holds(root, file string) bool {
	target, err := os.Stat(file)
	if err != nil || !target.Mode().IsRegular() {
		return false
	}
	top, err := os.Stat(root)
	if err != nil || !top.IsDir() {
		return err == nil && os.SameFile(top, target)
	}
	found := false
	_ = Walk(Dir(root), func(_ string, info fs.FileInfo) error { // errors are left for the folder's reader to report
		found = found || os.SameFile(info, target)
		return nil
	})
	return found
}
