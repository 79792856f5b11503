//go:build !linux

package trace

import "errors"

// Begin fails, since only Linux can trace.
func Begin() (listener int, err error) { return 0, errors.ErrUnsupported }

// Serve is never needed here.
func Serve(int, func(Access) bool) {}
