package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/recording"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/gitrev"
)

const gitPrefix = "git:"

// Side returns the side that text names: a side in parity.toml, dir:PATH, or
// git:REV. An empty text means the file's default for the role. git:REV runs
// the commands of the side named by candidate, or of the default candidate.
//
// A candidate without a reference is built at once. For two sides, call [Project.Prepare].
func (p *Project) Side(ctx context.Context, role report.Role, text, candidate string) (engine.Side, error) {
	if text == "" {
		text = p.defaultSide(role)
		if text == "" {
			return nil, p.config.errorAt(string(role), "name a side here, or on the command line")
		}
		// A path in parity.toml is relative to that file's folder.
		if path, ok := strings.CutPrefix(text, recording.Prefix); ok && !filepath.IsAbs(path) {
			text = recording.Prefix + filepath.Join(filepath.Dir(p.config.path), path)
		}
	}
	if role == report.Reference {
		p.hasReference = true
		p.reserve(ctx, text, cmp.Or(candidate, p.defaultSide(report.Candidate)))
	}
	if path, ok := strings.CutPrefix(text, recording.Prefix); ok {
		p.LeaveOut(path)
		return recording.Open(path, p.Pipeline)
	}
	if i := slices.IndexFunc(p.sides, func(s *side) bool { return s.description.Name == text }); i >= 0 {
		return p.sides[i], nil
	}
	s := &side{project: p, dir: p.Dir, commands: p.commands[text]}
	s.wrote, s.opened = map[string]bool{}, map[string]bool{}
	s.description = engine.Description{Name: text, Tables: p.Pipeline.TableNames(), Method: engine.ByDay, JoinsDays: true}
	if revision, ok := strings.CutPrefix(text, gitPrefix); ok {
		s.commands = cmp.Or(p.commands[candidate], p.commands[p.defaultSide(report.Candidate)])
		if s.commands == nil {
			return nil, p.config.errorAt("candidate", "%s runs the candidate's commands, so name one of the file's sides here", text)
		}
		if err := s.checkOut(ctx, revision); err != nil {
			return nil, fmt.Errorf("%s: %w", text, err)
		}
	}
	if s.commands == nil {
		return nil, fmt.Errorf("unknown side %q: use %s, dir:PATH or git:REV", text, strings.Join(inFileOrder(p.config, "sides", p.config.Sides), ", "))
	}
	if slices.ContainsFunc(s.runs, func(command template) bool { return !command.has(eachDay) || command.seesWindow() }) {
		s.description.Method = engine.ByWindow
	}
	found, _ := s.identify() // the program may not exist yet
	s.identity.Store(&identity{files: found.files})
	p.sides = append(p.sides, s)
	if p.hasReference {
		return s, nil
	}
	return s, p.Prepare(ctx)
}

func (p *Project) defaultSide(role report.Role) string {
	if role == report.Reference {
		return p.config.Reference
	}
	if names := inFileOrder(p.config, "sides", p.config.Sides); p.config.Candidate == "" && len(names) == 1 {
		return names[0]
	}
	return p.config.Candidate
}

// checkOut makes the side run in a temporary copy of a revision.
func (s *side) checkOut(ctx context.Context, name string) error {
	p := s.project
	scratch, err := p.workspace.TempDir("git")
	if err != nil {
		return err
	}
	s.revision, err = gitrev.CheckOut(ctx, p.Dir, name, scratch)
	if err != nil {
		return err
	}
	s.dir = s.revision.Dir
	if err := s.takeOwnCommands(); err != nil {
		return err
	}
	s.guard, err = s.revision.NewGuard(ctx, p.dataDir(), s.build, s.words(), p.config.Shared)
	return err
}

// takeOwnCommands gives a revision the commands that its own parity.toml has for
// the side, if it has any. A change of a command is a change of the job. The tables,
// the timeout and the database stay today's.
func (s *side) takeOwnCommands() error {
	p := s.project
	old, err := readConfig(filepath.Join(s.dir, filepath.Base(p.config.path)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	was, existed := old.Sides[s.name]
	maps.DeleteFunc(was.Paths, func(table, _ string) bool { _, kept := p.config.Tables[table]; return !kept })
	if !existed || was.Run == s.commands.Run && was.Build == s.Build && slices.Equal(was.Also, s.Also) && maps.Equal(was.Paths, s.Paths) {
		return nil
	}
	was.Timeout, was.Database = s.Timeout, s.Database
	mixed := *p.config
	mixed.Sides = maps.Clone(mixed.Sides)
	mixed.Sides[s.name] = was
	then, err := fromConfig(&mixed)
	if err == nil && then.HasDays() != p.HasDays() {
		err = errors.New("only one of them has days")
	}
	if err != nil {
		return fmt.Errorf("its commands for %s do not fit today's %s: %w", s.name, FileName, err)
	}
	s.commands, p.passwords = then.commands[s.name], append(p.passwords, then.passwords...)
	s.description.Notes = []string{s.description.Name + " has other commands for this side in its own file, and ran those."}
	return nil
}
