package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// limited runs a check with five minutes of CPU time and 3 GiB, far more than
// any needs, to stop wrong code that loops or allocates without end.
const limited = `ulimit -t 300; ulimit -d 3145728; exec "$0" "$@"`

// maxWait stops a check that hangs without using the CPU.
const maxWait = 10 * time.Minute

// Check is a program that should fail when a mistake is planted.
type Check struct {
	Name  string
	build []string // the arguments of the go command that builds it
	dir   string   // where it runs, under the module's root
	args  []string
	// failCodes are the exit codes that mean "the code is wrong". Any other but
	// 0 means "could not check".
	failCodes []int
}

// The checks.
var (
	Smoke      = Check{"smoke", []string{"build", "./cmd/parity"}, ".", []string{"smoke", "--no-shrink"}, []int{1}}
	Loaders    = tests("loaders", "golden", "TestLoaders")
	Golden     = tests("golden", "golden", "TestCases")
	Properties = tests("properties", "internal/boatcheck/properties", "TestProperty")
)

// tests returns the check that runs a package's tests that match the pattern. A
// test binary exits with 2 when the code under test panics.
func tests(name, dir, pattern string) Check {
	return Check{name, []string{"test", "-c", "-vet=off", "./" + dir}, dir, []string{"-test.run=" + pattern, "-test.failfast"}, []int{1, 2}}
}

// Required returns the checks of which one must catch the mistake.
func (m Mistake) Required() []Check {
	if m.IsShared() {
		return []Check{Golden}
	}
	return []Check{Smoke, Loaders}
}

// Catches reports whether the check fails with the mistake planted in the
// module at root. It returns an error if the patch does not apply or compile,
// or if the check hangs.
func (c Check) Catches(ctx context.Context, root string, m Mistake) (caught bool, err error) {
	scratch, err := os.MkdirTemp("", "check-")
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	program := filepath.Join(scratch, "check.test")
	if err := m.Build(ctx, root, program, c.build...); err != nil {
		return false, err
	}

	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", slices.Concat([]string{"-c", limited, program}, c.args)...)
	cmd.Dir, cmd.Env = filepath.Join(root, c.dir), append(os.Environ(), "TMPDIR="+scratch)
	cmd.WaitDelay = time.Second // in case a child process keeps the output open
	output, err := cmd.CombinedOutput()
	if err != nil && !slices.Contains(c.failCodes, cmd.ProcessState.ExitCode()) {
		return false, fmt.Errorf("%s could not check %s: %w\n%s", c.Name, m.Name, err, output)
	}
	return err != nil, nil
}
