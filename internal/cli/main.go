package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// stopGrace is how long a program has to clean up after a signal.
const stopGrace = 2 * time.Second

// RunFunc is a whole program. It returns the exit code.
type RunFunc func(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int

// Main runs a program as this process, and exits with its code.
//
// SIGINT, SIGTERM and SIGHUP cancel the program's context, except that SIGHUP
// stays ignored under nohup. If the program has not returned two seconds later,
// say because it is writing to a full pipe, the process exits with
// [ExitStopped]. A second SIGINT or SIGTERM ends it at once.
func Main(run RunFunc) { MainWithGrace(stopGrace, run) }

// MainWithGrace is [Main] for a program, such as a server, that needs another
// length of time to stop.
func MainWithGrace(grace time.Duration, run RunFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	if !signal.Ignored(syscall.SIGHUP) {
		// This handler is never removed. A closing terminal often sends SIGHUP
		// twice, and the second must not kill the process before it has stopped its
		// children.
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		os.Exit(int(ExitStopped))
	})
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
