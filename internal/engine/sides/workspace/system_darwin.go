package workspace

import (
	"os"

	"golang.org/x/sys/unix"
)

const cloneFirst = true

func reflink(from *os.File, target string) bool {
	return unix.Fclonefileat(int(from.Fd()), unix.AT_FDCWD, target, 0) == nil
}

func freeBytes(dir string) (uint64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return stat.Bavail * uint64(stat.Bsize), err
}
