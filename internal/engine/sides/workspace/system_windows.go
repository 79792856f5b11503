package workspace

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

const cloneFirst = false

func reflink(*os.File, string) bool { return false }
func changeTime(fs.FileInfo) int64  { return 0 }

func freeBytes(dir string) (free uint64, err error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return free, err
}
