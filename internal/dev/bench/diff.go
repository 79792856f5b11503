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
	reference, candidate := filepath.Join(b.scratch, "a.csv"), filepath.Join(b.scratch, "b.csv")
	if err := f.write(reference, b.rows, edit{}); err != nil {
		return err
	}
	for i, scenario := range scenarios {
		if err := f.write(candidate, b.rows, scenario.edit); err != nil {
			return err
		}
		var commands []command
		want := scenario.counts(b.rows)
		for _, program := range b.programs {
			commands = append(commands, parityDiff(program, reference, candidate, want))
		}
		commands = append(commands, duckDBJoin(strings.Split(string(f.header), ","), reference, candidate, want))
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

// duckDBJoin is a full outer join. It reads cells as text, as parity does.
func duckDBJoin(columns []string, reference, candidate string, want counts) command {
	differs := make([]string, len(columns))
	for i, name := range columns {
		differs[i] = fmt.Sprintf(`a."%s" IS DISTINCT FROM b."%[1]s"`, name)
	}
	read := func(path string) string {
		return "read_csv('" + strings.ReplaceAll(path, "'", "''") + "', all_varchar = true)"
	}
	query := fmt.Sprintf(`SELECT count(*) FILTER (a.id = b.id AND (%s)), count(*) FILTER (b.id IS NULL), count(*) FILTER (a.id IS NULL)
		FROM %s a FULL OUTER JOIN %s b ON a.id = b.id`, strings.Join(differs, " OR "), read(reference), read(candidate))
	return command{
		name: "DuckDB", path: "duckdb", args: []string{"-csv", "-noheader", "-c", query},
		check: func(output []byte) error {
			var got counts
			_, err := fmt.Sscanf(string(output), "%d,%d,%d", &got.Changed, &got.Missing, &got.Extra)
			return want.check(got, err)
		},
	}
}
