package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

// InputHoldsProject reports whether the parity.toml is inside its own input, as
// it is with input = ".".
func (p *Project) InputHoldsProject() bool { return filetree.Within(p.Dir, p.InputDir) }

// dataDir returns the real path of the input, or "" if the code is in there too.
func (p *Project) dataDir() string {
	if p.InputHoldsProject() {
		return ""
	}
	return footprint.Real(p.InputDir)
}

// Input returns the user's input folder. It fails if the sides need a copy of
// it that would not fit.
func (p *Project) Input() (engine.Input, error) {
	if _, err := os.ReadDir(p.InputDir); err != nil {
		return engine.Input{}, p.config.errorAt("input", "%w", err)
	}
	input := engine.Input{Files: os.DirFS(p.InputDir), Dir: p.InputDir}
	if !p.config.CopyInput || len(p.sides) == 0 {
		return input, nil
	}
	entries, _ := p.list(input.Files) // the check reports an error
	return input, p.adviseOnRoom(p.workspace.RequireRoom(input.Files, entries))
}

func (p *Project) adviseOnRoom(err error) error {
	if errors.Is(err, workspace.ErrNoRoom) {
		return fmt.Errorf("%w; or, if no side changes its input, write copy_input = false in %s", err, p.config.path)
	}
	return err
}

// LeaveOut says that a folder holds a recording. If the input is the whole project,
// the folder is then no part of it.
func (p *Project) LeaveOut(dir string) {
	dir, _ = filepath.Abs(dir)
	name, err := filepath.Rel(footprint.Real(p.InputDir), filepath.Join(footprint.Real(filepath.Dir(dir)), filepath.Base(dir)))
	if err == nil && p.InputHoldsProject() {
		p.leftOut = append(p.leftOut, filepath.ToSlash(name)+"/")
	}
}

// list returns the files and folders of an input.
func (p *Project) list(files fs.FS) ([]workspace.Entry, error) {
	entries, err := workspace.List(files)
	for _, prefix := range p.leftOut {
		entries = slices.DeleteFunc(entries, func(e workspace.Entry) bool { return strings.HasPrefix(e.Name+"/", prefix) })
	}
	return entries, err
}

// listInput names all input files, since a program may read any of them.
func (p *Project) listInput(files fs.FS, _ *calendar.Window) (names []string, err error) {
	entries, err := p.list(files)
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name)
		}
	}
	return names, err
}

// requireUnchanged returns an error if the real input dir no longer has the
// entries. A side can reach it by a fixed path though it was given a copy, so
// what was lost is first saved from that copy. mayChange, if not nil, exempts names.
func (p *Project) requireUnchanged(dir string, entries []workspace.Entry, mayChange func(name string) bool) error {
	after, err := p.list(os.DirFS(dir))
	changed := workspace.Changed(entries, after)
	if mayChange != nil {
		changed = slices.DeleteFunc(changed, mayChange)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist): // the folder or a link's target is gone: save that too
	case err != nil || len(changed) == 0:
		return err
	}
	problem := fmt.Errorf("your input folder changed while a side ran (%s): a side must reach it only through {input}", firstFew(changed))
	if !p.config.CopyInput {
		return problem
	}
	kept, err := p.workspace.Rescue(dir, changed)
	switch {
	case err != nil:
		return errors.Join(problem, err)
	case kept != "":
		return fmt.Errorf("%w; any deleted file was put back, and the earlier content of the others is in %s", problem, kept)
	}
	return fmt.Errorf("%w; any deleted file was put back", problem)
}

func firstFew(names []string) string { return strings.Join(names[:min(len(names), 5)], ", ") }

// backup is a copy of the real input, which is kept while the sides run on made-up
// ones, as in verify. It is compared only at the end, because listing a large input
// takes longer than a trial.
type backup struct {
	once    sync.Once
	entries []workspace.Entry
	copy    *workspace.Copy // nil with copy_input = false
	err     error
}

// backUp makes the backup, if there is none yet.
func (s *side) backUp(ctx context.Context) error {
	p, b := s.project, &s.project.backup
	b.once.Do(func() {
		source := os.DirFS(p.InputDir)
		entries, err := p.list(source)
		if err != nil { // cases can be verified where there is no input
			return
		}
		if p.config.CopyInput {
			// A trial may be cancelled, but the backup serves the later ones too.
			b.copy, b.err = p.workspace.Borrow(context.WithoutCancel(ctx), s.unseen(source), entries)
		}
		b.err = p.adviseOnRoom(b.err)
		if b.err == nil {
			b.entries = entries
		}
	})
	return b.err
}

func (p *Project) checkBackup(isOutput func(path string) bool) error {
	b := &p.backup
	if b.entries == nil {
		return nil
	}
	if b.copy != nil {
		p.workspace.Release(b.copy)
	}
	// Where the input is the project, reports, cases and programs are written there too.
	return p.requireUnchanged(p.InputDir, b.entries, func(name string) bool {
		path := filepath.Join(footprint.Real(p.InputDir), name)
		hadContent := slices.ContainsFunc(b.entries, func(e workspace.Entry) bool { return e.Name == name && e.Size > 0 })
		return p.InputHoldsProject() && (!hadContent || isOutput != nil && isOutput(path) || slices.ContainsFunc(p.sides, func(s *side) bool { return s.wrote[path] }))
	})
}
