package project

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/recording"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/subprocess"
)

// buildTimeout bounds a side's build, which may take far longer than its runs.
const buildTimeout = time.Hour

// Side returns the side that text names: one of the file's, dir:PATH, or
// git:REV. An empty text is the side that the file gives that role. candidate is
// what the user chose as the candidate, whose commands git:REV takes. A side is
// built when it is first asked for.
func (p *Project) Side(ctx context.Context, role report.Role, text, candidate string) (engine.Side, error) {
	if text == "" {
		if text = p.defaultSide(role); text == "" {
			return nil, p.config.errorAt(string(role), "name a side here, or on the command line")
		}
		// Paths in the file are relative to it.
		if path, ok := strings.CutPrefix(text, recording.Prefix); ok && !filepath.IsAbs(path) {
			text = recording.Prefix + filepath.Join(filepath.Dir(p.config.path), path)
		}
	}
	if path, ok := strings.CutPrefix(text, recording.Prefix); ok {
		return recording.Open(path, p.Pipeline)
	}
	if side, built := p.sides[text]; built {
		return side, nil
	}
	s := &side{project: p, dir: p.Dir, commands: p.commands[text]}
	if revision, ok := strings.CutPrefix(text, gitPrefix); ok {
		if s.commands = cmp.Or(p.commands[candidate], p.commands[p.defaultSide(report.Candidate)]); s.commands == nil {
			return nil, p.config.errorAt("candidate", "%s runs the candidate's commands, so name one of the file's sides here", text)
		}
		var err error
		if s.dir, s.commit, err = p.checkOut(ctx, revision); err != nil {
			return nil, fmt.Errorf("%s: %w", text, err)
		}
	}
	if s.commands == nil {
		return nil, fmt.Errorf("unknown side %q: use %s, dir:PATH or git:REV", text, strings.Join(inFileOrder(p.config, "sides", p.config.Sides), ", "))
	}
	if err := s.prepare(ctx, text); err != nil {
		return nil, err
	}
	p.sides[text] = s
	return s, nil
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

// prepare runs the side's build, and describes the result.
func (s *side) prepare(ctx context.Context, name string) error {
	if s.build != nil {
		if err := (subprocess.Command{Words: s.build, Dir: s.dir, Timeout: buildTimeout}).Run(ctx, nil); err != nil {
			return fmt.Errorf("the build of %s failed: %w", name, err)
		}
	}
	s.description = engine.Description{
		Name: name, Tables: s.project.Pipeline.TableNames(), Method: engine.ByDay, JoinsDays: true, Files: []string{s.project.config.path},
	}
	var builds []string
	if s.commit != "" {
		builds = append(builds, "commit "+s.commit)
	}
	for _, command := range s.runs {
		if !command.has(eachDay) || command.seesWindow() {
			s.description.Method = engine.ByWindow
		}
		build := strings.Join(command, " ")
		if !knownPlaceholder.MatchString(command[0]) {
			identity, files, err := subprocess.Command{Words: command, Dir: s.dir}.Identify()
			if err != nil {
				return fmt.Errorf("the side %s cannot run: %w", name, err)
			}
			build, s.description.Files = build+" ("+identity+")", slices.Concat(s.description.Files, files)
		}
		builds = append(builds, build)
	}
	s.description.Build = strings.Join(builds, "; ")
	return nil
}
