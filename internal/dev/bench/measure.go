package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"
)

// targetCores is the machine that the targets are set for.
const targetCores = 2

// sample is one run of a process.
type sample struct {
	Time      time.Duration
	PeakBytes int64 // 0 where it cannot be measured
}

// subject is a command that is measured as a whole process.
type subject struct {
	name    string
	command []string
	cores   int
	prepare func() error // if not nil, before each run and not timed
	samples []sample
}

// median returns the median time and the median peak.
func (s *subject) median() sample {
	var times []time.Duration
	var peaks []int64
	for _, one := range s.samples {
		times, peaks = append(times, one.Time), append(peaks, one.PeakBytes)
	}
	return sample{middle(times), middle(peaks)}
}

func middle[T ~int64](values []T) T {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// interleave runs the subjects in turn, so that a change in the machine's load
// affects them all alike. The first round warms the caches and is not counted.
func (b *bench) interleave(ctx context.Context, runs int, subjects ...*subject) error {
	for round := range runs + 1 {
		fmt.Fprintf(b.progress, "round %d of %d\n", round, runs)
		for _, s := range subjects {
			one, err := s.runOnce(ctx)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			if round > 0 {
				s.samples = append(s.samples, one)
			}
		}
	}
	return nil
}

// runOnce runs the subject through the "stopwatch", a fresh copy of this program.
// Linux counts a parent's peak memory in its child's, and this process is large.
func (s *subject) runOnce(ctx context.Context) (one sample, err error) {
	if s.prepare != nil {
		if err := s.prepare(); err != nil {
			return one, err
		}
	}
	self, err := os.Executable()
	if err != nil {
		return one, err
	}
	args := append([]string{stopwatchName, "--cores", strconv.Itoa(s.cores), "--"}, s.command...)
	result, err := output(exec.CommandContext(ctx, self, args...))
	if err != nil {
		return one, err
	}
	err = json.Unmarshal(result, &one)
	return one, err
}

const stopwatchName = "stopwatch"

func newStopwatchCommand() *cobra.Command {
	var cores int
	cmd := &cobra.Command{
		Use:    stopwatchName + " --cores N -- COMMAND [ARG]...",
		Hidden: true,
		Args:   cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := confineChildren(cores); err != nil {
				return err
			}
			child := exec.CommandContext(cmd.Context(), args[0], args[1:]...)
			child.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(cores))
			child.Stderr = cmd.ErrOrStderr()
			start := time.Now()
			if err := child.Run(); err != nil {
				return err
			}
			return json.NewEncoder(cmd.OutOrStdout()).Encode(sample{time.Since(start), peakBytes(child.ProcessState)})
		},
	}
	cmd.Flags().IntVar(&cores, "cores", targetCores, "")
	return cmd
}

// output returns a command's stdout, or an error with its stderr.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return stdout, nil
}
