package cli

import (
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// SourceFlags are the flags of a command that computes from a repository.
type SourceFlags struct {
	Dir      string
	Formulas boatrace.Formulas
	Strict   problems.Strictness
}

// Register adds --repo, --formulas, --strict and --allow.
func (f *SourceFlags) Register(cmd *cobra.Command) {
	RepoFlag(cmd, &f.Dir)
	FormulasFlag(cmd, &f.Formulas)
	StrictFlag(cmd, &f.Strict)
}

// Open opens the repository that the flags name.
func (f *SourceFlags) Open() (*Source, error) {
	files, err := checkout.Open(f.Dir)
	if err != nil {
		return nil, err
	}
	return &Source{Checkout: files, Files: files, Problems: problems.Collector{Allowed: f.Strict.Allowed}, strict: f.Strict.On}, nil
}

// RunE returns a command's RunE, which opens the repository for work and then
// prints its warnings, whether or not the work succeeded.
func (f *SourceFlags) RunE(work func(*cobra.Command, *Source) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		source, err := f.Open()
		if err != nil {
			return err
		}
		defer source.Problems.PrintWarnings(cmd.ErrOrStderr())
		return work(cmd, source)
	}
}

// Source is an open repository, and the problems found in it so far.
type Source struct {
	Checkout *checkout.Checkout
	// Files is the checkout. A test may wrap it to inject faults.
	Files    fs.FS
	Problems problems.Collector
	strict   bool
}

// Repository returns the checkout, with its problems going to s.Problems.
func (s *Source) Repository() boatrace.Repository {
	return boatrace.Repository{Files: s.Files, Report: s.Problems.Report}
}

// Err returns an error if --strict was given and there has been a warning that
// is not allowed. A command calls it before it writes anything.
func (s *Source) Err() error {
	if !s.strict {
		return nil
	}
	return s.Problems.StrictError()
}
