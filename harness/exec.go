package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/buildid"
	"github.com/boatparity/boatparity/internal/engine/daysplit"
	"github.com/boatparity/boatparity/internal/engine/subprocess"
)

const execPrefix = "exec:"

// Exec returns an outside command as a side. The command is split into words
// and run without a shell, once for each stage, with
//
//	--repo DIR --window A..B --formulas F --stage S
//
// appended, and must print that table. If the job has no Dir, the side copies
// the repository to a temporary folder for the time of the run.
//
// The side fails if the command exits with any status but 0, prints nothing,
// prints days out of order or outside the window, or runs longer than timeout.
// A timeout of 0 is none.
func Exec(command string, timeout time.Duration) (Side, error) {
	words, err := subprocess.Words(command)
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", execPrefix, command, err)
	}
	program, err := exec.LookPath(words[0])
	if err != nil {
		return nil, err
	}
	// The code of "python dump.py" is in its argument.
	builds := []string{buildid.Of(program)}
	for _, word := range words[1:] {
		if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() {
			builds = append(builds, buildid.Of(word))
		}
	}
	return &execSide{name: execPrefix + command, build: strings.Join(builds, ", "), words: words, timeout: timeout}, nil
}

type execSide struct {
	name, build string
	words       []string
	timeout     time.Duration
}

func (s *execSide) Describe() Description {
	return Description{
		Name: s.name, Build: s.build, Method: ByWindow,
		Stages: textStages(), OnRequest: []boatrace.Stage{boatrace.StageTraining},
	}
}

func (s *execSide) Run(ctx context.Context, job Job, emit func(Output) error) error {
	scratch, err := os.MkdirTemp("", "parity-")
	if err != nil {
		return &harnessError{err}
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // temporary
	if job.Dir == "" {
		job.Dir = filepath.Join(scratch, "repo")
		if err := os.CopyFS(job.Dir, job.Repo.Files); err != nil {
			return &harnessError{err}
		}
	}

	// A window's history has hundreds of megabytes, so it waits on disk. The
	// stages before a crash are still given: they may show its cause.
	start := time.Now()
	tables := spooledTables{}
	var failure error
	for _, stage := range job.Stages {
		spool, err := os.Create(filepath.Join(scratch, string(stage)))
		if err != nil {
			return &harnessError{err}
		}
		defer spool.Close() //nolint:errcheck // temporary
		index, err := s.dump(ctx, job, stage, spool)
		if err != nil {
			failure = fmt.Errorf("stage %s: %w", stage, err)
			break
		}
		tables[stage] = spooledTable{index, spool}
	}
	perDay := time.Since(start) / time.Duration(max(len(job.Days), 1))
	err = lookUp(ctx, job, tables.table, func(output Output) error {
		output.Elapsed = perDay
		return emit(output)
	})
	return cmp.Or(failure, err)
}

func (s *execSide) dump(ctx context.Context, job Job, stage boatrace.Stage, spool io.Writer) (index *daysplit.Index, err error) {
	words := slices.Concat(s.words, []string{
		"--repo", job.Dir, "--window", job.Window.String(), "--formulas", string(job.Formulas), "--stage", string(stage),
	})
	err = subprocess.Run(ctx, words, s.timeout, func(stdout io.Reader) (err error) {
		index, err = daysplit.Split(stdout, job.Window, job.Days, spool)
		return err
	})
	if _, spoolFailed := errors.AsType[*daysplit.SpoolError](err); spoolFailed {
		err = &harnessError{err}
	}
	return index, err
}
