//go:build !linux && !darwin && !windows

package workspace

import (
	"errors"
	"io/fs"
	"os"
)

const cloneFirst = false

func reflink(*os.File, string) bool    { return false }
func changeTime(fs.FileInfo) int64     { return 0 }
func freeBytes(string) (uint64, error) { return 0, errors.ErrUnsupported }
