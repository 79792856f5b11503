// Package checkout reads a BoatraceCSV checkout on disk as an [fs.FS].
//
// The pipeline treats an absent daily file as a day without rows. So this
// package returns [fs.ErrNotExist] only if nothing is there. A broken link, or a
// folder or pipe in place of a file, gives another error.
package checkout

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

const dataName = "data"

// Checkout is an [fs.FS] that has the data folder under "data/", whatever its
// name on disk, and nothing else. It is safe for concurrent use.
type Checkout struct {
	data string
}

// Open returns the checkout at dir, which is either its root or its data
// folder. A sparse checkout is accepted if it has at least one folder of
// inputs.
func Open(dir string) (*Checkout, error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("%s is not a repository: %w", dir, cause(err))
	}
	for _, data := range []string{filepath.Join(dir, dataName), filepath.Clean(dir)} {
		c := &Checkout{data: data}
		found, err := c.hasInputs()
		if err != nil {
			return nil, fmt.Errorf("cannot read the repository: %w", err)
		}
		if found {
			return c, nil
		}
	}
	return nil, fmt.Errorf("%s is not a repository: it has neither %s nor data/estimate; name a BoatraceCSV checkout or its data folder",
		dir, boatrace.RaceCards.Dir())
}

func (c *Checkout) hasInputs() (bool, error) {
	folders := []string{"data/estimate"}
	for _, family := range boatrace.Families() {
		folders = append(folders, family.Dir())
	}
	for _, folder := range folders {
		_, err := os.Lstat(c.Path(folder))
		if err == nil || errors.Is(err, fs.ErrPermission) {
			return err == nil, err
		}
	}
	return false, nil
}

// Path returns the operating system's path of a slash-separated name under
// "data/", which need not exist.
func (c *Checkout) Path(name string) string {
	return filepath.Join(c.data, filepath.FromSlash(strings.TrimPrefix(name, dataName)))
}

// IsSparse reports whether Git may have left folders out of the checkout.
func (c *Checkout) IsSparse() bool {
	gitDir := filepath.Join(c.data, "..", ".git")
	// In a linked work tree, .git is a file that names the folder.
	if link, err := os.ReadFile(gitDir); err == nil {
		gitDir = strings.TrimSpace(strings.TrimPrefix(string(link), "gitdir:"))
		if !filepath.IsAbs(gitDir) {
			gitDir = filepath.Join(c.data, "..", gitDir)
		}
	}
	_, err := os.Stat(filepath.Join(gitDir, "info", "sparse-checkout"))
	return err == nil
}

// Open implements [fs.FS].
func (c *Checkout) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	if name != dataName && !strings.HasPrefix(name, dataName+"/") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	f, err := open(c.Path(name))
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: cause(err)}
	}
	return f, nil
}

// cause unwraps an [fs.PathError], for a caller that names the file itself.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
