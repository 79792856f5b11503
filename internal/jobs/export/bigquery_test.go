//go:build unix

package export

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
)

// fakeTool prints its name and arguments. As gcloud it wants the file that it
// is to upload, and it fails if FAILING names it.
const fakeTool = `#!/bin/sh
name=${0##*/}
printf '%s' "$name"; printf ' <%s>' "$@"; echo
[ "$name" != gcloud ] || [ -f "$3" ] || exit 9
[ "$name" != "${FAILING-}" ]
`

// loadBigQuery runs the script from another folder, with stand-ins for the
// tools before any real ones on PATH, and returns their calls.
func loadBigQuery(t *testing.T, args ...string) ([]string, error) {
	t.Helper()
	dir, tools := filepath.Join(t.TempDir(), `it's a $HOME "folder"`), t.TempDir()
	save(t, exportOf(t, dir, march, 6, 6))
	save(t, exportOf(t, dir, march, 6, 0))
	for _, name := range []string{"gcloud", "bq"} {
		require.NoError(t, os.WriteFile(filepath.Join(tools, name), []byte(fakeTool), 0o777))
	}
	cmd := exec.CommandContext(t.Context(), filepath.Join(dir, bigQueryScript), args...)
	cmd.Env = append(os.Environ(), "PATH="+tools+":"+os.Getenv("PATH"))
	output, err := cmd.Output()
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == '\n' }), err
}

func TestBigQueryCallsReplaceWholeMonths(t *testing.T) {
	calls, err := loadBigQuery(t, "gs://bucket/a b's $x/", "my-project:races")
	require.NoError(t, err)
	const object = "<gs://bucket/a b's $x/features/month=2026-03/data.parquet>"
	require.Greater(t, len(calls), len(Tables()))
	assert.Equal(t, "bq <mk> <--force> <--table> <--time_partitioning_type=MONTH> <--time_partitioning_field=race_date> "+
		"<my-project:races.finishes> <race_code:STRING,race_date:DATE,stadium:INTEGER,race_no:INTEGER,boat:INTEGER,finish:INTEGER>", calls[1])
	assert.Equal(t, []string{
		"gcloud <storage> <cp> <features/month=2026-03/data.parquet> " + object,
		"bq <load> <--replace> <--source_format=PARQUET> <--time_partitioning_type=MONTH> " +
			"<--time_partitioning_field=race_date> <my-project:races.features$202603> " + object,
		"bq <rm> <--force> <--table> <my-project:races.finishes$202603>",
	}, calls[len(Tables()):])
}

func TestBigQueryScriptStopsAtAFailure(t *testing.T) {
	t.Setenv("FAILING", "gcloud")
	calls, err := loadBigQuery(t, "gs://bucket", "races")
	require.Error(t, err)
	assert.Len(t, calls, len(Tables())+1, "an older upload must not be loaded")
}

func TestBigQueryScriptRefusesBadArguments(t *testing.T) {
	for _, args := range [][]string{{}, {"races", "gs://bucket"}, {"gs://bucket", ""}, {"gs://bucket", "--help"}} {
		calls, err := loadBigQuery(t, args...)
		require.EqualError(t, err, "exit status 2")
		assert.Empty(t, calls)
	}
}

func TestBigQueryScriptPassesShellcheck(t *testing.T) {
	testkit.NeedPrograms(t, "shellcheck")
	assert.Empty(t, testkit.Run(t, "testdata", "shellcheck", bigQueryScript+".golden"))
}
