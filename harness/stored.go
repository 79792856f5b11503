package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/daysplit"
	"github.com/boatparity/boatparity/internal/engine/recording"
)

const dirPrefix = "dir:"

// Dir returns the tables <formulas>/<stage>/<day>.csv under path as a side.
// If [Record] wrote them, a report also says whether the inputs have changed.
func Dir(path string) (Side, error) {
	tables, err := recording.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", dirPrefix, path, err)
	}
	return &dirSide{path: path, Recording: tables}, nil
}

type dirSide struct {
	path string
	*recording.Recording
}

func (s *dirSide) Describe() Description {
	return Description{Name: dirPrefix + s.path, Stages: textStages(), Method: ByLookUp}
}

func (s *dirSide) Run(ctx context.Context, job Job, emit func(Output) error) error {
	return lookUp(ctx, job, func(stage boatrace.Stage, day boatrace.Day) ([]byte, error) {
		return s.Table(job.Formulas, stage, day)
	}, emit)
}

// spooledTables holds whole-window tables that have been split by day.
type spooledTables map[boatrace.Stage]spooledTable

type spooledTable struct {
	index *daysplit.Index
	spool io.ReaderAt
}

func (s spooledTables) table(stage boatrace.Stage, day boatrace.Day) ([]byte, error) {
	spooled, ok := s[stage]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return spooled.index.Table(spooled.spool, day)
}

// lookUp runs a job on tables that are already there.
func lookUp(ctx context.Context, job Job, table func(boatrace.Stage, boatrace.Day) ([]byte, error), emit func(Output) error) error {
	for _, day := range job.Days {
		if err := ctx.Err(); err != nil {
			return err
		}
		start := time.Now()
		tables := map[boatrace.Stage][]byte{}
		for _, stage := range job.Stages {
			text, err := table(stage, day)
			if err == nil {
				tables[stage] = text
			} else if !errors.Is(err, fs.ErrNotExist) {
				return &harnessError{err}
			}
		}
		if err := emit(Output{Day: day, Tables: tables, Elapsed: time.Since(start)}); err != nil {
			return err
		}
	}
	return nil
}
