package main

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/subprocess"
)

var formatsByExtension = map[string]render.Format{".json": render.JSON, ".md": render.Markdown, ".html": render.HTML}

// reportFlags are --format and --out.
type reportFlags struct {
	format render.Format
	out    string
	edges  bool // --edges, which only the check has
}

func (f *reportFlags) register(cmd *cobra.Command) {
	f.format = render.Text
	cli.ChoiceFlag(cmd, &f.format, "format", "the report's format", render.Text, render.JSON, render.Markdown, render.HTML)
	cmd.Flags().StringVar(&f.out, "out", "", "write the report to `FILE`, whose extension gives the default format")
}

// deliver writes a report, and returns the error that gives its exit code.
func (f *reportFlags) deliver(cmd *cobra.Command, doc *report.Report) error {
	summary := terminal.Visible(doc.Summary)
	if err := f.write(cmd, doc); err != nil {
		return fmt.Errorf("writing the report: %w; its verdict was %q", err, summary)
	}
	if doc.Verdict != report.Equal && doc.Verdict != report.Different {
		return cli.Exit(cli.ExitCouldNotCheck, errors.New(summary))
	}
	if f.out != "" {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s\nThe report is in %s\n", summary, terminal.Visible(f.out))
	}
	return exitBy(doc.Verdict, nil)
}

func (f *reportFlags) write(cmd *cobra.Command, doc *report.Report) error {
	write := render.Write
	if f.edges {
		write = render.WriteFull
	}
	if f.out == "" {
		return write(cmd.OutOrStdout(), f.format, doc)
	}
	format, known := formatsByExtension[filepath.Ext(f.out)]
	if !known || cmd.Flags().Changed("format") {
		format = f.format
	}
	var text bytes.Buffer
	if err := write(&text, format, doc); err != nil {
		return err
	}
	return atomicfile.Write(f.out, text.Bytes())
}

// exitBy gives the exit code of a verdict that has already been printed.
func exitBy(verdict report.Verdict, err error) error {
	switch {
	case err != nil || verdict == report.Equal:
		return err
	case verdict == report.Different:
		return cli.Exit(cli.ExitFound, nil)
	}
	return cli.Exit(cli.ExitCouldNotCheck, nil)
}

// refuseInputs returns an error if writing out would replace one of the inputs,
// or a file in one that is a folder.
func refuseInputs(out string, inputs ...string) error {
	for _, input := range inputs {
		if filetree.Holds(input, out) {
			return cli.Usagef("%s is an input of this run, so it is not replaced: write to another file", out)
		}
	}
	return nil
}

// withCommandOutput adds to the error of a command that failed how to repeat
// it, and what it wrote to stderr.
func withCommandOutput(err error) error {
	crash, ok := errors.AsType[*subprocess.Error](err)
	if !ok {
		return err
	}
	if crash.Command != "" {
		err = fmt.Errorf("%w\n  To repeat it: %s", err, crash.Command)
	}
	if crash.Stderr != "" {
		err = fmt.Errorf("%w\n%s", err, render.Quoted(crash.Stderr))
	}
	return err
}
