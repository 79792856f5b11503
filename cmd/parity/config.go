package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/project"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// configPath returns the parity.toml to use, or "" for the boat pipeline.
func (f *subjectFlags) configPath(cmd *cobra.Command) string {
	if f.config != "" || cmd.Flags().Changed("repo") {
		return f.config
	}
	if _, err := os.Lstat(project.FileName); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return project.FileName
}

func (f *subjectFlags) openConfig(cmd *cobra.Command, path string) (subject, error) {
	for _, name := range boatFlagNames {
		if cmd.Flags().Changed(name) {
			return subject{}, cli.Usagef("--%s is for the boat pipeline, and this run uses %s", name, path)
		}
	}
	p, err := project.Open(path)
	if err != nil {
		return subject{}, err
	}
	p.Jobs, p.Timeout, p.ForceTimeout = f.jobs, f.timeout, cmd.Flags().Changed("timeout")
	c, candidate := &configured{Project: p, path: path, cmd: cmd}, ""
	if flag := cmd.Flags().Lookup("candidate"); flag != nil {
		candidate = flag.Value.String()
	}
	isOutput := func(path string) bool { return filepath.Ext(path) == ".log" || isOwnOutput(path) }
	return subject{
		pipeline: p.Pipeline, project: p, complete: c.complete, check: engine.Check, refuseOutput: c.refuseOutput,
		side: func(role report.Role, text string) (engine.Side, error) {
			return p.Side(cmd.Context(), role, text, candidate)
		},
		close: func() error { return p.Close(isOutput) },
	}, nil
}

// configured is an open parity.toml.
type configured struct {
	*project.Project
	path string
	cmd  *cobra.Command
}

// refuseOutput keeps new files out of the input too, unless the input is the
// whole project, which has no other place for them.
func (c *configured) refuseOutput(path string) error {
	if !c.InputHoldsProject() && filetree.Within(path, c.InputDir) {
		return cli.Usagef("%s is in the input folder, which parity never changes: write somewhere else", path)
	}
	return cmp.Or(refuseInputs(path, c.path), refuseReplacing(path, c.Project))
}

// refuseReplacing returns an error if path is a file of the project's input. Where
// the input is the whole project, an earlier output of parity does not count.
func refuseReplacing(path string, p *project.Project) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || p.InputHoldsProject() && isOwnOutput(path) {
		return nil //nolint:nilerr // there is nothing to replace
	}
	if filetree.Within(path, p.InputDir) {
		return refuseInputs(path, path)
	}
	return refuseInputs(path, p.InputDir) // a link in the input may lead to it
}

func (c *configured) complete(options *engine.Options, sides []engine.Side) (err error) {
	options.Input, err = c.Input()
	if err != nil {
		return err
	}
	if !c.HasDays() {
		if options.Window != nil {
			return cli.Usagef("%s describes a pipeline without days, so it has no --window", c.path)
		}
		return nil
	}
	dated, unused, err := c.Days()
	if err != nil {
		return err
	}
	if unused != nil {
		c.cmd.PrintErrln(terminal.Visible(fmt.Sprintf("warning: no file in %s matches the dated pattern %s", c.InputDir, strings.Join(unused, " or "))))
	}
	takeRecordedDays(options, sides)
	if options.Window == nil {
		options.Window = dated
	}
	if dated != nil && (options.Window.Last < dated.First || dated.Last < options.Window.First) {
		c.cmd.PrintErrf("warning: no dated file is in the window %s: they are of %s\n", options.Window, dated)
	}
	if options.Window == nil {
		return fmt.Errorf("%s has no dated file to take the days from: correct \"dated\" in %s, or give --window", c.InputDir, c.path)
	}
	return nil
}
