package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/jobs/load"
)

const defaultPort = "8080"

type serveOptions struct {
	loaderFlags
	host, port string
}

func newServeCommand() *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve --from gs://BUCKET/PREFIX --to PROJECT:DATASET",
		Short: "Load whenever the bucket's event says that the manifest was written",
		Long: `Listen on $PORT (default ` + defaultPort + `) for Cloud Storage's "object finalized"
CloudEvents, and run load for each one that names the manifest.

It does not authenticate callers: leave that to Cloud Run, and deploy it with
--no-allow-unauthenticated.`,
		Example: `  boatload serve --log-format json --from gs://my-bucket/races --to my-project:races`,
	}
	o.register(cmd)
	cmd.Flags().StringVar(&o.host, "host", "", "listen only on this `ADDRESS`, such as 127.0.0.1 (default all)")
	attach(cmd, &o)
	return cmd
}

func (o *serveOptions) check(cmd *cobra.Command) error {
	o.port = cmp.Or(os.Getenv("PORT"), defaultPort)
	if _, err := strconv.ParseUint(o.port, 10, 16); err != nil {
		return fmt.Errorf("PORT is %q: use a number up to 65535", o.port)
	}
	return o.loaderFlags.check(cmd)
}

func (o *serveOptions) run(cmd *cobra.Command, log *slog.Logger) ([]load.Change, error) {
	loader, err := o.open(cmd.Context(), log)
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", net.JoinHostPort(o.host, o.port))
	if err != nil {
		return nil, err
	}
	return nil, load.NewHandler(loader).Serve(cmd.Context(), listener)
}
