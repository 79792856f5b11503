// Package project reads a parity.toml, which describes a pipeline whose sides
// are external programs, and runs those programs for the engine.
//
// A run is one execution of a command, and a batch is all runs of a side for one
// [engine.Job]. To follow a job, read side.go, then batch.go, which plans the runs
// and gives them their input, execute.go, and collect.go, which sorts what they
// wrote into tables and days.
//
// Much of the rest guards against a wrong "equal":
//
//   - One side's build may replace the other's program, so that both run the same
//     code. Sides therefore take turns (turn.go, build.go), and one without a build
//     runs first (ahead.go). A search may skip builds, and confirms its answers at
//     the end (confirm.go). Neither helps if the code was overwritten earlier, or if
//     a build skips a file that looks up to date. For that, the files that the sides
//     wrote and opened (evidence.go) are compared (overlap.go).
//   - A side that reads its input by a fixed path ignores a made-up input. A search
//     first tests for that (probe.go).
package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/secret"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

// FileName is the name under which the commands look for the file.
const FileName = "parity.toml"

// detailPerTable is how many differing rows a report lists for one partition.
const detailPerTable = 20

// Project is a parity.toml that has been read. The caller must call Close.
type Project struct {
	Pipeline *engine.Pipeline
	// Dir is the file's folder, and InputDir the input's. Both are absolute.
	Dir, InputDir string
	// Jobs is how many of a side's commands run in parallel. Timeout limits each
	// run. A side's own timeout overrides it, unless ForceTimeout is set.
	Jobs         int
	Timeout      time.Duration
	ForceTimeout bool

	// Rules are what the file declares of the input's tables.
	Rules []model.Rules

	config    *config
	dated     []*pattern
	passwords []string
	commands  map[string]*commands // by the side's name
	sides     []*side              // those that were asked for

	workspace workspace.Workspace
	leftOut   []string // folders of the input that are no part of it
	backup    backup
	unlock    func() // see [Project.reserve]
	// hasReference says that a reference was asked for, so that a candidate will be.
	hasReference bool
	turns
	leftovers leftovers
	// unconfirmed holds the answers that wait for [Project.Confirm]. None is added
	// once differs is set.
	unconfirmed []*batch
	differs     bool
}

// Open reads and validates a parity.toml. It runs nothing.
func Open(path string) (*Project, error) {
	c, err := readConfig(path)
	if err != nil {
		return nil, err
	}
	return fromConfig(c)
}

func fromConfig(c *config) (_ *Project, err error) {
	p := &Project{config: c, Jobs: 1, passwords: c.passwords(), commands: map[string]*commands{}}
	p.Pipeline = &engine.Pipeline{
		Terms: report.Terms{Table: "table"}, TakeTurns: true, NeedsEveryTable: true, ID: secret.Hide(string(c.text), nil),
		Inputs: engine.Inputs{List: p.listInput, Rename: p.rename, CasePrefix: "data/"},
	}
	p.Dir, err = filepath.Abs(filepath.Dir(c.path))
	if err != nil {
		return nil, err
	}
	p.InputDir = filepath.Clean(c.Input)
	if !filepath.IsAbs(c.Input) {
		p.InputDir = filepath.Join(p.Dir, c.Input)
	}
	p.workspace.InputName, p.workspace.InputDir = p.inputName(), p.InputDir
	for _, step := range []func() error{p.addInput, p.addSides, p.addTables, p.addRules} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Close removes the temporary files. It returns an error if the real input changed
// while the sides ran on other inputs. isOutput, if not nil, tells the files that the caller may
// have replaced there.
func (p *Project) Close(isOutput func(path string) bool) error {
	defer p.workspace.Close()
	defer p.release()
	p.discardUnconfirmed()
	p.leftovers.ledger.Close()
	for _, s := range p.sides {
		if s.guard != nil {
			s.guard.Close()
		}
	}
	return p.checkBackup(isOutput)
}

// HasDays reports whether the pipeline needs a window.
func (p *Project) HasDays() bool { return p.Pipeline.Inputs.DayOf != nil }

func (p *Project) markDaily() { p.Pipeline.Inputs.DayOf = p.dayOf }

func (p *Project) dayOf(name string) (calendar.Day, bool) {
	for _, dated := range p.dated {
		if day, ok := dated.match(name); ok {
			return day, true
		}
	}
	return 0, false
}

func (p *Project) addInput() error {
	if p.config.Input == "" {
		return p.config.errorAt("input", "name the folder that the sides read")
	}
	for _, text := range p.config.Dated {
		dated, err := parsePattern(text)
		if err == nil && !dated.daily {
			err = errors.New("a dated file's name must give its day, with {yyyy}, {mm} and {dd}")
		}
		if err != nil {
			return p.config.errorAt("dated", "%q: %w", text, err)
		}
		p.dated = append(p.dated, dated)
		p.markDaily()
	}
	return nil
}

// validName keeps a name usable in a flag, a path and a case.
var validName = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_.-]*$`)

const nameRule = "a name may hold only letters, digits, _, - and ."

func (p *Project) addTables() error {
	if len(p.config.Tables) == 0 {
		return p.config.errorAt("tables", "add a [tables.NAME] section for each table to compare")
	}
	for _, name := range inFileOrder(p.config, "tables", p.config.Tables) {
		key, t := "tables."+name, p.config.Tables[name]
		if !validName.MatchString(name) {
			return p.config.errorAt(key, nameRule)
		}
		dailyFiles, err := p.addPaths(name)
		if err != nil {
			return err
		}
		options := &t.Options
		if err := options.Validate(); err != nil {
			return p.config.errorAt(key, "%w", err)
		}
		options.MaxDetail = detailPerTable
		daily := t.Day != "" || dailyFiles
		if daily {
			p.markDaily()
		}
		p.Pipeline.Tables = append(p.Pipeline.Tables, engine.Table{Name: report.TableName(name), Daily: daily, Options: options})
	}
	return nil
}

func (p *Project) addSides() error {
	if len(p.config.Sides) == 0 {
		return p.config.errorAt("sides", "add a [sides.NAME] section for each version of the job")
	}
	for _, name := range inFileOrder(p.config, "sides", p.config.Sides) {
		if !validName.MatchString(name) {
			return p.config.errorAt("sides."+name, nameRule)
		}
		parsed, err := parseCommands(p.config, name)
		if err != nil {
			return err
		}
		p.commands[name] = parsed
		if slices.ContainsFunc(parsed.runs, template.needsDays) {
			p.markDaily()
		}
	}
	return nil
}

// Days returns the window from the first to the last day that has a dated
// file, or nil if there is none. unused lists the dated patterns that match no
// file, which are probably mistyped.
func (p *Project) Days() (window *calendar.Window, unused []string, err error) {
	names, err := p.listInput(os.DirFS(p.InputDir), nil)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", p.InputDir, err)
	}
	for _, dated := range p.dated {
		used := false
		for _, name := range names {
			if day, ok := dated.match(name); ok && window == nil {
				used, window = true, new(calendar.Only(day))
			} else if ok {
				used, window.First, window.Last = true, min(window.First, day), max(window.Last, day)
			}
		}
		if !used {
			unused = append(unused, dated.text)
		}
	}
	return window, unused, nil
}
