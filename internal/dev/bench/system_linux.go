package main

import (
	"os"
	"regexp"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// confineChildren pins the processes that this goroutine starts. GOMAXPROCS
// alone would let their system calls run on other cores.
func confineChildren(cores int) error {
	runtime.LockOSThread()
	var allowed, chosen unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return err
	}
	for cpu := 0; chosen.Count() < min(cores, allowed.Count()); cpu++ {
		if allowed.IsSet(cpu) {
			chosen.Set(cpu)
		}
	}
	return unix.SchedSetaffinity(0, &chosen)
}

func peakBytes(state *os.ProcessState) int64 {
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // It has 32 bits on some processors.
}

func processorName() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // the name is optional
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return runtime.GOARCH
}
