package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/buildid"
)

// execute runs a program whose one command, job, fails with err.
func execute(ctx context.Context, err error, args ...string) (code int, stdout, stderr string) {
	var dir string
	job := &cobra.Command{Use: "job", Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		fmt.Fprint(cmd.OutOrStdout(), dir)
		return err
	}}
	RepoFlag(job, &dir)
	root := &cobra.Command{Use: "tool"}
	root.AddCommand(job)
	var out, errOut strings.Builder
	code = Program{Root: root, Failure: 7}.Run(ctx, args, nil, &out, &errOut)
	return code, out.String(), errOut.String()
}

func TestExitCodesAndStreams(t *testing.T) {
	const hint = "Run 'tool job --help' for usage.\n"
	for name, test := range map[string]struct {
		args           string
		err            error
		code           int
		stdout, stderr string
	}{
		"success":            {"job --repo a", nil, 0, "a", ""},
		"the other spelling": {"job --repo-root=b", nil, 0, "b", ""},
		"one value twice":    {"job --repo a --repo-root a", nil, 0, "a", ""},
		"two values": {"job --repo a --repo-root b", nil, 2, "",
			`error: invalid argument "b" for "--repo" flag: it takes one value, and was already given as "a"` + "\n" + hint},
		"control characters": {"job", errors.New("\x1b[2Ja\nb"), 7, ".", "error: \\x1b[2Ja\nb\n"},
		"a failure":          {"job", errors.New("broke"), 7, ".", "error: broke\n"},
		"a verdict":          {"job", Exit(ExitFound, nil), 1, ".", ""},
		"a wrapped code":     {"job", fmt.Errorf("step: %w", Exit(3, errors.New("broke"))), 3, ".", "error: step: broke\n"},
		"late misuse":        {"job", Usagef("no"), 2, ".", "error: no\n" + hint},
		"an unknown flag":    {"job --nope", nil, 2, "", "error: unknown flag: --nope\n" + hint},
		"an unknown command": {"xyzzy", nil, 2, "", "error: unknown command \"xyzzy\" for \"tool\"\nRun 'tool --help' for usage.\n"},
		"the version":        {"--version", nil, 0, "tool version " + buildid.Version() + "\n", ""},
	} {
		code, stdout, stderr := execute(t.Context(), test.err, strings.Fields(test.args)...)
		assert.Equal(t, test.code, code, name)
		assert.Equal(t, test.stdout, stdout, name)
		assert.Equal(t, test.stderr, stderr, name)
	}
}

func TestCancellationNamesItsCause(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errors.New("terminated signal received"))
	code, _, stderr := execute(ctx, ctx.Err(), "job")
	assert.Equal(t, 7, code)
	assert.Equal(t, "error: context canceled (terminated signal received)\n", stderr)
}

func TestParseMonths(t *testing.T) {
	for text, want := range map[string]string{
		"2024-02":          "2024-02-01..2024-02-29",
		"2025-12..2026-01": "2025-12-01..2026-01-31",
	} {
		days, err := ParseMonths(text)
		require.NoError(t, err)
		assert.Equal(t, want, days.String())
	}
	for _, text := range []string{"", "2026-5", "2026-05..", "2026-05..2026-04", "2000-01..2026-01"} {
		_, err := ParseMonths(text)
		assert.Error(t, err, text)
	}
}

func TestListsMayBeRepeated(t *testing.T) {
	var numbers []int
	root := &cobra.Command{Use: "tool", RunE: func(*cobra.Command, []string) error { return nil }}
	ListVar(root, &numbers, "n", "N", "", CommaSeparated(strconv.Atoi))
	keys := root.Flags().StringSlice("key", nil, "")
	args := strings.Fields("--n 1,2 --key a --n 3 --key b")
	require.Zero(t, Program{Root: root}.Run(t.Context(), args, nil, io.Discard, io.Discard))
	assert.Equal(t, []int{1, 2, 3}, numbers)
	assert.Equal(t, []string{"a", "b"}, *keys)
}
