// Mistakes proves that the checks can fail. It plants each mistake of a
// catalogue with "go build -overlay", so production code has no switch for it,
// and reports which check catches it.
//
// It fails if a patch no longer applies or builds, if smoke and the loaders'
// test both miss a mistake in the optimized path, or if the golden cases miss
// one in shared code. Run it in the module's root.
//
//	go run ./internal/dev/mistakes [-required] [NAME…]
//	go run ./internal/dev/mistakes -build FILE NAME
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "mistakes:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout io.Writer) error {
	flags := flag.NewFlagSet("mistakes", flag.ExitOnError)
	build := flags.String("build", "", "only build a boatindex with the named mistake into this `file`")
	requiredOnly := flags.Bool("required", false, "run only the check that must catch each mistake")
	if err := flags.Parse(args); err != nil {
		return err
	}
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	chosen, err := choose(flags.Args())
	if err != nil {
		return err
	}
	if *build != "" {
		if len(chosen) != 1 {
			return errors.New("-build takes the name of one mistake")
		}
		return chosen[0].Build(ctx, root, *build, "build", "./cmd/boatindex")
	}

	checks := []Check{Smoke, Loaders, Golden, Properties}
	if *requiredOnly {
		checks = []Check{Smoke, Loaders, Golden}
	}
	for _, check := range checks { // A check that always fails would catch everything.
		if caught, err := check.Catches(ctx, root, Mistake{Name: "the unchanged code"}); caught || err != nil {
			return errors.Join(fmt.Errorf("%s does not pass without a mistake", check.Name), err)
		}
	}
	var failures []error
	for _, m := range chosen {
		if *requiredOnly {
			checks = m.Required()
		}
		caughtBy, err := try(ctx, root, m, checks)
		if err != nil {
			failures, caughtBy = append(failures, err), append(caughtBy, "FAILED")
		}
		fmt.Fprintf(stdout, "%-28s %-26s %s\n", m.Name, strings.Join(caughtBy, ", "), m.Description)
	}
	fmt.Fprintf(stdout, "%d of %d mistakes were caught by the check that must catch them\n", len(chosen)-len(failures), len(chosen))
	return errors.Join(failures...)
}

func choose(names []string) ([]Mistake, error) {
	all, err := All()
	if err != nil || len(names) == 0 {
		return all, err
	}
	var chosen []Mistake
	for _, name := range names {
		i := slices.IndexFunc(all, func(m Mistake) bool { return m.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("the catalogue has no mistake %q", name)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func try(ctx context.Context, root string, m Mistake, checks []Check) (caughtBy []string, err error) {
	for _, check := range checks {
		caught, err := check.Catches(ctx, root, m)
		if err != nil {
			return caughtBy, err
		}
		if caught {
			caughtBy = append(caughtBy, check.Name)
		}
	}
	if !slices.ContainsFunc(m.Required(), func(c Check) bool { return slices.Contains(caughtBy, c.Name) }) {
		return caughtBy, fmt.Errorf("%s survives the checks that must catch it", m.Name)
	}
	return caughtBy, nil
}
