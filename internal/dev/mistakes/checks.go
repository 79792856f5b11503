package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// Check is something that should fail on a wrong program.
type Check struct {
	Name  string
	build []string // arguments to go, without -overlay and -o
	dir   string   // where it runs, under the module's root
	args  []string
	fails []int // the exit codes that mean "wrong", not "could not check"
}

// The checks. A test binary exits with 2 when the code under test panics.
var (
	Smoke      = Check{"smoke", []string{"build", "./cmd/parity"}, ".", []string{"smoke"}, []int{1}}
	Golden     = Check{"golden", []string{"test", "-c", "-vet=off", "./golden"}, "golden", []string{"-test.run=TestCases", "-test.failfast"}, []int{1, 2}}
	Properties = Check{"properties", []string{"test", "-c", "-vet=off", "./internal/boatcheck/properties"}, "internal/boatcheck/properties", []string{"-test.run=TestProperty", "-test.failfast"}, []int{1, 2}}
)

// Required returns the check that must catch the mistake.
func (m Mistake) Required() Check {
	if m.IsShared() {
		return Golden
	}
	return Smoke
}

const checkTimeout = 5 * time.Minute

// Catches reports whether the check fails with the mistake planted in the
// module at root. Not applying, not building and hanging are errors.
func (c Check) Catches(ctx context.Context, root string, m Mistake) (caught bool, err error) {
	scratch, err := os.MkdirTemp("", "mistake-")
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	program := filepath.Join(scratch, "check.exe")
	if err := m.goBuild(ctx, root, program, c.build); err != nil {
		return false, err
	}

	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, c.args...)
	cmd.Dir = filepath.Join(root, filepath.FromSlash(c.dir))
	cmd.Env = append(os.Environ(), "TMPDIR="+scratch) // for the case that smoke leaves
	output, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil && slices.Contains(c.fails, exit.ExitCode()) {
		return true, nil
	}
	if err != nil {
		return false, fmt.Errorf("%s could not check %s: %w\n%s", c.Name, m.Name, err, output)
	}
	return false, nil
}

// BuildBoatindex builds a boatindex that has the mistake.
func (m Mistake) BuildBoatindex(ctx context.Context, root, out string) error {
	out, err := filepath.Abs(out)
	if err != nil {
		return err
	}
	return m.goBuild(ctx, root, out, []string{"build", "./cmd/boatindex"})
}

func (m Mistake) goBuild(ctx context.Context, root, out string, args []string) (err error) {
	scratch, err := os.MkdirTemp("", "overlay-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	overlay, err := m.writeOverlay(root, scratch)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "go", slices.Insert(slices.Clone(args), 1, "-overlay", overlay, "-ldflags=-w", "-o", out)...)
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s does not build: %w\n%s", m.Name, err, output)
	}
	return nil
}

func (m Mistake) writeOverlay(root, dir string) (string, error) {
	patched, err := m.Apply(root)
	if err != nil {
		return "", err
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for file, text := range patched {
		replacement := filepath.Join(dir, strconv.Itoa(len(overlay.Replace))+filepath.Ext(file))
		if err := os.WriteFile(replacement, []byte(text), 0o600); err != nil {
			return "", err
		}
		overlay.Replace[file] = replacement
	}
	text, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	name := filepath.Join(dir, "overlay.json")
	return name, os.WriteFile(name, text, 0o600)
}
