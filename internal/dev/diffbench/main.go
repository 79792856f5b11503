// Diffbench times parity diff beside DuckDB and qsv, checks that all three find
// the same counts, and prints a Markdown table. It also times parity alone on
// larger tables, which at the default size need 6 GB in the temporary folder.
// Run it from the module's root, with duckdb and qsv on PATH:
//
//	go run ./internal/dev/diffbench -repo DIR -window A..B
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

type benchmark struct {
	repo, window      string
	rows, runs, scale int
}

func main() {
	var b benchmark
	flag.StringVar(&b.repo, "repo", "", "the checkout whose features fill the tables")
	flag.StringVar(&b.window, "window", "", "the days `A..B` to take them from")
	flag.IntVar(&b.rows, "rows", 1_600_000, "the rows of each table")
	flag.IntVar(&b.runs, "runs", 5, "how often to run each program")
	flag.IntVar(&b.scale, "scale", 10, "how many times the rows the larger tables have; 0 leaves them out")
	flag.Parse()
	if err := b.run(); err != nil {
		fmt.Fprintln(os.Stderr, "diffbench:", err)
		os.Exit(1)
	}
}

var scenarios = []struct {
	name string
	edit
}{
	{"One row in 1,000 changed", edit{changeEvery: 1000}},
	{"The same, shuffled", edit{changeEvery: 1000, shuffle: true}},
	{"Every row changed", edit{changeEvery: 1}},
	{"One row in 1,000 changed, one missing and one extra", edit{changeEvery: 1000, replace: true}},
}

func (b benchmark) run() error {
	if b.repo == "" || b.window == "" || b.rows < 1 || b.runs < 1 {
		return errors.New("give -repo and -window, and at least one row and one run")
	}
	dir, err := os.MkdirTemp("", "diffbench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the figures matter more
	parity := filepath.Join(dir, "parity")
	f, err := b.prepare(parity)
	if err != nil {
		return err
	}
	programs := []program{parityProgram(parity), duckDBProgram(strings.Split(string(f.header), ",")), qsvProgram()}
	results, err := b.measure(dir, f, b.rows, programs)
	if err != nil {
		return err
	}
	fmt.Printf("| %d rows | parity | DuckDB | qsv | DuckDB ÷ parity |\n|---|--:|--:|--:|--:|\n", b.rows)
	for i, row := range results {
		fmt.Printf("| %s | %s | %s | %s | %.1f |\n", scenarios[i].name, row[0], row[1], row[2], row[1].over(row[0]))
	}
	if b.scale < 1 {
		return nil
	}
	larger, err := b.measure(dir, f, b.scale*b.rows, programs[:1])
	if err != nil {
		return err
	}
	fmt.Printf("\n| %d rows | parity | ÷ its time above |\n|---|--:|--:|\n", b.scale*b.rows)
	for i, row := range larger {
		fmt.Printf("| %s | %s | %.1f |\n", scenarios[i].name, row[0], row[0].over(results[i][0]))
	}
	return nil
}

// prepare builds parity and dumps the features.
func (b benchmark) prepare(parity string) (*features, error) {
	if output, err := exec.Command("go", "build", "-o", parity, "./cmd/parity").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go build: %w\n%s", err, output)
	}
	dump, err := exec.Command(parity, "dump", "--repo", b.repo, "--window", b.window, "--stage", "features").Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("parity dump: %s", exit.Stderr)
	} else if err != nil {
		return nil, err
	}
	return parseFeatures(dump)
}

// measure returns, for each scenario, a measurement of each program.
func (b benchmark) measure(dir string, f *features, rows int, programs []program) ([][]measurement, error) {
	if err := f.write(filepath.Join(dir, "a.csv"), rows, edit{}); err != nil {
		return nil, err
	}
	results := make([][]measurement, len(scenarios))
	for n, scenario := range scenarios {
		if err := f.write(filepath.Join(dir, "b.csv"), rows, scenario.edit); err != nil {
			return nil, err
		}
		runs := make([][]measurement, len(programs))
		for range b.runs {
			for i, p := range programs { // by turns, so that a busy moment slows them alike
				m, err := p.run(dir, scenario.counts(rows))
				if err != nil {
					return nil, err
				}
				runs[i] = append(runs[i], m)
			}
		}
		for _, measurements := range runs {
			results[n] = append(results[n], summarize(measurements))
		}
	}
	return results, nil
}
