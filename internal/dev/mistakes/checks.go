package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/dev/overlay"
)

// cpuLimit is far more than any check needs, so reaching it means an endless loop.
const cpuLimit = 5 * time.Minute

// Check is a program that should fail when a mistake is planted.
type Check struct {
	overlay.Check
	// failCodes are the exit codes that mean "the code is wrong". Any other but
	// 0 means "could not check".
	failCodes []int
}

// The checks. A test binary exits with 2 when the code under test panics.
var (
	Smoke      = Check{overlay.Check{Name: "smoke", Build: []string{"build", "./cmd/parity"}, Args: []string{"smoke", "--no-shrink"}}, []int{1}}
	Loaders    = Check{overlay.Tests("loaders", "golden", "TestLoaders"), []int{1, 2}}
	Golden     = Check{overlay.Tests("golden", "golden", "TestCases"), []int{1, 2}}
	Properties = Check{overlay.Tests("properties", "internal/boatcheck/properties", "TestProperty"), []int{1, 2}}
)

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
func (c Check) Catches(ctx context.Context, root string, m Mistake) (bool, error) {
	patched, err := m.Apply(root)
	if err != nil {
		return false, err
	}
	result, err := overlay.Module{Root: root, Replaced: patched}.Run(ctx, c.Check, cpuLimit)
	switch {
	case err != nil:
		return false, fmt.Errorf("%s: %w", m.Name, err)
	case result.ExitCode != 0 && !slices.Contains(c.failCodes, result.ExitCode):
		return false, fmt.Errorf("%s could not check %s: exit code %d\n%s", c.Name, m.Name, result.ExitCode, result.Output)
	}
	return result.ExitCode != 0, nil
}

// BuildBoatindex builds a boatindex that has the mistake, and writes it to out.
func (m Mistake) BuildBoatindex(ctx context.Context, root, out string) error {
	out, err := filepath.Abs(out)
	if err != nil {
		return err
	}
	patched, err := m.Apply(root)
	if err != nil {
		return err
	}
	return overlay.Module{Root: root, Replaced: patched}.Build(ctx, out, "build", "./cmd/boatindex")
}
