package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
)

var formatsByExtension = map[string]harness.Format{".json": harness.JSON, ".md": harness.Markdown, ".html": harness.HTML}

// reportFlags are --format and --out.
type reportFlags struct {
	format harness.Format
	out    string
}

func (f *reportFlags) register(cmd *cobra.Command) {
	f.format = harness.Text
	cli.ChoiceFlag(cmd, &f.format, "format", "the report's format", harness.Text, harness.JSON, harness.Markdown, harness.HTML)
	cmd.Flags().StringVar(&f.out, "out", "", "write the report to `FILE`, whose extension gives the default format")
}

// deliver writes a report, and returns the error that gives its exit code.
func (f *reportFlags) deliver(cmd *cobra.Command, verdict harness.Verdict, summary string, write func(io.Writer, harness.Format) error) error {
	summary = terminal.Visible(summary)
	if err := f.write(cmd, write); err != nil {
		return fmt.Errorf("writing the report: %w; its verdict was %q", err, summary)
	}
	if verdict != harness.Equal && verdict != harness.Different {
		return cli.Exit(cli.ExitCouldNotCheck, errors.New(summary))
	}
	if f.out != "" {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s\nThe report is in %s\n", summary, f.out)
	}
	if verdict == harness.Different {
		return cli.Exit(cli.ExitFound, nil)
	}
	return nil
}

func (f *reportFlags) write(cmd *cobra.Command, write func(io.Writer, harness.Format) error) error {
	if f.out == "" {
		return write(cmd.OutOrStdout(), f.format)
	}
	format, known := formatsByExtension[filepath.Ext(f.out)]
	if !known || cmd.Flags().Changed("format") {
		format = f.format
	}
	var text bytes.Buffer
	if err := write(&text, format); err != nil {
		return err
	}
	return atomicfile.Write(f.out, text.Bytes())
}
