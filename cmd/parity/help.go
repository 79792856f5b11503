package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// errNoPipeline is what a newcomer sees first. It is an error, so that a job that
// has lost its parity.toml does not pass.
var errNoPipeline = errors.New(`there is no parity.toml here, so there is nothing to check yet

parity proves that a rewrite of a batch job gives the same tables as the original.

  parity diff OLD NEW   compare two files, folders or databases; needs no setup
  parity init           write a parity.toml, so that parity runs both versions
  parity --help         list all commands`)

// boatFlagNames are the flags that mean nothing to a parity.toml.
var boatFlagNames = []string{"repo", "month", "formulas", "predictors", "strict", "allow", "edges"}

// boatText is the annotation that holds what a command does on the boat pipeline.
const boatText = "boats"

// aboutBoats sets the text of the last section of a command's help.
func aboutBoats(cmd *cobra.Command, text string) { cmd.Annotations = map[string]string{boatText: text} }

// helpWithBoatsApart moves the commands and flags of the boat pipeline, which most
// users do not have, into a section at the end of each help.
func helpWithBoatsApart(root *cobra.Command, boatCommands []*cobra.Command) {
	usualHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		commands, flags := "", pflag.NewFlagSet("", pflag.ContinueOnError)
		for _, sub := range boatCommands {
			if sub.Parent() == cmd {
				sub.Hidden = true
				commands += fmt.Sprintf("  %-*s %s\n", sub.NamePadding(), sub.Name(), sub.Short)
			}
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !slices.Contains(boatCommands, cmd) && (flag.Name == "stage" || slices.Contains(boatFlagNames, flag.Name)) {
				flags.AddFlag(new(*flag))
				flag.Hidden = true
			}
		})
		usualHelp(cmd, args)
		if !flags.HasFlags() {
			return
		}
		cmd.Printf("\nThe boat pipeline:\n%s\n", cmp.Or(cmd.Annotations[boatText], `See "parity --help".`))
		if commands != "" {
			cmd.Printf("\nIts commands:\n%s", commands)
		}
		cmd.Printf("\nIts flags:\n%s", flags.FlagUsages())
	})
}
