package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/verify"
)

type verifyCommand struct {
	subjectFlags
	compared    tableFlags
	candidate   sideFlag
	report      reportFlags
	update, yes bool
}

func newVerifyCommand() *cobra.Command {
	var c verifyCommand
	cmd := &cobra.Command{
		Use:   "verify PATH...",
		Short: "Check a side against the answers in case files",
		Long: `Check a side against the answers in case files. A path is a case, or a folder
in and below which every *.txtar is one.

--update shows how each failing case would change, and asks before it takes the
candidate's answers. It rewrites only cases that parity wrote, needs --yes
without a terminal, and refuses when CI is set.

The exit code is 0 if all pass, 1 if one fails, and 2 for could not check, as
when there is no case.`,
		Example: `  parity verify cases
  parity verify cases/refund.txtar --candidate old --update`,
		Args: cobra.MinimumNArgs(1),
		RunE: c.runE(c.run),
	}
	aboutBoats(cmd, `Without a parity.toml, the cases are the boat pipeline's, and the default
candidate is optimized.

  parity verify golden/cases
  parity verify case.txtar --candidate 'exec:./boatindex dump'`)
	c.registerForCases(cmd)
	c.compared.registerOptions(cmd)
	c.boats.registerFormulas(cmd, allFormulas)
	c.candidate.register(cmd, "candidate", report.Candidate, "the side under test (default: that of parity.toml)")
	c.report.registerFormat(cmd)
	cmd.Flags().BoolVar(&c.update, "update", false, "offer to give failing cases the candidate's answers")
	cmd.Flags().BoolVar(&c.yes, "yes", false, "with --update, do not ask")
	return cmd
}

func (c *verifyCommand) run(cmd *cobra.Command, s subject, args []string) error {
	approve, err := c.approval(cmd)
	if err != nil {
		return err
	}
	s.pipeline, err = c.compared.applyTo(s.pipeline)
	if err != nil {
		return err
	}
	candidate, err := c.candidate.open(s)
	if err != nil {
		return err
	}
	paths, err := verify.Find(args)
	if err != nil {
		return err
	}
	if c.update {
		noteRealData(cmd, s)
	}
	verifier := verify.Verifier{Pipeline: s.pipeline, Candidate: candidate, Tables: c.tables, Approve: approve}
	if c.boats.formulas != allFormulas {
		verifier.Variants = c.boats.variants()
	}
	return c.report.runSeries(cmd, func(text io.Writer) (*report.Report, error) {
		verifier.Out = text
		doc, err := verifier.Run(cmd.Context(), paths)
		if doc != nil && doc.Verdict == report.Unchecked && s.isBoats() {
			cmd.PrintErrln("note: there is no parity.toml here; for cases of your own pipeline, name it with --config")
		}
		return doc, err
	})
}

// approval returns who decides on an update, or nil if none is wanted.
func (c *verifyCommand) approval(cmd *cobra.Command) (func(path string) (bool, error), error) {
	stdin, isFile := cmd.InOrStdin().(*os.File)
	switch {
	case !c.update && c.yes:
		return nil, cli.Usagef("--yes is only for --update")
	case !c.update:
		return nil, nil
	case os.Getenv("CI") != "":
		return nil, errors.New("--update is refused because CI is set: a person should see every change of an answer")
	case c.yes:
		return func(string) (bool, error) { return true, nil }, nil
	case !isFile || !term.IsTerminal(int(stdin.Fd())):
		return nil, errors.New("--update asks before each change, and there is no terminal: add --yes to take them all")
	}
	replies := bufio.NewReader(stdin)
	return func(path string) (bool, error) { return ask(cmd, replies, "Update "+terminal.Visible(path)+"?") }, nil
}

// ask takes anything but yes for no, and stops waiting at an interrupt.
func ask(cmd *cobra.Command, replies *bufio.Reader, question string) (bool, error) {
	cmd.PrintErr(question, " [y/N] ")
	reply := make(chan string, 1)
	go func() {
		line, _ := replies.ReadString('\n') // the end of input is a no
		reply <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case word := <-reply:
		return word == "y" || word == "yes", nil
	case <-cmd.Context().Done():
		return false, cmd.Context().Err()
	}
}
