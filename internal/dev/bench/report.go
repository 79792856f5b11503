package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/boatparity/boatparity/boatrace"
)

// peakFloorBytes is about the stopwatch's own size, below which a peak is the
// stopwatch's and not the command's.
const peakFloorBytes = 12e6

// report is the figures of one benchmark.
type report struct {
	hardware string
	repo     string // empty for a synthetic one
	month    boatrace.Month
	files    int
	bytes    int64
	rows     [][]string
	notes    []string
	targets  []target
}

// target is a measured value and its limit.
type target struct {
	name         string
	value, limit float64
	atLeast      bool
}

func (t target) cells() []string {
	bound, met := "at most", t.value <= t.limit
	if t.atLeast {
		bound, met = "at least", t.value >= t.limit
	}
	value, verdict := fmt.Sprintf("%.2f", t.value), "MISSED"
	switch {
	case !(t.value > 0): // zero or NaN
		value, verdict = "", "not measured"
	case met:
		verdict = "met"
	}
	return []string{t.name, value, fmt.Sprintf("%s %g", bound, t.limit), verdict}
}

func describeHardware() string {
	return fmt.Sprintf("%s, %d cores, %s/%s, %s", processorName(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
}

func timeRatio(a, b *subject) float64 { return a.median().Time.Seconds() / b.median().Time.Seconds() }

func megabytes(bytes int64) float64 { return float64(bytes) / 1e6 }

// add gives each subject a row, with its time over the job's if there is one.
func (r *report) add(job *subject, subjects ...*subject) {
	for _, s := range subjects {
		var spread, peak, ratio string
		if byTime := func(a, b sample) int { return cmp.Compare(a.Time, b.Time) }; len(s.samples) > 1 {
			spread = fmt.Sprintf("%.3f-%.3f", slices.MinFunc(s.samples, byTime).Time.Seconds(), slices.MaxFunc(s.samples, byTime).Time.Seconds())
		}
		if bytes := s.median().PeakBytes; bytes > peakFloorBytes {
			peak = fmt.Sprintf("%.0f", megabytes(bytes))
		}
		if job != nil {
			ratio = fmt.Sprintf("%.2f", timeRatio(s, job))
		}
		r.rows = append(r.rows,
			[]string{s.name, fmt.Sprint(len(s.samples)), fmt.Sprintf("%.3f", s.median().Time.Seconds()), spread, peak, ratio})
	}
}

func (r *report) write(w io.Writer) error {
	fmt.Fprintf(w, "Machine:  %s\n", r.hardware)
	fmt.Fprintf(w, "Input:    %s; the weights of %s open %d files, %.0f MB\n",
		cmp.Or(r.repo, "a real-size synthetic repository"), r.month, r.files, megabytes(r.bytes))
	fmt.Fprintf(w, "Method:   whole processes on %d cores, warm, in turn; medians\n\n", targetCores)

	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	line := func(cells ...string) { fmt.Fprintln(table, strings.Join(cells, "\t")) }
	line("Command", "Runs", "Seconds", "Range", "Peak MB", "/ weights")
	for _, row := range r.rows {
		line(row...)
	}
	for _, note := range r.notes {
		line(note)
	}
	line()
	line("Target", "Measured", "Limit", "")
	for _, t := range r.targets {
		line(t.cells()...)
	}
	return table.Flush()
}
