// Mutants measures how many small random mistakes the checks catch.
//
// A mutant is the code with one operator, constant or statement changed. It is
// killed if a check fails on it, and survives if all pass. A survivor needs a
// new test, or an entry in equivalent.txt that says why it changes nothing.
//
// Run it in the module's root. It fails if the score is below the target.
//
//	go run ./internal/dev/mutants [-seed N] [-n N] [AREA…]
//	go run ./internal/dev/mutants -only FILE
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/dev/overlay"
)

// targetPercent is the share of the mutants that change behaviour that must be killed.
const targetPercent = 95

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout io.Writer) error {
	flags := flag.NewFlagSet("mutants", flag.ExitOnError)
	seed := flags.Uint64("seed", 1, "the seed of the sample")
	size := flags.Int("n", 50, "how many mutants to draw from each area")
	only := flags.String("only", "", "instead of a sample, run the mutants whose names stand in this `file`, such as lines of an earlier run")
	if err := flags.Parse(args); err != nil {
		return err
	}
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	chosen, err := chooseAreas(flags.Args())
	if err != nil {
		return err
	}
	equivalent, err := parseEquivalent(equivalentText)
	if err != nil {
		return err
	}
	pick := func(all []mutant) []mutant { return draw(all, *seed) }
	if *only == "" {
		fmt.Fprintf(stdout, "seed %d, %d mutants from each area\n", *seed, *size)
	} else {
		names, err := os.ReadFile(*only)
		if err != nil {
			return err
		}
		pick = func(all []mutant) []mutant { return namedIn(string(names), all) }
	}

	s := session{judge: newJudge(root), equivalent: equivalent, stdout: stdout}
	var total score
	for _, a := range chosen {
		all, err := a.mutants(root)
		if err != nil {
			return err
		}
		result, err := s.runArea(ctx, a, pick(all), *size)
		if err != nil {
			return err
		}
		fmt.Fprintf(stdout, "%s: %s\n", a.name, result)
		total = score{total.killed + result.killed, total.survived + result.survived, total.equivalent + result.equivalent}
	}
	fmt.Fprintf(stdout, "all: %s\n", total)
	return total.requireTarget()
}

func chooseAreas(names []string) ([]area, error) {
	if len(names) == 0 {
		return areas, nil
	}
	var chosen []area
	for _, name := range names {
		i := slices.IndexFunc(areas, func(a area) bool { return a.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no area %q", name)
		}
		chosen = append(chosen, areas[i])
	}
	return chosen, nil
}

// namedIn returns the mutants whose names end a line of the text.
func namedIn(text string, all []mutant) []mutant {
	return slices.DeleteFunc(all, func(m mutant) bool { return !strings.Contains(text+"\n", m.name+"\n") })
}

// session runs mutants and prints a line for each.
type session struct {
	judge
	equivalent map[string]string
	stdout     io.Writer
}

// runArea runs mutants until size of them have compiled.
func (s *session) runArea(ctx context.Context, a area, mutants []mutant, size int) (score, error) {
	var result score
	for _, m := range mutants {
		if result.total() == size {
			break
		}
		// Those listed as equivalent run too, so that a wrong entry shows.
		killer, err := s.killer(ctx, m, a.checks)
		_, listed := s.equivalent[m.name]
		outcome := "SURVIVED"
		switch {
		case errors.Is(err, overlay.ErrCompile):
			continue
		case err != nil:
			return result, fmt.Errorf("%s: %w", m.name, err)
		case killer != "":
			outcome = "killed (" + killer + ")"
			if listed {
				outcome += ", though listed as equivalent"
			}
			result.killed++
		case listed:
			outcome = "equivalent"
			result.equivalent++
		default:
			result.survived++
		}
		fmt.Fprintf(s.stdout, "%s\tline %d of %s\n", outcome, m.line, m.name)
	}
	return result, nil
}

// score counts mutants by outcome.
type score struct{ killed, survived, equivalent int }

func (s score) total() int { return s.killed + s.survived + s.equivalent }

func (s score) String() string {
	return fmt.Sprintf("of %d mutants, %d are equivalent, %d were killed and %d survived", s.total(), s.equivalent, s.killed, s.survived)
}

func (s score) requireTarget() error {
	switch {
	case s.total() == 0:
		return errors.New("no mutant was run")
	case 100*s.killed < targetPercent*(s.killed+s.survived):
		return fmt.Errorf("fewer than %d%% were killed: give each survivor a test, or a reason in equivalent.txt", targetPercent)
	}
	return nil
}
