package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/openwatch"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

// errNoInput is the error for a side that is given a made-up input in vain.
var errNoInput = errors.New("its commands have no {input}, so it would not read the input that parity makes for it")

func (s *side) takesInput() bool {
	return slices.ContainsFunc(s.runs, func(command template) bool { return command.has(inputFolder) })
}

// BeginSearch returns an error unless each side reads its files from {input}. Sides
// that read the real input by a fixed path agree on every input that a search makes up.
// Where opens can be watched, each side is run to find out.
func (p *Project) BeginSearch(ctx context.Context, options engine.Options) error {
	if first := p.firstToRun(); first != nil && first.build == nil {
		early, err := first.runAhead(ctx, options)
		if early != nil { // every trial will follow the other's build
			err = early.requireUnharmed(ctx)
			early.discard()
		}
		if err != nil {
			return err
		}
	}
	for _, s := range p.sides {
		err := errNoInput
		probe := func() error {
			return s.inTurn(ctx, func() error { return s.probe(ctx, options.Input, options.Window) })
		}
		if s.takesInput() {
			err = probe()
		}
		if err == nil {
			err = s.watchOwnLeftovers(probe)
		}
		if err != nil {
			return fmt.Errorf("could not check: %s: %w", s.description.Name, err)
		}
	}
	if !slices.ContainsFunc(p.sides, (*side).needsBuild) {
		p.release() // a long search must not hold up a check
	}
	return nil
}

// probe runs the side on a copy of an input, and watches what it opens.
func (s *side) probe(ctx context.Context, input engine.Input, window *calendar.Window) error {
	p := s.project
	watch, err := openwatch.New()
	if err != nil {
		return s.refuseMentionOfInput()
	}
	defer watch.Close()
	entries, err := p.list(os.DirFS(p.InputDir))
	if err != nil {
		return err
	}
	given, err := p.list(s.unseen(input.Files))
	if err == nil && input.Dir == "" {
		err = s.backUp(ctx)
	}
	if err != nil {
		return err
	}
	scratch, err := p.workspace.TempDir("probe")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // temporary
	private, err := s.borrow(ctx, input.Files, given, scratch)
	if err != nil {
		return err
	}
	watched := map[string][]workspace.Entry{private.Dir: given, p.InputDir: entries}
	if p.InputHoldsProject() { // a side's own code is in the real input
		delete(watched, p.InputDir)
	}
	for root, entries := range watched {
		err = cmp.Or(err, watch.Add(root))
		for _, e := range entries {
			if e.IsDir() {
				err = cmp.Or(err, watch.Add(filepath.Join(root, e.Name)))
			}
		}
	}
	var unread error
	if err == nil {
		unread = s.runUntilRead(ctx, window, watch, private.Dir, scratch)
	}
	_, err = p.workspace.Return(private, scratch)
	if input.Dir != "" { // otherwise the backup is compared, at the end
		err = cmp.Or(err, p.requireUnchanged(p.InputDir, entries, nil))
	}
	return cmp.Or(ctx.Err(), err, unread)
}

// refuseMentionOfInput returns an error if a command or its scripts name a file of the
// real input. It stands in for the watch where there is none.
func (s *side) refuseMentionOfInput() error {
	data := s.project.dataDir()
	for _, path := range footprint.Mentioned(s.dir, s.words()).Paths {
		if data != "" && strings.HasPrefix(path, data+string(filepath.Separator)) {
			return fixedPathError(path)
		}
	}
	return nil
}

func fixedPathError(path string) error {
	return fmt.Errorf("it reads %s by a fixed path, not through {input}, so it would not read the input that parity makes for it", path)
}

// runUntilRead runs each of the side's commands for the last day, which is quick and
// nearly always enough. It then runs the whole window until a file of input is opened.
func (s *side) runUntilRead(ctx context.Context, window *calendar.Window, watch *openwatch.Watch, input, scratch string) error {
	windows := []*calendar.Window{window}
	if window != nil {
		windows = []*calendar.Window{new(calendar.Only(window.Last)), window}
	}
	var failure error
	read := false
	for pass, window := range windows {
		var days []calendar.Day
		if window != nil {
			days = window.Days()
		}
		for _, r := range s.plan(window, days) {
			output, err := os.MkdirTemp(scratch, "run-")
			if err != nil {
				return err
			}
			failure = s.onServers(ctx, r, func(r run) error {
				_, err := s.command(r.words(input, output), s.timeout()).Run(ctx, nil)
				return err
			})
			opened := watch.Opened()
			if i := slices.IndexFunc(opened, func(path string) bool { return !strings.HasPrefix(path, input) }); i >= 0 {
				return fixedPathError(opened[i])
			}
			read = read || len(opened) > 0 || errors.Is(failure, process.ErrTimeout)
			if read && pass > 0 {
				break
			}
		}
		if read {
			return nil
		}
	}
	if failure != nil { // it may have failed before it came to read; the search reports that
		return nil //nolint:nilerr // see above
	}
	return errors.New("it opens no file in {input}, so it would not read the input that parity makes for it")
}
