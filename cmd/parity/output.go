package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
)

var formatsByExtension = map[string]render.Format{".json": render.JSON, ".md": render.Markdown, ".html": render.HTML, ".xml": render.JUnit}

// reportFlags are --format and --out.
type reportFlags struct {
	format render.Format
	out    string
	edges  bool // --edges, which only the check has
}

func (f *reportFlags) registerFormat(cmd *cobra.Command) {
	f.format = render.Text
	cli.ChoiceFlag(cmd, &f.format, "format", "the report's format", render.Text, render.JSON, render.Markdown, render.HTML, render.JUnit)
}

func (f *reportFlags) register(cmd *cobra.Command) {
	f.registerFormat(cmd)
	cmd.Flags().StringVar(&f.out, "out", "", "write the report to `FILE`, whose extension gives the default format")
}

// noteRealData is for a command that writes a recording or a case. Those cannot be
// masked, or they would not give the same answers.
func noteRealData(cmd *cobra.Command, s subject) {
	if s.pipeline.Masks() {
		cmd.PrintErrf("note: what %s writes holds real data, also that of the masked columns\n", cmd.CommandPath())
	}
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

// runSeries runs a command that writes text as it goes. For another format that text
// goes to stderr, and the report follows at the end.
func (f *reportFlags) runSeries(cmd *cobra.Command, run func(text io.Writer) (*report.Report, error)) error {
	text := cmd.OutOrStdout()
	if f.format != render.Text {
		text = cmd.ErrOrStderr()
	}
	doc, err := run(text)
	if doc == nil {
		return exitBy(report.Unchecked, err)
	}
	if f.format != render.Text {
		err = errors.Join(err, f.write(cmd, doc))
	}
	return exitBy(doc.Verdict, err)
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
