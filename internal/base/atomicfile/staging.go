package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A staging file's name matches no pattern that readers of outputs use.
const (
	stagingPrefix = ".boatparity-"
	stagingSuffix = ".staging"
)

// stagedFile is a staging file. It stays open and locked until it is renamed
// or removed: the lock is how Sweep tells it from a dead process's.
type stagedFile struct {
	file   *os.File
	target string
}

func stageFile(target string, data []byte) (stagedFile, error) {
	dir := filepath.Dir(target)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return stagedFile{}, err
	}
	file, err := createLocked(dir)
	if err != nil {
		return stagedFile{}, err
	}
	staged := stagedFile{file: file, target: target}
	if err := staged.fill(data); err != nil {
		staged.discard()
		return stagedFile{}, err
	}
	return staged, nil
}

// createLocked makes an empty staging file. Creating and locking are two
// steps, so it starts again under another name if a Sweep came between them.
func createLocked(dir string) (*os.File, error) {
	for {
		name := filepath.Join(dir, stagingPrefix+rand.Text()+stagingSuffix)
		file, err := createStaging(name)
		if err != nil {
			return nil, err
		}
		locked, err := tryLock(file)
		if err != nil {
			stagedFile{file: file}.discard()
			return nil, err
		}
		if _, err := os.Lstat(name); locked && !errors.Is(err, fs.ErrNotExist) {
			return file, nil
		}
		stagedFile{file: file}.discard()
	}
}

func (s stagedFile) fill(data []byte) error {
	// Before the content, which the old permissions may be there to protect.
	if old, err := os.Stat(s.target); err == nil {
		if err := s.file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := s.file.Write(data); err != nil {
		return err
	}
	return s.file.Sync()
}

func (s stagedFile) commit() error {
	if err := replace(s.file.Name(), s.target); err != nil {
		return err
	}
	return s.file.Close()
}

// discard ignores errors: what it cannot remove, the next Sweep will.
func (s stagedFile) discard() {
	_ = os.Remove(s.file.Name())
	_ = s.file.Close()
}

// Sweep removes from dir the staging files whose process has died. It is
// housekeeping, so what it cannot read or remove it leaves.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if entry.Type().IsRegular() && strings.HasPrefix(name, stagingPrefix) && strings.HasSuffix(name, stagingSuffix) {
			removeIfAbandoned(filepath.Join(dir, name))
		}
	}
}

func removeIfAbandoned(name string) {
	file, err := openStaging(name)
	if err != nil {
		return
	}
	if locked, _ := tryLock(file); locked {
		_ = os.Remove(name)
	}
	_ = file.Close()
}
