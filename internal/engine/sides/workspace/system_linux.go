package workspace

import (
	"os"

	"golang.org/x/sys/unix"
)

// cloneFirst is false because io.Copy uses copy_file_range, which makes a
// reflink by itself where it can.
const cloneFirst = false

// reflink makes target share the blocks of from, and reports whether it could.
func reflink(from *os.File, target string) bool {
	to, err := os.Create(target)
	if err != nil {
		return false
	}
	defer to.Close() //nolint:errcheck // nothing is buffered
	return unix.IoctlFileClone(int(to.Fd()), int(from.Fd())) == nil
}

func freeBytes(dir string) (uint64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return stat.Bavail * uint64(stat.Bsize), err
}
