package atomicfile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// folderLock locks a file in the user's temporary folder that is named after
// dir, because Windows cannot lock a folder.
func folderLock(dir string) (*flock.Flock, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	name := fmt.Sprintf("boatparity-%x.lock", sha256.Sum256([]byte(strings.ToLower(dir))))
	return flock.New(filepath.Join(os.TempDir(), name)), err
}

// hold keeps a file open, which on Windows stops anyone from removing it.
func hold(name string) (release func(), err error) {
	file, err := os.Open(name)
	return func() { _ = file.Close() }, err
}

func removeUnlessHeld(name string) { _ = os.Remove(name) }

// rename keeps trying while a reader or a virus scanner has the target open.
func (f *File) rename() error {
	f.release() // an open file cannot be renamed either
	return robustio.Rename(f.out.Name(), f.target)
}

func isDescriptor(string) bool { return false }

func openStream(path string) (*os.File, error) { return os.OpenFile(path, os.O_WRONLY, 0) }
