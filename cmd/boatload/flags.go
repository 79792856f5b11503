package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/load"
)

const (
	storageVariable = "STORAGE_EMULATOR_HOST"
	bigQueryFlag    = "bigquery-endpoint"
)

func dryRunFlag(cmd *cobra.Command, dryRun *bool) {
	cmd.Flags().BoolVar(dryRun, "dry-run", false, "list what would be done, and write nothing")
}

func storageEndpoint() (load.Endpoint, error) {
	text := os.Getenv(storageVariable)
	if text == "" {
		return "", nil
	}
	endpoint, err := load.ParseStorageEndpoint(text)
	if err != nil {
		return "", fmt.Errorf("%s is %q: %w", storageVariable, text, err)
	}
	return endpoint, nil
}

// loaderFlags is what load and serve share.
type loaderFlags struct {
	from   load.Folder
	to     load.Dataset
	config load.Config
}

func (f *loaderFlags) register(cmd *cobra.Command) {
	cli.Var(cmd, &f.from, "from", "gs://BUCKET/PREFIX", "where the export was pushed", load.ParseFolder)
	cli.Var(cmd, &f.to, "to", "PROJECT:DATASET", "the dataset, which must exist", load.ParseDataset)
	cli.Var(cmd, &f.config.BigQuery, bigQueryFlag, "URL", "a BigQuery emulator, to go with $"+storageVariable, load.ParseBigQueryEndpoint)
	cli.Require(cmd, "from", "to")
}

// check refuses one emulator without the other. BigQuery cannot read from an
// emulator, and an emulator's loads must not be recorded in a real bucket.
func (f *loaderFlags) check(*cobra.Command) (err error) {
	f.config.Storage, err = storageEndpoint()
	if err != nil {
		return err
	}
	if (f.config.Storage == "") != (f.config.BigQuery == "") {
		return fmt.Errorf("set both %s and --%s for emulators, or neither for Google's services", storageVariable, bigQueryFlag)
	}
	return nil
}

func (f *loaderFlags) open(ctx context.Context, log *slog.Logger) (load.Loader, error) {
	f.config.Log = log
	return f.config.OpenLoader(ctx, f.from, f.to)
}
