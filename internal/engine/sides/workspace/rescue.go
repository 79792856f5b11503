package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Rescue saves, from the copy that was last put in the pool, the earlier content of files that have
// changed in the real input dir. A deleted file is put back. An overwritten one
// is left alone, because its new content may be wanted; the earlier content goes
// into a folder that is never removed, whose path is returned.
func (w *Workspace) Rescue(dir string, changed []string) (kept string, err error) {
	c := w.takeIdle() // it is not put back, since it is out of date
	if c == nil {
		return "", nil
	}
	for _, name := range changed {
		held, ok := c.held[name]
		if !ok {
			continue
		}
		target := filepath.Join(dir, name)
		if _, err := os.Lstat(target); !errors.Is(err, fs.ErrNotExist) {
			if kept == "" {
				kept, err = os.MkdirTemp("", "parity-rescued-")
				if err != nil {
					return "", err
				}
			}
			target = filepath.Join(kept, name)
		}
		err = errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o777), copyEntry(os.DirFS(c.Dir), held.source, target))
	}
	return kept, err
}
