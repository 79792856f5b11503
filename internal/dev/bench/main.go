// Bench times whole runs of one or more builds of a program, side by side, and
// prints a Markdown table. It writes only to a temporary folder.
//
//	go run ./internal/dev/bench -repo DIR diff|gate PARITY…
//	go run ./internal/dev/bench -repo DIR weights|tables BOATINDEX…
//	go run ./internal/dev/bench -rows 3000000 parquet PARITY…
//	.ci/with-postgres go run ./internal/dev/bench databases PARITY…
//
// The benchmarks diff and parquet also time DuckDB, which must be on PATH.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

type bench struct {
	repo, month string
	rows, runs  int
	programs    []string // the paths of the builds to compare
	scratch     string
}

func main() {
	var b bench
	flag.StringVar(&b.repo, "repo", ".", "the checkout, which is only read")
	flag.StringVar(&b.month, "month", "2026-05", "the month whose training window is read")
	flag.IntVar(&b.rows, "rows", 1_600_000, "the rows of each table of diff, parquet and databases")
	flag.IntVar(&b.runs, "runs", 5, "how often to run each program")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b bench) run(args []string) (err error) {
	if len(args) < 2 || b.rows < 1 || b.runs < 1 {
		return errors.New("give a benchmark and a program, and at least one row and one run")
	}
	b.programs = args[1:]
	b.scratch, err = os.MkdirTemp("", "bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	switch args[0] {
	case "diff":
		return b.diff()
	case "parquet":
		return b.parquet()
	case "databases":
		return b.databases()
	case "gate":
		return b.timeJob("The gate", "--month", b.month)
	case "weights":
		return b.timeJob("Weights", "weights", "--month", b.month, "--out", filepath.Join(b.output(), "weights.csv"))
	case "tables": // The date makes kimarite_logloss score every prediction that there is.
		return b.timeJob("Tables", "tables", "--from-date", "2000-01-01", "--out-dir", b.output())
	}
	return fmt.Errorf("there is no benchmark %q: use diff, parquet, databases, gate, weights or tables", args[0])
}

// output is the folder for what the programs write. It is removed before each
// run, since an unchanged file would not be written again.
func (b bench) output() string { return filepath.Join(b.scratch, "output") }

func (b bench) timeJob(title string, args ...string) error {
	var commands []command
	for _, program := range b.programs {
		commands = append(commands, command{name: program, path: program, args: append(args, "--repo", b.repo)})
	}
	printHeader("Job", commands)
	return b.printRow(title, commands)
}

func printHeader(title string, commands []command) {
	for _, c := range commands {
		title += " | " + c.name
	}
	fmt.Printf("| %s |\n|---|%s\n", title, strings.Repeat("--:|", len(commands)))
}

// printRow runs the commands by turns, so that a busy moment slows them alike.
func (b bench) printRow(title string, commands []command) error {
	runs := make([][]measurement, len(commands))
	for range b.runs {
		for i, c := range commands {
			if err := os.RemoveAll(b.output()); err != nil {
				return err
			}
			m, err := c.run()
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			runs[i] = append(runs[i], m)
		}
	}
	for _, measurements := range runs {
		title += " | " + summarize(measurements).String()
	}
	fmt.Printf("| %s |\n", title)
	return nil
}
