package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/report"
)

var scenarios = []struct {
	name string
	edit
}{
	{"One row in 1,000 changed", edit{changeEvery: 1000}},
	{"The same, shuffled", edit{changeEvery: 1000, shuffle: true}},
	{"Every row changed", edit{changeEvery: 1}},
	{"One row in 1,000 changed, one missing and one extra", edit{changeEvery: 1000, replace: true}},
}

// counts is what every program must find.
type counts struct{ Changed, Missing, Extra int }

func (c counts) check(got counts, err error) error {
	if err == nil && got != c {
		return fmt.Errorf("found %+v, and the tables have %+v", got, c)
	}
	return err
}

// diff times parity diff and DuckDB on two keyed tables of the window's features.
func (b bench) diff() error {
	f, err := b.features()
	if err != nil {
		return err
	}
	// DuckDB reads the cells as text, as parity does.
	return b.timeDiffs(".csv", strings.Split(string(f.header), ","), "read_csv(%s, all_varchar = true)",
		func(path string, e edit) error { return f.write(path, b.rows, e) })
}

// timeDiffs times each scenario. read is DuckDB's function for such a file, with %s for its path.
func (b bench) timeDiffs(extension string, columns []string, read string, write func(path string, e edit) error) error {
	reference, candidate := filepath.Join(b.scratch, "a"+extension), filepath.Join(b.scratch, "b"+extension)
	if err := write(reference, edit{}); err != nil {
		return err
	}
	for i, scenario := range scenarios {
		if err := write(candidate, scenario.edit); err != nil {
			return err
		}
		var commands []command
		want := scenario.counts(b.rows)
		for _, program := range b.programs {
			commands = append(commands, parityDiff(program, reference, candidate, want))
		}
		commands = append(commands, duckDBJoin(columns, fmt.Sprintf(read, quoted(reference)), fmt.Sprintf(read, quoted(candidate)), want))
		if i == 0 {
			printHeader(fmt.Sprint(b.rows, " rows"), commands)
		}
		if err := b.printRow(scenario.name, commands); err != nil {
			return err
		}
	}
	return nil
}

func (b bench) features() (*features, error) {
	month, err := boatrace.ParseMonth(b.month)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(b.programs[0], "dump", "--repo", b.repo, "--window", month.TrainingWindow().String(), "--stage", "features")
	cmd.Stderr = os.Stderr
	dump, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("dump the features: %w", err)
	}
	return parseFeatures(dump)
}

func parityDiff(program, reference, candidate string, want counts) command {
	return command{
		name: program, path: program, args: []string{"diff", reference, candidate, "--key", "id", "--format", "json"}, exitCode: 1,
		check: func(output []byte) error {
			var r report.Report
			err := json.Unmarshal(output, &r)
			sum := r.Sum()
			return want.check(counts{sum.Changed, sum.Missing, sum.Extra}, err)
		},
	}
}

func quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// duckDBJoin is a full outer join of two tables.
func duckDBJoin(columns []string, reference, candidate string, want counts) command {
	differs := make([]string, len(columns))
	for i, name := range columns {
		differs[i] = fmt.Sprintf(`a."%s" IS DISTINCT FROM b."%[1]s"`, name)
	}
	query := fmt.Sprintf(`SELECT count(*) FILTER (a.id = b.id AND (%s)), count(*) FILTER (b.id IS NULL), count(*) FILTER (a.id IS NULL)
		FROM %s a FULL OUTER JOIN %s b ON a.id = b.id`, strings.Join(differs, " OR "), reference, candidate)
	return command{
		name: "DuckDB", path: "duckdb", args: []string{"-csv", "-noheader", "-c", query},
		check: func(output []byte) error {
			var got counts
			_, err := fmt.Sscanf(string(output), "%d,%d,%d", &got.Changed, &got.Missing, &got.Extra)
			return want.check(got, err)
		},
	}
}
