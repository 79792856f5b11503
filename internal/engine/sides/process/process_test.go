package process_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/shellword"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// TestMain lets the test binary play the outside command.
func TestMain(m *testing.M) {
	switch os.Args[min(1, len(os.Args)-1)] {
	case "crash":
		fmt.Print("all of the output")
		fmt.Fprint(os.Stderr, "first", strings.Repeat(".", 100_000), "last")
		os.Exit(3)
	case "parent":
		_ = exec.Command(os.Args[0], "child", os.Args[2]).Run()
	case "child":
		if conn, err := net.Dial("tcp", os.Args[2]); err == nil {
			_, _ = io.Copy(io.Discard, conn)
		}
	case "hungry":
		fmt.Print(len(strings.Repeat("x", 100<<20)))
	case "hang":
		fmt.Println("ready")
		time.Sleep(time.Hour)
	default:
		os.Exit(m.Run())
	}
}

func drain(stdout io.Reader) error {
	_, err := io.Copy(io.Discard, stdout)
	return err
}

func TestWords(t *testing.T) {
	words, err := process.Words(`python3  "my script.py" 'a|b' $HOME *.csv`)
	require.NoError(t, err)
	assert.Equal(t, []string{"python3", "my script.py", "a|b", "$HOME", "*.csv"}, words)

	for _, command := range []string{"", " ", "a | b", "a; b", "a > b", `a "b`, "a # b", "a $(b)"} {
		_, err := process.Words(command)
		assert.Error(t, err, command)
	}
}

func TestWordsAreThoseOfAPOSIXShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs sh")
	}
	for _, text := range []string{
		`"C:\tools\new\data"`, `a\tb\ c`, `"a\"b\\c\$"`, `'a\'b`, `"" ''`, `a"b c"'d e'f`, "a\\\nb", `a#b "#"`, "桐生　戸田",
		shellword.Quote("it's", "", "a b", "$x", "\n"),
	} {
		want, err := exec.CommandContext(t.Context(), "sh", "-c", `printf '%s\0' `+text).Output()
		require.NoError(t, err)
		words, err := process.Words(text)
		require.NoError(t, err)
		assert.Equal(t, string(want), strings.Join(words, "\x00")+"\x00", text)
	}
}

func TestWordsKeepWindowsPaths(t *testing.T) {
	if runtime.GOOS != "windows" {
		t.Skip("elsewhere a backslash is an escape")
	}
	words, err := process.Words(`C:\bin\a.exe "C:\new dir\" 'C:\x'`)
	require.NoError(t, err)
	assert.Equal(t, []string{`C:\bin\a.exe`, `C:\new dir\`, `C:\x`}, words)
}

func TestACrashKeepsBothEndsOfStderr(t *testing.T) {
	_, err := process.Command{Words: []string{os.Args[0], "crash"}}.Run(t.Context(), drain)
	var failure *process.Error
	require.ErrorAs(t, err, &failure)
	require.EqualError(t, err, "exit status 3")
	assert.Regexp(t, `^first\.+\n… 95913 bytes cut …\n\.+last$`, failure.Stderr)
}

func TestTimeout(t *testing.T) {
	_, err := process.Command{Words: []string{os.Args[0], "hang"}, Timeout: time.Millisecond}.Run(t.Context(), drain)
	assert.ErrorContains(t, err, "timed out")
}

func TestARefusalOfTheOutputEndsTheCommand(t *testing.T) {
	refusal := errors.New("refused")
	_, err := process.Command{Words: []string{os.Args[0], "hang"}}.Run(t.Context(), func(stdout io.Reader) error {
		_, _ = stdout.Read(make([]byte, 1))
		return refusal
	})
	assert.ErrorIs(t, err, refusal)
}

// The grandchild holds a connection to this test for as long as it lives.
func TestChildrenAreKilledToo(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := process.Command{Words: []string{os.Args[0], "parent", listener.Addr().String()}}.Run(ctx, drain)
		ended <- err
	}()

	conn, err := listener.Accept()
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	cancel()
	require.ErrorIs(t, <-ended, context.Canceled)
	require.NoError(t, conn.SetReadDeadline(time.Now().Add(time.Minute)))
	assert.NotErrorIs(t, drain(conn), os.ErrDeadlineExceeded)
}

func TestUsageIsThatOfTheCommandAndItsChildren(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs sh")
	}
	ballast := strings.Repeat("x", 100<<20) // must not count as the command's
	small, err := process.Command{Words: []string{"true"}}.Run(t.Context(), nil)
	require.NoError(t, err)
	large, err := process.Command{Words: []string{"sh", "-c", `"$0" hungry; true`, os.Args[0]}}.Run(t.Context(), nil)
	require.NoError(t, err)
	assert.Less(t, small.PeakBytes, int64(len(ballast)))
	assert.Greater(t, large.PeakBytes, int64(len(ballast)))
	assert.Positive(t, large.CPU)
	assert.Positive(t, large.Wall)
}

func TestADaemonEndsWithItsCommand(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux hands orphans to the supervisor")
	}
	const daemon = `(env -i setsid sleep 600 >/dev/null 2>&1 & echo $!)`
	for script, timeout := range map[string]time.Duration{daemon: 0, daemon + "; sleep 600": time.Second} {
		var pid []byte
		_, err := process.Command{Words: []string{"sh", "-c", script}, Timeout: timeout}.Run(t.Context(), func(stdout io.Reader) (err error) {
			pid, err = io.ReadAll(stdout)
			return err
		})
		assert.Equal(t, timeout > 0, errors.Is(err, process.ErrTimeout), err)
		require.NotEmpty(t, pid)
		assert.NoDirExists(t, "/proc/"+strings.TrimSpace(string(pid)))
	}
}

func BenchmarkRun(b *testing.B) {
	b.Run("supervised", func(b *testing.B) {
		for b.Loop() {
			_, err := process.Command{Words: []string{"true"}}.Run(b.Context(), nil)
			require.NoError(b, err)
		}
	})
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, exec.Command("true").Run())
		}
	})
}
