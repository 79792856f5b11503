//go:build !linux

package main

import (
	"os"
	"runtime"
)

// Elsewhere than on Linux only GOMAXPROCS limits the cores, and memory is not
// measured.

func confineChildren(int) error        { return nil }
func peakBytes(*os.ProcessState) int64 { return 0 }
func processorName() string            { return runtime.GOARCH }
