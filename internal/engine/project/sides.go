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
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// buildTimeout bounds a side's build, which may take far longer than its runs.
const buildTimeout = time.Hour

// Side returns the side that text names: a side in parity.toml, dir:PATH, or
// git:REV. An empty text means the file's default for the role. git:REV runs
// the commands of the side named by candidate, or of the default candidate. A
// side is built on first use.
func (p *Project) Side(ctx context.Context, role report.Role, text, candidate string) (engine.Side, error) {
	if text == "" {
		if text = p.defaultSide(role); text == "" {
			return nil, p.config.errorAt(string(role), "name a side here, or on the command line")
		}
		// A path in parity.toml is relative to that file's folder.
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
		if s.revision, err = p.checkOut(ctx, revision); err != nil {
			return nil, fmt.Errorf("%s: %w", text, err)
		}
		s.dir = s.revision.dir
	}
	if s.commands == nil {
		return nil, fmt.Errorf("unknown side %q: use %s, dir:PATH or git:REV", text, strings.Join(inFileOrder(p.config, "sides", p.config.Sides), ", "))
	}
	if err := s.prepare(ctx, text); err != nil {
		return nil, err
	}
	for _, earlier := range p.sides {
		if build, _, err := earlier.identify(); err != nil || build != earlier.description.Build {
			return nil, fmt.Errorf("the build of %s replaced a file that %s runs, so both would run the same code: "+
				"let each build write to a place of its own, by a relative path", text, earlier.description.Name)
		}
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
		if _, err := (process.Command{Words: s.build, Dir: s.dir, Timeout: buildTimeout}).Run(ctx, nil); err != nil {
			return fmt.Errorf("the build of %s failed: %w", name, err)
		}
	}
	build, files, err := s.identify()
	if err != nil {
		return fmt.Errorf("the side %s cannot run: %w", name, err)
	}
	s.description = engine.Description{
		Name: name, Build: build, Tables: s.project.Pipeline.TableNames(), Method: engine.ByDay, JoinsDays: true,
		Files: append(files, s.project.config.path),
	}
	if slices.ContainsFunc(s.runs, func(command template) bool { return !command.has(eachDay) || command.seesWindow() }) {
		s.description.Method = engine.ByWindow
	}
	if s.revision == nil {
		return nil
	}
	if s.revision.hasOtherCommands(s.project.config, s.commands) {
		s.description.Notes = []string{name + " has other commands for this side in its own file. Both sides ran today's, so that change is not checked."}
	}
	return s.revision.refuseWorkTreeFiles(s.commands)
}

// identify returns a description of the side's current build, and the files
// that its commands name.
func (s *side) identify() (build string, files []string, err error) {
	var builds []string
	if s.revision != nil {
		builds = append(builds, "commit "+s.revision.commit)
	}
	for _, command := range s.runs {
		build := strings.Join(command, " ")
		if !knownPlaceholder.MatchString(command[0]) {
			identity, named, err := process.Command{Words: command, Dir: s.dir}.Identify()
			if err != nil {
				return "", nil, err
			}
			build, files = build+" ("+identity+")", append(files, named...)
		}
		builds = append(builds, build)
	}
	return strings.Join(builds, "; "), files, nil
}
