package project

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

// backup guards the real input while the sides run on made-up ones, as in fuzz: a side
// can still reach it by a fixed path. It is compared only at the end, because listing a
// large input takes longer than a trial.
type backup struct {
	listing, copying sync.Once
	entries          []workspace.Entry
	// due is set while the copy is put off until a side is about to write to the input.
	due  atomic.Bool
	copy *workspace.Copy // nil until then, and with copy_input = false
	err  error
	// targets returns the real paths of the input and of all its entries.
	targets func() []string
}

// guardInput must come before a run on a made-up input. It puts off a backup that would
// take long, if a trace can tell when it is needed.
func (s *side) guardInput(ctx context.Context) error {
	p, b := s.project, &s.project.backup
	b.listing.Do(func() {
		source := os.DirFS(p.InputDir)
		if entries, err := p.list(source); err == nil { // cases can be verified where there is no input
			b.entries = entries
		}
		b.due.Store(p.config.CopyInput && p.workspace.Copies(s.unseen(source), b.entries, 2) == 1 && process.CanTrace())
		b.targets = sync.OnceValue(func() []string {
			targets := []string{footprint.Real(p.InputDir)}
			for _, e := range b.entries {
				targets = append(targets, footprint.Real(filepath.Join(p.InputDir, e.Name)))
			}
			return targets
		})
	})
	if b.due.Load() || !p.config.CopyInput || b.entries == nil {
		return nil
	}
	return s.backUp(ctx)
}

// backUp makes the copy, if there is none yet.
func (s *side) backUp(ctx context.Context) error {
	p, b := s.project, &s.project.backup
	b.copying.Do(func() {
		// A trial may be cancelled, but the backup serves the later ones too.
		b.copy, b.err = p.workspace.Borrow(context.WithoutCancel(ctx), s.unseen(os.DirFS(p.InputDir)), b.entries)
		b.err = p.adviseOnRoom(b.err)
		if b.err == nil {
			b.due.Store(false)
		}
	})
	return b.err
}

// endangersInput reports whether changing a path could lose a file of the input. A new
// file cannot, and "" can be any.
func (p *Project) endangersInput(path string) bool {
	if _, err := os.Lstat(path); err != nil {
		return path == ""
	}
	target := footprint.Real(path)
	if p.workspace.Holds(target) || strings.HasPrefix(target, "/dev/") {
		return false
	}
	return slices.ContainsFunc(p.backup.targets(), func(input string) bool {
		return input == target || strings.HasPrefix(input, target+string(filepath.Separator))
	}) || filetree.Within(path, p.InputDir) && !p.InputHoldsProject() // as through another mount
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
	return p.requireUnchanged(p.InputDir, b.entries, b.copy != nil, func(name string) bool {
		path := filepath.Join(footprint.Real(p.InputDir), name)
		hadContent := slices.ContainsFunc(b.entries, func(e workspace.Entry) bool { return e.Name == name && e.Size > 0 })
		return p.InputHoldsProject() && (!hadContent || isOutput != nil && isOutput(path) || slices.ContainsFunc(p.sides, func(s *side) bool { return s.wrote[path] }))
	})
}
