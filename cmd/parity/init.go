package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/project"
)

func newInitCommand() *cobra.Command {
	var path, input string
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a parity.toml to fill in",
		Long: `Write a commented parity.toml, which describes two versions of a batch job. The
input folder and its dated files are guessed from their names. A file that is
already there is not replaced.`,
		Example: `  parity init
  parity init --input exports --config checks/parity.toml`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			input, dated, err := project.Init(path, input)
			if err != nil {
				return err
			}
			guess := "no dated files"
			if len(dated) > 0 {
				guess = "the dated files " + strings.Join(dated, ", ")
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\nFill in its sides and tables, and run \"parity\".\n",
				terminal.Visible(fmt.Sprintf("Wrote %s, with the input %s and %s.", path, input, guess)))
			return err
		},
	}
	cmd.Flags().StringVar(&path, "config", project.FileName, "the `FILE` to write")
	cmd.Flags().StringVar(&input, "input", "", "the input folder `DIR`, relative to that file (default: a guess)")
	return cmd
}
