//go:build !linux && !darwin

package filetree

import (
	"io/fs"
	"time"
)

// ChangeTime returns the time of modification, in place of a ctime.
func ChangeTime(info fs.FileInfo) time.Time { return info.ModTime() }
