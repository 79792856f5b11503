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
	"github.com/boatparity/boatparity/internal/engine/search"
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
	return subject{backend: &configured{Project: p, path: path, cmd: cmd}, pipeline: p.Pipeline}, nil
}

// configured is the [backend] of a parity.toml.
type configured struct {
	*project.Project
	path string
	cmd  *cobra.Command
}

func (c *configured) side(role report.Role, text string) (engine.Side, error) {
	candidate := "" // a git: side runs the candidate's commands
	if flag := c.cmd.Flags().Lookup("candidate"); flag != nil {
		candidate = flag.Value.String()
	}
	return c.Side(c.cmd.Context(), role, text, candidate)
}

func (c *configured) check(reference, candidate engine.Side, options engine.Options) (*engine.Result, error) {
	return c.Check(c.cmd.Context(), reference, candidate, options)
}

func (c *configured) approve() error        { return nil }
func (c *configured) leaveOut(dir string)   { c.LeaveOut(dir) }
func (c *configured) guide(job *search.Job) { job.Rules, job.Answers = c.Rules, c.Project }

func (c *configured) requireInputIsRead(options engine.Options) error {
	return c.BeginSearch(c.cmd.Context(), options)
}

func (c *configured) close() error {
	return c.Close(func(path string) bool { return filepath.Ext(path) == ".log" || isOwnOutput(path) })
}

// refuseOutput keeps new files out of the input too, unless the input is the
// whole project, which has no other place for them.
func (c *configured) refuseOutput(path string) error {
	if !c.InputHoldsProject() && filetree.Within(path, c.InputDir) {
		return cli.Usagef("%s is in the input folder, which parity never changes: write somewhere else", path)
	}
	return cmp.Or(refuseInputs(path, c.path), refuseReplacing(path, c.Project))
}

func (c *configured) complete(options *engine.Options, sides []engine.Side) (err error) {
	if err := c.Prepare(c.cmd.Context()); err != nil {
		return err
	}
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
