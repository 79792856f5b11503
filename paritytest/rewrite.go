package paritytest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/typedtext"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/structs"
	"github.com/boatparity/boatparity/internal/engine/table"
)

const (
	defaultInputs = 2000
	// The names under which the search knows the two tables.
	inputFile                    = "input" + typedtext.Extension
	outputTable report.TableName = "result"
)

// Seed chooses other inputs for [Rewrite]. The default is 1.
func Seed(seed int64) Option { return option(func(s *settings) { s.seed = seed }) }

// Inputs says how many inputs [Rewrite] tries. The default is 2,000.
func Inputs(n int) Option {
	return Option{func(s *settings) error {
		s.inputs = n
		if n < 1 {
			return errors.New("paritytest.Inputs needs at least 1")
		}
		return nil
	}}
}

// Assume keeps [Rewrite] to the inputs for which holds returns true.
func Assume[In any](holds func(rows []In) bool) Option {
	return option(func(s *settings) { s.assumptions = append(s.assumptions, holds) })
}

// Rewrite looks for an input on which two functions give different tables, as
// "parity fuzz" does for two programs. It makes up small inputs that look like the
// sample, with ties, edges, and the constants in the functions' source files. Times
// are in the zone that their field has in the sample. It reports whether it found
// none. Otherwise it marks the test as failed, and prints the cause and the smallest
// such input as Go source.
//
// An input on which the reference panics lies outside the job, and is skipped. A
// panic of the candidate alone is a difference. Each call gets its own copy of the
// input, and the calls are made one at a time. The same sample, options and source
// files give the same inputs.
func Rewrite[In, Want, Got any](tb testing.TB, reference func([]In) []Want, candidate func([]In) []Got, sample []In, options ...Option) bool {
	tb.Helper()
	fuzz, err := newFuzz(reference, candidate, sample, options)
	if err != nil {
		tb.Errorf("%v", couldNotCheck(err))
		return false
	}
	caller, _, _, _ := runtime.Caller(1)
	tally, err := fuzz.Search(context.Background(), func(f *search.Finding) error {
		tb.Helper()
		text, err := describe[In](f, structs.ZonesOf(sample), packageOf(caller))
		tb.Errorf("%s", text)
		return err
	})
	if err != nil {
		tb.Errorf("%v", couldNotCheck(render.WithCommandOutput(err)))
	}
	return err == nil && tally.Findings == 0
}

func newFuzz[In, Want, Got any](reference func([]In) []Want, candidate func([]In) []Got, sample []In, options []Option) (*search.Fuzz, error) {
	s, err := newSettings(options)
	if err != nil {
		return nil, err
	}
	data, err := structs.Table(sample)
	if err != nil || len(sample) == 0 {
		return nil, errors.Join(errors.New("the sample must be a slice of a few real rows"), err)
	}
	text, err := formats.Write(context.Background(), inputFile, []table.Data{data})
	if err != nil {
		return nil, err
	}
	zones := structs.ZonesOf(sample)
	trusted := function[In, Want]{name: "reference", call: reference, zones: zones}
	for _, assumption := range s.assumptions {
		holds, ok := assumption.(func([]In) bool)
		if !ok || !holds(sample) {
			return nil, fmt.Errorf("paritytest.Assume needs a %T that is true of the sample", holds)
		}
		trusted.assumptions = append(trusted.assumptions, holds)
	}
	pipeline := &engine.Pipeline{
		Terms: report.Terms{Table: "table"}, TakeTurns: true, Tables: []engine.Table{{Name: outputTable, Options: &s.Options}},
		Inputs: engine.Inputs{List: func(fs.FS, *calendar.Window) ([]string, error) { return []string{inputFile}, nil }},
	}
	return &search.Fuzz{
		Job: search.Job{
			Reference: trusted, Candidate: function[In, Got]{name: "candidate", call: candidate, zones: zones},
			Check: engine.Options{Pipeline: pipeline, Input: engine.Input{Files: fstest.MapFS{inputFile: {Data: text}}}},
		},
		Settings: search.Settings{Seed: s.seed, Cases: s.inputs, NoCase: true},
		Programs: []string{sourceOf(reference), sourceOf(candidate)},
	}, nil
}

