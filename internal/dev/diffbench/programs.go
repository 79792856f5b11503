package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// counts is what every program must find.
type counts struct{ Changed, Missing, Extra int }

// program compares a.csv with b.csv in the current folder, by the key id.
type program struct {
	name    string
	command []string
	counts  func(output []byte) (counts, error)
}

func parityProgram(path string) program {
	return program{"parity", []string{path, "diff", "a.csv", "b.csv", "--key", "id", "--format", "json"}, func(output []byte) (counts, error) {
		var r report.Report
		err := json.Unmarshal(output, &r)
		sum := r.Sum()
		return counts{sum.Changed, sum.Missing, sum.Extra}, err
	}}
}

// duckDBProgram is a full outer join. It reads cells as text, as parity does.
func duckDBProgram(columns []string) program {
	differs := make([]string, len(columns))
	for i, name := range columns {
		differs[i] = fmt.Sprintf(`a."%s" IS DISTINCT FROM b."%[1]s"`, name)
	}
	query := `SELECT count(*) FILTER (a.id = b.id AND (` + strings.Join(differs, " OR ") + `)),
		count(*) FILTER (b.id IS NULL), count(*) FILTER (a.id IS NULL)
		FROM read_csv('a.csv', all_varchar = true) a FULL OUTER JOIN read_csv('b.csv', all_varchar = true) b ON a.id = b.id`
	return program{"DuckDB", []string{"duckdb", "-csv", "-noheader", "-c", query}, func(output []byte) (c counts, err error) {
		_, err = fmt.Sscanf(string(output), "%d,%d,%d", &c.Changed, &c.Missing, &c.Extra)
		return c, err
	}}
}

// qsvProgram prints a changed row as a line with - and then a line with +.
func qsvProgram() program {
	return program{"qsv", []string{"qsv", "diff", "--key", "id", "a.csv", "b.csv"}, func(output []byte) (counts, error) {
		var c counts
		var removedKey []byte // of the line before
		for line := range bytes.Lines(output) {
			sign, rest, _ := bytes.Cut(line, []byte(","))
			switch key, _, _ := bytes.Cut(rest, []byte(",")); {
			case string(sign) == "-":
				c.Missing, removedKey = c.Missing+1, key
			case string(sign) == "+" && bytes.Equal(key, removedKey):
				c.Changed, c.Missing = c.Changed+1, c.Missing-1
			case string(sign) == "+":
				c.Extra++
			}
		}
		return c, nil
	}}
}

type measurement struct {
	elapsed, cpu time.Duration
	peakBytes    int64
}

// run runs the program once, and checks its counts.
func (p program) run(dir string, want counts) (measurement, error) {
	var stdout bytes.Buffer
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, os.Stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return measurement{}, err
	}
	peak := watchPeak(cmd.Process.Pid)
	err := cmd.Wait()
	m := measurement{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak()}
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) { // 1 is "different"
		return m, fmt.Errorf("%s: %w", p.name, err)
	}
	got, err := p.counts(stdout.Bytes())
	if err == nil && got != want {
		err = fmt.Errorf("found %+v, and the tables have %+v", got, want)
	}
	if err != nil {
		return m, fmt.Errorf("%s: %w", p.name, err)
	}
	return m, nil
}

// watchPeak follows a process's peak resident memory, and returns a function that
// stops and gives it. It is 0 on systems other than Linux. The figure that wait
// returns would not do: it is never below this program's own peak.
func watchPeak(pid int) (stop func() int64) {
	done, result := make(chan struct{}), make(chan int64)
	go func() {
		var peakKiB int64
		for tick := time.Tick(5 * time.Millisecond); ; {
			select {
			case <-done:
				result <- peakKiB << 10
				return
			case <-tick:
				status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
				if _, rest, found := strings.Cut(string(status), "VmHWM:"); found {
					_, _ = fmt.Sscan(rest, &peakKiB) // the last good figure stands
				}
			}
		}
	}()
	return func() int64 {
		close(done)
		return <-result
	}
}

// summarize returns the run of median time, with the highest peak.
func summarize(runs []measurement) measurement {
	slices.SortFunc(runs, func(a, b measurement) int { return int(a.elapsed - b.elapsed) })
	summary := runs[len(runs)/2]
	for _, run := range runs {
		summary.peakBytes = max(summary.peakBytes, run.peakBytes)
	}
	return summary
}

// String gives the time, the CPU time in brackets, and the peak memory.
func (m measurement) String() string {
	return fmt.Sprintf("%.2f s (%.2f), %d MB", m.elapsed.Seconds(), m.cpu.Seconds(), m.peakBytes/1e6)
}

// over returns how many times as long as another it took.
func (m measurement) over(other measurement) float64 {
	return m.elapsed.Seconds() / other.elapsed.Seconds()
}
