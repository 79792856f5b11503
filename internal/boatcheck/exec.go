package boatcheck

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/base/shellword"
	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/partition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

const execPrefix = "exec:"

// dayColumns are the names that the stages have for a row's day.
var dayColumns = []string{"day", "レース日"}

const (
	// maxWeightsBytes is far above the 5 KB that a predictor's weights have.
	maxWeightsBytes = 64 << 20
	// maxRowBytes limits a row, in case a command prints an endless line.
	maxRowBytes = 4 << 20
	// bytesPerPart is how much output is split into days at a time.
	bytesPerPart = 1 << 20
	// maxListBytes and maxListTime bound the answer to --list-stages.
	maxListBytes = 4 << 10
	maxListTime  = time.Minute
)

// execSide is a command that prints a stage as "boatindex dump" does.
type execSide struct {
	command        process.Command
	predictorsFile string
	workspace      *workspace.Workspace
	description    engine.Description
}

// newExecSide returns the side for a command line.
func newExecSide(ctx context.Context, line string, options SideOptions) (engine.Side, error) {
	words, err := process.Words(line)
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", execPrefix, line, err)
	}
	command := process.Command{Words: words, Timeout: options.Timeout}
	build, files, err := command.Identify()
	if err != nil {
		return nil, err
	}
	return &execSide{command, options.PredictorsFile, options.Workspace, engine.Description{
		Name: execPrefix + line, Build: build, Files: files, Folder: ".", Method: engine.ByWindow,
		Tables: listStages(ctx, command), OnRequest: Convert[report.TableName](boatrace.AllStages()),
	}}, ctx.Err()
}

// listStages runs the command with --list-stages. If that fails, it assumes
// sessions, history and features. A separate call keeps a crash in a stage from
// being mistaken for a stage that the command lacks.
func listStages(ctx context.Context, command process.Command) []report.TableName {
	command.Words = slices.Concat(command.Words, []string{"--list-stages"})
	command.Timeout = min(cmp.Or(command.Timeout, maxListTime), maxListTime)
	text, _, err := readOutput(ctx, command, maxListBytes)
	listed := Convert[report.TableName](strings.Fields(string(text)))
	return slices.DeleteFunc(Convert[report.TableName](boatrace.AllStages()), func(stage report.TableName) bool {
		return !slices.Contains(pythonStages(), stage) && (err != nil || !slices.Contains(listed, stage))
	})
}

// readOutput runs a command, which must print something, and at most limit bytes.
func readOutput(ctx context.Context, command process.Command, limit int) (text []byte, usage process.Usage, err error) {
	usage, err = command.Run(ctx, func(stdout io.Reader) (err error) {
		switch text, err = io.ReadAll(io.LimitReader(stdout, int64(limit)+1)); {
		case err != nil:
			return err
		case len(text) == 0:
			return errors.New("it printed nothing")
		case len(text) > limit:
			return fmt.Errorf("it printed more than the limit of %d bytes", limit)
		}
		return nil
	})
	return text, usage, err
}

// commandFor returns the command that prints one of the job's stages.
func (s *execSide) commandFor(job engine.Job, stage report.TableName) process.Command {
	command := s.command
	command.Words = slices.Concat(command.Words, []string{
		"--repo", job.Input.Dir, "--window", job.Window.String(), "--formulas", string(job.Variant), "--stage", string(stage),
	})
	if s.predictorsFile != "" && (stage == weightsTable || stage == indexTable) {
		command.Words = append(command.Words, "--predictors", s.predictorsFile)
	}
	return command
}

func (s *execSide) Describe() engine.Description { return s.description }

