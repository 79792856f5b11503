package overlay

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

const (
	// maxMemoryKiB stops wrong code that allocates without end.
	maxMemoryKiB = 3 << 20
	// maxWait stops a check that hangs without using the CPU. That is an error
	// and not a failed check, because a busy machine could cause it too.
	maxWait = 10 * time.Minute
)

// Check is a program that should fail when the code is wrong.
type Check struct {
	Name string
	// Build holds the arguments of the go command that builds the program.
	Build []string
	// Dir is where the program runs, relative to the module's root.
	Dir  string
	Args []string
	// Env holds extra environment variables, as NAME=value.
	Env []string
}

// Tests returns the check that runs a package's tests and stops at the first
// failure. Only tests that match the pattern run; "" matches all.
func Tests(name, dir, pattern string) Check {
	return Check{
		Name: name, Dir: dir,
		Build: []string{"test", "-c", "-vet=off", "./" + dir},
		Args:  []string{"-test.run=" + pattern, "-test.failfast"},
	}
}

// Result is how a check's program ended.
type Result struct {
	// ExitCode is -1 if the program was killed, as it is at its CPU limit.
	ExitCode int
	Output   string
	CPU      time.Duration
}

// Run builds the check's program and runs it. The limit is on CPU time, not on
// elapsed time, so that a busy machine cannot make a check fail. It needs sh.
func (m Module) Run(ctx context.Context, c Check, cpuLimit time.Duration) (result Result, err error) {
	scratch, err := os.MkdirTemp("", "check-")
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	program := filepath.Join(scratch, "check.test")
	if err := m.Build(ctx, program, c.Build...); err != nil {
		return result, err
	}

	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	limited := fmt.Sprintf(`ulimit -t %.0f; ulimit -d %d; exec "$0" "$@"`, math.Ceil(cpuLimit.Seconds()), maxMemoryKiB)
	cmd := exec.CommandContext(ctx, "sh", slices.Concat([]string{"-c", limited, program}, c.Args)...)
	cmd.Dir = filepath.Join(m.Root, filepath.FromSlash(c.Dir))
	cmd.Env = slices.Concat(os.Environ(), c.Env, []string{"TMPDIR=" + scratch})
	cmd.WaitDelay = time.Second // in case a child process keeps the output open
	output, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		return result, fmt.Errorf("the %s check did not finish: %w", c.Name, ctx.Err())
	}
	state := cmd.ProcessState
	if state == nil {
		return result, err
	}
	return Result{ExitCode: state.ExitCode(), Output: string(output), CPU: state.UserTime() + state.SystemTime()}, nil
}
