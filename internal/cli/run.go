package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/buildid"
	"github.com/boatparity/boatparity/internal/base/terminal"
)

// Program is a tree of commands, each of which does its work in RunE.
type Program struct {
	Root *cobra.Command
	// Failure is the exit code of an error that does not come from [Exit] or
	// [Usagef].
	Failure ExitCode
}

// Run gives the program --version and shell completion, runs it, prints its
// error if it has one, and returns the exit code. It is a [RunFunc].
func (p Program) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := p.Root
	root.Version = buildid.Version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(append([]string{}, args...)) // cobra takes nil for os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	requireShell(root)
	refuseRepeats(root)
	classifyFailures(root, p.Failure)

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return int(ExitOK)
	}
	exit, ok := errors.AsType[*exitError](err)
	if !ok { // it never reached RunE, so cobra refused the command line
		exit = &exitError{code: ExitUsage, err: err, usage: true}
	}
	if errors.Is(err, context.Canceled) && ctx.Err() != nil && !errors.Is(err, context.Cause(ctx)) {
		err = fmt.Errorf("%w (%w)", err, context.Cause(ctx))
	}
	if exit.err != nil {
		fmt.Fprintln(stderr, "error:", strings.Join(terminal.VisibleLines(err.Error()), "\n"))
	}
	if exit.usage {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	}
	return int(exit.code)
}

// requireShell makes a mistyped shell an error. Cobra would print its help and
// succeed, and the help would be saved as the completion script.
func requireShell(root *cobra.Command) {
	root.InitDefaultCompletionCmd("completion")
	for _, cmd := range root.Commands() {
		if cmd.Name() == "completion" {
			cmd.RunE = func(*cobra.Command, []string) error { return Usagef("name a shell: bash, zsh, fish or powershell") }
		}
	}
}

// classifyFailures gives the exit code failure to every error from a RunE that
// has no code of its own.
func classifyFailures(cmd *cobra.Command, failure ExitCode) {
	if work := cmd.RunE; work != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			err := work(cmd, args)
			if _, classified := errors.AsType[*exitError](err); err == nil || classified {
				return err
			}
			return Exit(failure, err)
		}
	}
	for _, sub := range cmd.Commands() {
		classifyFailures(sub, failure)
	}
}

// Print renders a result into a buffer and then writes it to stdout, so that a
// failed render prints nothing and a failed write is an error.
func Print(cmd *cobra.Command, render func(w io.Writer) error) error {
	var text bytes.Buffer
	if err := render(&text); err != nil {
		return err
	}
	_, err := text.WriteTo(cmd.OutOrStdout())
	return err
}
