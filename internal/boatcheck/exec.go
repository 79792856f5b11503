package boatcheck

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/daysplit"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/subprocess"
)

const execPrefix = "exec:"

// dayColumns are the names that the stages have for a row's day.
var dayColumns = []string{"day", "レース日"}

// execSide is a command that prints a stage as "boatindex dump" does.
type execSide struct {
	command     subprocess.Command
	description engine.Description
}

// newExecSide returns the side for a command line. A timeout of 0 is none.
func newExecSide(line string, timeout time.Duration) (engine.Side, error) {
	words, err := subprocess.Words(line)
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", execPrefix, line, err)
	}
	command := subprocess.Command{Words: words, Timeout: timeout}
	build, files, err := command.Identify()
	if err != nil {
		return nil, err
	}
	return &execSide{command, engine.Description{
		Name: execPrefix + line, Build: build, Files: files, Method: engine.ByWindow,
		Tables: pythonStages(), OnRequest: Convert[report.TableName](boatrace.AllStages()),
	}}, nil
}

func (s *execSide) Describe() engine.Description { return s.description }

// Run runs the command once for each stage. A window's history has hundreds of
// megabytes, so the output waits on disk. If the command fails, the stages
// before are still given, since they may show the cause.
func (s *execSide) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	scratch, err := os.MkdirTemp("", "parity-")
	if err != nil {
		return engine.Inconclusive(err)
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // temporary
	if job.Input.Dir == "" {
		job.Input.Dir = filepath.Join(scratch, "repo")
		if err := os.CopyFS(job.Input.Dir, job.Input.Files); err != nil {
			return engine.Inconclusive(err)
		}
	}
	start := time.Now()
	spools := map[report.TableName]*daysplit.Spool{}
	var failure error
	for _, table := range job.Tables {
		spool := &daysplit.Spool{Layout: daysplit.Layout{DayColumns: dayColumns}, Dir: scratch, Window: *job.Window, Wanted: job.Days, Strict: true}
		command := s.command
		command.Words = slices.Concat(command.Words, []string{
			"--repo", job.Input.Dir, "--window", job.Window.String(), "--formulas", string(job.Variant), "--stage", string(table.Name),
		})
		if err := command.Run(ctx, func(stdout io.Reader) error { return spool.Add(stdout, nil) }); err != nil {
			failure = fmt.Errorf("stage %s: %w", table.Name, err)
			break
		}
		spools[table.Name] = spool
	}
	perDay := time.Since(start) / time.Duration(max(len(job.Days), 1))
	timed := func(output engine.Output) error {
		output.Elapsed = perDay
		return emit(output)
	}
	return cmp.Or(failure, engine.LookUp(ctx, job, timed, func(table engine.Table, partition engine.Partition) ([]engine.File, bool, error) {
		spool, printed := spools[table.Name]
		if !printed {
			return nil, false, nil
		}
		file, err := spool.File(string(table.Name)+".csv", partition.Day)
		return []engine.File{file}, true, err
	}))
}
