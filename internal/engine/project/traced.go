package project

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/sides/trace"
)

var errElevates = errors.New("it runs a program that gains privileges")

// launch calls use, which starts a run, perhaps twice. A trace slows a run down, so only
// two kinds have one: each command's first while the side is observed, and all
// for which the backup has been put off.
func (s *side) launch(ctx context.Context, r run, use func(run) error) error {
	p := s.project
	notes := false
	if s.unstarted != nil {
		_, notes = s.unstarted.LoadAndDelete(strings.Join(r.template, "\x00"))
	}
	if !notes && !p.backup.due.Load() || !process.CanTrace() {
		return s.onServers(ctx, r, use)
	}
	r.trace = func(access trace.Access) error {
		switch {
		case access.Kind == trace.Elevate:
			return errElevates
		case access.Kind == trace.Write && p.backup.due.Load() && p.endangersInput(access.Path):
			return engine.Inconclusive(s.backUp(ctx))
		case access.Kind == trace.Read && notes:
			s.noteRead(access.Path)
		}
		return nil
	}
	if err := s.onServers(ctx, r, use); !errors.Is(err, errElevates) {
		return err
	}
	// A program such as sudo fails under a trace, so the run was stopped just before it.
	if p.backup.due.Load() {
		if err := s.backUp(ctx); err != nil {
			return engine.Inconclusive(err)
		}
	}
	r.trace = nil
	return s.onServers(ctx, r, use)
}

// noteRead adds a file to s.read, if it may be code or settings. A cache, such as a
// compiler's, is meant for both sides.
func (s *side) noteRead(path string) {
	path = footprint.Real(footprint.SourceOf(path))
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || strings.HasPrefix(path, "/sys/") {
		return
	}
	if footprint.IsCode(path) || !strings.Contains(strings.ToLower(path), "cache") {
		s.reading.Lock()
		defer s.reading.Unlock()
		s.read[path] = filetree.ChangeTime(info)
	}
}

// traceWrites completes wrote and opened from the traces: a file that a run read was
// written by the build during which it last changed. That holds wherever the file is.
func (p *Project) traceWrites() {
	for _, reader := range p.sides {
		for path := range reader.read {
			// Of two revisions' builds, only the first downloads the libraries that both use.
			if reader.Build == reader.other().Build && (filepath.Ext(path) != "" || !footprint.IsCode(path) || footprint.IsSystem(path)) {
				continue
			}
			for _, builder := range p.sides {
				if info, err := os.Stat(path); err == nil && builder.firstBuild.wrote(info) {
					builder.wrote[path] = true
				}
			}
			if slices.ContainsFunc(p.sides, func(s *side) bool { return s.wrote[path] }) {
				reader.opened[path] = true
			}
		}
	}
}

// period is the time in which a build ran.
type period struct {
	start, end time.Time
	setsModes  bool // chmod changes a file's ctime too
}

func (p period) wrote(info os.FileInfo) bool {
	return footprint.WrittenSince(info, p.start) && !footprint.WrittenSince(info, p.end) && (!p.setsModes || !info.ModTime().Before(p.start))
}

// splitReads returns the files that the side read, apart from the input's copies: those that
// the other side read too, with no change in between, and the rest.
func (s *side) splitReads(other *side) (shared, own []string) {
	for path, changed := range s.read {
		switch {
		case !changed.Equal(other.read[path]):
			own = append(own, path)
		case !s.project.workspace.Holds(path):
			shared = append(shared, path)
		}
	}
	slices.Sort(shared)
	return shared, own
}
