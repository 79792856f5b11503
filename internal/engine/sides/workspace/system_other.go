//go:build !linux && !darwin && !windows

package workspace

import (
	"errors"
	"os"
)

const cloneFirst = false

func reflink(*os.File, string) bool    { return false }
func freeBytes(string) (uint64, error) { return 0, errors.ErrUnsupported }
