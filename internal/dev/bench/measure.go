package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// command is a process to time.
type command struct {
	name, path string
	args       []string
	// exitCode is the one that it must end with.
	exitCode int
	// check, if not nil, refuses a wrong answer on standard output.
	check func(output []byte) error
}

type measurement struct {
	elapsed, cpu time.Duration
	peakBytes    int64
}

func (c command) run() (measurement, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(c.path, c.args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return measurement{}, err
	}
	peak := watchPeak(cmd.Process.Pid)
	_ = cmd.Wait() // The exit code is checked below.
	state := cmd.ProcessState
	m := measurement{time.Since(start), state.UserTime() + state.SystemTime(), peak()}
	switch {
	case state.ExitCode() != c.exitCode:
		return m, fmt.Errorf("%s\n%s", state, &stderr)
	case c.check != nil:
		return m, c.check(stdout.Bytes())
	}
	return m, nil
}

// watchPeak follows a process's peak resident memory, and returns a function that
// stops and gives it. It is 0 on systems other than Linux. The figure that wait
// returns would not do: it is never below this program's own peak.
func watchPeak(pid int) (stop func() int64) {
	done, result := make(chan struct{}), make(chan int64)
	go func() {
		var peakKiB int64
		for tick := time.Tick(5 * time.Millisecond); ; {
			select {
			case <-done:
				result <- peakKiB << 10
				return
			case <-tick:
				status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
				if _, rest, found := strings.Cut(string(status), "VmHWM:"); found {
					_, _ = fmt.Sscan(rest, &peakKiB) // the last good figure stands
				}
			}
		}
	}()
	return func() int64 {
		close(done)
		return <-result
	}
}

// summarize returns the run of median time, with the highest peak.
func summarize(runs []measurement) measurement {
	slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(a.elapsed, b.elapsed) })
	summary := runs[len(runs)/2]
	for _, run := range runs {
		summary.peakBytes = max(summary.peakBytes, run.peakBytes)
	}
	return summary
}

// String gives the time, the CPU time in brackets, and the peak memory.
func (m measurement) String() string {
	return fmt.Sprintf("%.3f s (%.2f), %d MB", m.elapsed.Seconds(), m.cpu.Seconds(), m.peakBytes/1e6)
}
