//go:build unix

package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const childVariable = "CLI_TEST_CHILD"

// TestMain lets this binary act as a program that waits for a signal. It exits
// with 3 after SIGHUP and 4 after SIGTERM, or never if it is "stuck".
func TestMain(m *testing.M) {
	kind := os.Getenv(childVariable)
	if kind == "" {
		os.Exit(m.Run())
	}
	grace := map[string]time.Duration{"stuck": 0, "polite": time.Minute}[kind]
	MainWithGrace(grace, func(ctx context.Context, _ []string, _ io.Reader, stdout, _ io.Writer) int {
		fmt.Fprintln(stdout, "ready")
		if kind == "stuck" {
			time.Sleep(time.Minute)
		}
		<-ctx.Done()
		return map[string]int{"hangup signal received": 3, "terminated signal received": 4}[context.Cause(ctx).Error()]
	})
}

func TestSignals(t *testing.T) {
	for name, test := range map[string]struct {
		kind, shell string
		signals     []syscall.Signal
		want        string
	}{
		"SIGHUP":      {"polite", "", []syscall.Signal{syscall.SIGHUP, syscall.SIGHUP}, "exit status 3"},
		"under nohup": {"polite", "trap '' HUP;", []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM}, "exit status 4"},
		"stuck":       {"stuck", "", []syscall.Signal{syscall.SIGTERM}, "exit status 143"},
	} {
		// While this process handles SIGHUP, a child starts with the default
		// action for it, even if the tests themselves run under nohup.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
		child := exec.CommandContext(t.Context(), "sh", "-c", test.shell+`exec "$0"`, os.Args[0])
		child.Env = append(os.Environ(), childVariable+"="+test.kind)
		stdout, err := child.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, child.Start())
		signal.Reset(syscall.SIGHUP)
		_, err = bufio.NewReader(stdout).ReadString('\n')
		require.NoError(t, err)
		for _, sent := range test.signals {
			require.NoError(t, child.Process.Signal(sent))
		}
		require.EqualError(t, child.Wait(), test.want, name)
	}
}
