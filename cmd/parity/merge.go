package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/project"
	"github.com/boatparity/boatparity/internal/engine/report"
)

func newMergeCommand() *cobra.Command {
	var output reportFlags
	cmd := &cobra.Command{
		Use:   "merge A.json B.json...",
		Short: "Join the reports of a check that was split with --shard",
		Long: `Join the JSON reports of "parity --shard K/N" into the report that a single run
gives, with its exit code. It is 2 if a part is missing or repeated, or if the
parts differ in their inputs, sides, code or window.`,
		Example: `  parity --shard 1/2 --out part-1.json
  parity --shard 2/2 --out part-2.json
  parity merge part-*.json --out report.html`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := refuseInputs(output.out, paths...); err != nil {
				return err
			}
			if p, err := project.Open(project.FileName); err == nil && output.out != "" {
				if err := refuseReplacing(output.out, p); err != nil {
					return err
				}
			}
			var parts []engine.Part
			for _, path := range paths {
				text, err := os.ReadFile(path)
				if err != nil {
					return err
				}
				part := engine.Part{Name: path, Report: &report.Report{}}
				if err := json.Unmarshal(text, part.Report); err != nil {
					return fmt.Errorf("%s is not a JSON report: %w", path, err)
				}
				parts = append(parts, part)
			}
			merged, err := engine.Merge(cmd.Context(), parts)
			if err != nil {
				return err
			}
			return output.deliver(cmd, merged)
		},
	}
	output.register(cmd)
	return cmd
}