// function is a Go function as a side.
type function[In, Out any] struct {
	name        string
	call        func([]In) []Out
	assumptions []func([]In) bool
	zones       structs.Zones
}

func (f function[In, Out]) Describe() engine.Description {
	return engine.Description{Name: f.name, Tables: []report.TableName{outputTable}}
}

func (f function[In, Out]) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	rows, err := readRows[In](ctx, job.Input.Files, f.zones)
	if err != nil {
		return err
	}
	for _, holds := range f.assumptions {
		if !holds(rows) {
			return errors.New("an assumption does not hold")
		}
	}
	out, err := f.callUntil(ctx, rows)
	if err != nil {
		return err
	}
	return engine.LookUp(ctx, job, emit, func(engine.Table, engine.Partition) ([]engine.File, bool, error) {
		data, err := structs.Table(out)
		return []engine.File{{Source: data.Source(f.name)}}, true, err
	})
}

// callUntil leaves the call behind if ctx ends first, since nothing can stop it.
func (f function[In, Out]) callUntil(ctx context.Context, rows []In) ([]Out, error) {
	var out []Out
	ended := make(chan error, 1)
	go func() {
		err := errors.New("it never returned") // unless it does not call runtime.Goexit
		defer func() {
			if cause := recover(); cause != nil {
				err = &process.Error{Err: fmt.Errorf("panic: %v", cause), Stderr: string(debug.Stack())}
			}
			ended <- err
		}()
		out, err = f.call(rows), nil
	}()
	select {
	case err := <-ended:
		return out, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func readRows[In any](ctx context.Context, files fs.FS, zones structs.Zones) ([]In, error) {
	text, err := fs.ReadFile(files, inputFile)
	if err != nil {
		return nil, err
	}
	data, err := table.Load(ctx, formats.Bytes(inputFile, text), table.Hints{})
	if err != nil {
		return nil, err
	}
	return structs.Slice[In](data, zones)
}

// sourceOf returns the text of the file that defines a function. A build with
// -trimpath knows only its name, which is then looked for in the test's folder.
func sourceOf(function any) string {
	entry := reflect.ValueOf(function).Pointer()
	file, _ := runtime.FuncForPC(entry).FileLine(entry)
	text, err := os.ReadFile(file)
	if err != nil {
		text, _ = os.ReadFile(path.Base(file)) // the search can do without constants
	}
	return string(text)
}

// packageOf returns the name of the package that has the code at an address.
func packageOf(address uintptr) string {
	name, _, _ := strings.Cut(path.Base(runtime.FuncForPC(address).Name()), ".")
	return name
}

// describe words a finding for a test in the package of that name.
func describe[In any](f *search.Finding, zones structs.Zones, packageName string) (string, error) {
	files, errFiles := f.Check.Input.Files, error(nil)
	if f.Shrunk != nil {
		files, errFiles = f.Shrunk.FS()
	}
	if errFiles != nil {
		return "", errFiles
	}
	rows, err := readRows[In](context.Background(), files, zones)
	var text strings.Builder
	if f.Check.Pipeline.Masks() {
		text.WriteString("the functions differ on an input that is not shown, because some columns are masked\n\n")
	} else {
		fmt.Fprintf(&text, "the functions differ on this input:\n\n%s\n\n", structs.GoSource(rows, packageName))
	}
	if f.WhyNoCase != nil {
		fmt.Fprintf(&text, "It is not shrunk: %v.\n", f.WhyNoCase)
	}
	if text.WriteString(f.DescribeNeeds()); len(f.Needs) > 0 {
		text.WriteString("If your input can never be like that, say so with paritytest.Assume.\n\n")
	}
	err = errors.Join(err, render.WriteShort(&text, f.Report))
	return strings.TrimSpace(text.String()), err
}