// Run gives the command a private copy of the data folder, so that it cannot harm
// the user's.
func (s *execSide) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	var own workspace.Workspace
	defer own.Close()
	scratch, err := own.TempDir("side")
	if err != nil {
		return engine.Inconclusive(err)
	}
	pool, realDir := cmp.Or(s.workspace, &own), job.Input.Dir
	source := dataOf(job.Input)
	entries, err := workspace.List(source)
	if err != nil {
		return engine.Inconclusive(err)
	}
	private, err := pool.Borrow(ctx, source, entries)
	if err != nil {
		return engine.Inconclusive(err)
	}
	job.Input.Dir = private.Dir
	failure := s.runStages(ctx, job, emit)
	if crash, ok := errors.AsType[*process.Error](failure); ok && realDir != "" { // the copy will be gone
		crash.Command = strings.Replace(crash.Command, shellword.Quote(private.Dir), shellword.Quote(realDir), 1)
	}
	changed, err := pool.Return(private, filepath.Join(scratch, "changed"))
	for _, name := range changed {
		if _, statErr := fs.Stat(source, name); statErr == nil { // a new file, such as a cache, is harmless
			err = fmt.Errorf("its input changed while it ran (%s)", name)
		}
	}
	return cmp.Or(engine.Inconclusive(err), failure)
}

// dataOf returns an input without the code and whatever else a checkout has beside
// its data.
func dataOf(input engine.Input) fs.FS {
	if input.Dir == "" {
		return input.Files
	}
	if _, err := os.Stat(filepath.Join(input.Dir, "data")); err != nil { // --repo names the data folder itself
		return os.DirFS(input.Dir)
	}
	return onlyData{os.DirFS(input.Dir)}
}

// onlyData is a checkout that lists nothing but its data folder.
type onlyData struct{ fs.FS }

func (o onlyData) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return name == "." && entry.Name() != "data" }), err
}

// runStages runs the command once for each stage. A window's history has hundreds
// of megabytes, so the output waits on disk. If the command fails, the stages
// before are still given, since they may show the cause.
func (s *execSide) runStages(ctx context.Context, job engine.Job, emit func(engine.Output) error) (err error) {
	store := spill.Store{Limit: bytesPerPart}
	defer store.Close() //nolint:errcheck // temporary
	splitters := map[report.TableName]*partition.Splitter{}
	var weights []byte
	var failure error
	var total, usage process.Usage
	for _, table := range job.Tables {
		splitter := &partition.Splitter{Store: &store, Options: table.Options, DayColumns: dayColumns, Window: *job.Window, Wanted: job.Days, Strict: true}
		if command := s.commandFor(job, table.Name); table.Daily {
			usage, err = command.Run(ctx, func(stdout io.Reader) error { return split(ctx, splitter, stdout) })
		} else {
			weights, usage, err = readOutput(ctx, command, maxWeightsBytes)
		}
		total.Add(usage)
		if err != nil {
			failure = fmt.Errorf("stage %s: %w", table.Name, err)
			break
		}
		splitters[table.Name] = splitter
	}
	timed := func(output engine.Output) error {
		output.Usage, total = total, process.Usage{}
		return emit(output)
	}
	return cmp.Or(failure, engine.LookUp(ctx, job, timed, func(table engine.Table, part engine.Partition) ([]engine.File, bool, error) {
		splitter, printed := splitters[table.Name]
		if !printed {
			return nil, false, nil
		}
		if part.Whole {
			return engine.Text(table.Name, weights), true, nil
		}
		return []engine.File{{Source: splitter.Day(string(table.Name)+".csv", part.Day).Source}}, true, nil
	}))
}

// split hands a command's output to the splitter while it is printed, in parts that
// each begin with the header. So a command that prints forever is stopped early.
func split(ctx context.Context, splitter *partition.Splitter, stdout io.Reader) error {
	records := bufio.NewScanner(stdout)
	records.Buffer(make([]byte, 64<<10), maxRowBytes)
	records.Split(rawcsv.ScanRecords)
	if !records.Scan() && records.Err() == nil {
		return errors.New("printed nothing")
	}
	part := slices.Clone(records.Bytes())
	for header, more := len(part), true; more; part = part[:header] {
		for more && len(part) < header+bytesPerPart {
			more = records.Scan()
			if more {
				part = append(part, records.Bytes()...)
			}
		}
		if errors.Is(records.Err(), bufio.ErrTooLong) {
			return fmt.Errorf("a row exceeds the limit of %d MiB, or a quote is not closed", maxRowBytes>>20)
		}
		err := splitter.Add(ctx, formats.Bytes("its output", part), nil)
		if err := cmp.Or(engine.Inconclusive(splitter.Store.Err()), records.Err(), err); err != nil {
			return err
		}
	}
	return nil
}
