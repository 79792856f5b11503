package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/build"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/internal/dev/overlay"
)

// area is a part of the code that gets its own share of the sample.
type area struct {
	name     string
	packages []string
	except   []string // names of files to leave out
	// checks holds what judges a mutant. The cheapest likely failure comes first.
	// Those that do not import the mutant's package are left out.
	checks []overlay.Check
}

var areas = []area{
	{
		name:     "optimized",
		packages: []string{"optimized", "optimized/internal/places"},
		checks: []overlay.Check{
			overlay.Tests("places", "optimized/internal/places", ""),
			smoke(),
			overlay.Tests("optimized", "optimized", ""),
			overlay.Tests("golden", "golden", ""),
		},
	},
	{
		name:     "rules",
		packages: []string{"internal/shared/rules"},
		checks: []overlay.Check{
			overlay.Tests("rules", "internal/shared/rules", ""),
			overlay.Tests("golden", "golden", ""),
		},
	},
	{
		name:     "engine",
		packages: []string{"internal/engine", "internal/engine/report", "internal/engine/tablediff"},
		// These have no say in a verdict: they run beside or after a check, or
		// only choose how to explain tables that differ.
		except: []string{"progress.go", "diagnose.go", "impact.go", "differences.go", "align.go", "similar.go"},
		checks: []overlay.Check{
			overlay.Tests("report", "internal/engine/report", ""),
			overlay.Tests("tablediff", "internal/engine/tablediff", ""),
			overlay.Tests("engine", "internal/engine", ""),
			// The other scripts are about other commands, and take ten times as long.
			overlay.Tests("parity", "cmd/parity", "^TestScripts$/^(diff|diff-options|check|shards|strict)$"),
		},
	},
}

// smoke is the default run of "parity smoke", as a test because that links faster.
func smoke() overlay.Check {
	check := overlay.Tests("smoke", "internal/boatcheck/smoke", "^TestTheDefaultRunPasses$")
	check.Env = []string{"BOATPARITY_SLOW=1"}
	return check
}

// mutants returns every mutant of the area's files that build on this platform.
func (a area) mutants(root string) ([]mutant, error) {
	var all []mutant
	for _, dir := range a.packages {
		pkg, err := build.ImportDir(filepath.Join(root, dir), 0)
		if err != nil {
			return nil, err
		}
		for _, name := range pkg.GoFiles {
			if slices.Contains(a.except, name) {
				continue
			}
			source, err := os.ReadFile(filepath.Join(pkg.Dir, name))
			if err != nil {
				return nil, err
			}
			mutants, err := mutantsOf(path.Join(dir, name), string(source))
			if err != nil {
				return nil, err
			}
			all = append(all, mutants...)
		}
	}
	return all, nil
}

// draw returns the mutants in the seed's order. The order comes from a hash of
// each name, so editing one file does not reshuffle the others.
//
// Every line is equally likely and appears once. Otherwise the tables of
// constants, whose mutants are easy to kill, would fill the sample.
func draw(mutants []mutant, seed uint64) []mutant {
	compare := func(a, b string) int {
		hashA, hashB := sha256.Sum256(fmt.Append(nil, seed, " ", a)), sha256.Sum256(fmt.Append(nil, seed, " ", b))
		return bytes.Compare(hashA[:], hashB[:])
	}
	var lines [][]mutant
	index := map[string]int{}
	for _, m := range mutants {
		place := fmt.Sprint(m.file, ":", m.line)
		if _, ok := index[place]; !ok {
			index[place], lines = len(lines), append(lines, nil)
		}
		lines[index[place]] = append(lines[index[place]], m)
	}
	slices.SortFunc(lines, func(a, b []mutant) int { return compare("line "+a[0].name, "line "+b[0].name) })
	drawn := make([]mutant, len(lines))
	for i, line := range lines {
		drawn[i] = slices.MinFunc(line, func(a, b mutant) int { return compare(a.name, b.name) })
	}
	return drawn
}
