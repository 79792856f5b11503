package filetree

import (
	"io/fs"
	"syscall"
	"time"
)

// ChangeTime returns a file's ctime, which no program can set back.
func ChangeTime(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctimespec.Unix())
}
