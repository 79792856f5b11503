package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/dev/overlay"
)

// baselineCPU limits a check of the unchanged code.
const baselineCPU = 5 * time.Minute

// judge runs checks on mutants.
type judge struct {
	root string
	// cpuLimits holds the limit of each check that has passed on the unchanged code.
	cpuLimits map[string]time.Duration
	// folders holds the folders of the packages that each check is built from.
	folders map[string][]string
}

func newJudge(root string) judge {
	return judge{root: root, cpuLimits: map[string]time.Duration{}, folders: map[string][]string{}}
}

// killer returns the first of the checks that fails on the mutant, and how it
// fails. It returns "" if they all pass.
func (j *judge) killer(ctx context.Context, m mutant, checks []overlay.Check) (string, error) {
	file := filepath.Join(j.root, filepath.FromSlash(m.file))
	source, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	module := overlay.Module{Root: j.root, Replaced: map[string]string{file: m.apply(string(source))}}
	for _, check := range checks {
		if reached, err := j.reaches(ctx, check, filepath.Dir(file)); err != nil {
			return "", err
		} else if !reached {
			continue
		}
		limit, err := j.cpuLimit(ctx, check)
		if err != nil {
			return "", err
		}
		result, err := module.Run(ctx, check, limit)
		if err != nil {
			return "", err
		}
		if result.ExitCode != 0 {
			return check.Name + ": " + causeOf(result), nil
		}
	}
	return "", nil
}

// reaches reports whether the check is built from the package in the folder.
func (j *judge) reaches(ctx context.Context, check overlay.Check, folder string) (bool, error) {
	if j.folders[check.Name] == nil {
		list := exec.CommandContext(ctx, "go", "list", "-deps", "-test", "-f={{.Dir}}", "./"+check.Dir)
		list.Dir, list.Stderr = j.root, os.Stderr
		output, err := list.Output()
		if err != nil {
			return false, fmt.Errorf("listing the packages of the %s check: %w", check.Name, err)
		}
		j.folders[check.Name] = strings.Split(string(output), "\n")
	}
	return slices.Contains(j.folders[check.Name], folder), nil
}

// cpuLimit returns the CPU time after which a mutant counts as looping forever.
// On first use it runs the check on the unchanged code, because a check that
// always fails would kill every mutant.
func (j *judge) cpuLimit(ctx context.Context, check overlay.Check) (time.Duration, error) {
	if limit, ok := j.cpuLimits[check.Name]; ok {
		return limit, nil
	}
	result, err := overlay.Module{Root: j.root}.Run(ctx, check, baselineCPU)
	if err != nil || result.ExitCode != 0 {
		//nolint:errorlint // Wrapped, a compile error would pass for the mutant's.
		return 0, fmt.Errorf("the %s check fails on the unchanged code (error: %v)\n%s", check.Name, err, result.Output)
	}
	j.cpuLimits[check.Name] = result.CPU*3/2 + 3*time.Second
	return j.cpuLimits[check.Name], nil
}

var failure = regexp.MustCompile(`(?m)^(?:--- FAIL: (\S+)|(panic)|fatal error: (.*))`)

// causeOf returns the test that failed, or the kind of crash.
func causeOf(result overlay.Result) string {
	if match := failure.FindStringSubmatch(result.Output); match != nil {
		return match[1] + match[2] + match[3]
	}
	if result.ExitCode < 0 {
		return fmt.Sprintf("killed after %.0f s of CPU", result.CPU.Seconds())
	}
	return fmt.Sprint("exit code ", result.ExitCode)
}
