// Diffbench times parity diff beside DuckDB and qsv, checks that all three find
// the same counts, and prints a Markdown table. Run it from the module's root,
// with duckdb and qsv on PATH:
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
	repo, window string
	rows, runs   int
	alone        bool
}

func main() {
	var b benchmark
	flag.StringVar(&b.repo, "repo", "", "the checkout whose features fill the tables")
	flag.StringVar(&b.window, "window", "", "the days `A..B` to take them from")
	flag.IntVar(&b.rows, "rows", 1_600_000, "the rows of each table")
	flag.IntVar(&b.runs, "runs", 3, "how often to run each program")
	flag.BoolVar(&b.alone, "alone", false, "time only parity")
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
	if err := f.write(filepath.Join(dir, "a.csv"), b.rows, edit{}); err != nil {
		return err
	}
	programs := []program{parityProgram(parity), duckDBProgram(strings.Split(string(f.header), ",")), qsvProgram()}
	if b.alone {
		programs = programs[:1]
		fmt.Printf("| %d rows | parity |\n|---|--:|\n", b.rows)
	} else {
		fmt.Printf("| %d rows | parity | DuckDB | qsv | DuckDB ÷ parity |\n|---|--:|--:|--:|--:|\n", b.rows)
	}
	for _, scenario := range scenarios {
		if err := f.write(filepath.Join(dir, "b.csv"), b.rows, scenario.edit); err != nil {
			return err
		}
		cells, err := b.measure(dir, programs, counts{Changed: scenario.changedRows(b.rows)})
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s |\n", scenario.name, strings.Join(cells, " | "))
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

// measure runs the programs by turns, so that a busy moment slows them alike, and
// returns a row of the table.
func (b benchmark) measure(dir string, programs []program, want counts) ([]string, error) {
	runs := make([][]measurement, len(programs))
	for range b.runs {
		for i, p := range programs {
			m, err := p.run(dir, want)
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], m)
		}
	}
	var cells []string
	for _, measurements := range runs {
		cells = append(cells, summarize(measurements).String())
	}
	if !b.alone {
		cells = append(cells, fmt.Sprintf("%.1f", summarize(runs[1]).elapsed.Seconds()/summarize(runs[0]).elapsed.Seconds()))
	}
	return cells, nil
}
