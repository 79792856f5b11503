package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// sideFlag is a flag that names a side.
type sideFlag struct {
	name, text string
	role       report.Role
}

func (f *sideFlag) register(cmd *cobra.Command, name string, role report.Role, usage string) {
	f.name, f.role = name, role
	cli.NameFlag(cmd, &f.text, name, "SIDE", usage)
}

func (f *sideFlag) open(s subject) (engine.Side, error) {
	side, err := s.side(f.role, f.text)
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", f.name, err)
	}
	return side, nil
}

// sideFlags are --reference and --candidate.
type sideFlags struct{ reference, candidate sideFlag }

func (f *sideFlags) register(cmd *cobra.Command) {
	f.reference.register(cmd, "reference", report.Reference, "the side that is trusted (default: that of parity.toml)")
	f.candidate.register(cmd, "candidate", report.Candidate, "the side under test (default: that of parity.toml)")
}

// open opens both sides, and returns the options for checking them. It refuses an
// output file that is one of their inputs.
func (f *sideFlags) open(s subject, outputs ...string) (reference, candidate engine.Side, options engine.Options, err error) {
	reference, err = f.reference.open(s)
	if err != nil {
		return nil, nil, options, err
	}
	candidate, err = f.candidate.open(s)
	if err != nil {
		return nil, nil, options, err
	}
	for _, out := range outputs {
		if out == "" {
			continue
		}
		if err := s.refuseOutput(out); err != nil {
			return nil, nil, options, err
		}
		if err := refuseInputs(out, slices.Concat(reference.Describe().Files, candidate.Describe().Files)...); err != nil {
			return nil, nil, options, err
		}
	}
	options, err = s.options(reference, candidate)
	return reference, candidate, options, err
}
