//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/fakecloud"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/synth"
)

func TestFromExportToTables(t *testing.T) {
	site, repo := fakecloud.Start(t).NewSite(t), t.TempDir()
	source, err := synth.New(synth.Options{Days: 130})
	require.NoError(t, err)
	require.NoError(t, source.Write(t.Context(), repo))
	testPipeline(t, site, repo, "2026-04..2026-05", "2026-04-01..2026-05-31")
}

func TestRealYearFromExportToTables(t *testing.T) {
	year := os.Getenv("BOATPARITY_REAL")
	if year == "" {
		t.Skip("BOATPARITY_REAL does not name the real year's folder")
	}
	site, repo := fakecloud.Start(t).NewSite(t), t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(repo, "data"), os.DirFS(filepath.Join(year, "data"))))
	testPipeline(t, site, repo, "2025-07..2026-07", "2025-07-01..2026-07-31")
}

//nolint:thelper // It is the body of two tests.
func testPipeline(t *testing.T, site *fakecloud.Site, repo, months, window string) {
	boatindex := filepath.Join(t.TempDir(), "boatindex")
	testkit.Run(t, "", "go", "build", "-o", boatindex, "../boatindex")
	url, folder := site.Connect(t, nil), "gs://"+site.Name+"/races"
	t.Setenv(storageVariable, strings.TrimPrefix(url, "http://"))
	flags := []string{"--from", folder, "--to", fakecloud.Project + ":" + site.Name, "--bigquery-endpoint"}
	exportAndPush := func() string {
		testkit.Run(t, repo, boatindex, "export", "--month", months, "--out", "warehouse")
		return testkit.Run(t, repo, "boatload", "push", "--from", "warehouse", "--to", folder)
	}
	load := func() string {
		return testkit.Run(t, "", "boatload", append([]string{"load"}, append(flags, url)...)...)
	}

	testkit.Run(t, repo, boatindex, "weights", "--month", "2026-05")
	partitions := strings.Count(exportAndPush(), "new ")

	// The first instance is killed once its jobs are under way, and the event goes to a second.
	polling, killed := make(chan struct{}), make(chan struct{})
	signalPolling := sync.OnceFunc(func() { close(polling) })
	first := startServer(t, append(flags, site.Connect(t, func(r *http.Request) fakecloud.Fault {
		if strings.Contains(r.URL.Path, "/jobs/") {
			signalPolling()
			<-killed
		}
		return fakecloud.None
	})))
	go func() {
		defer close(killed)
		select {
		case <-polling:
			_ = first.Process.Kill()
		case <-t.Context().Done():
		}
	}()
	_, err := post(site.Event(t, first.url, "races/manifest.json"))
	require.Error(t, err)

	second := startServer(t, append(flags, url))
	for range 2 {
		status, err := post(site.Event(t, second.url, "races/manifest.json"))
		require.NoError(t, err)
		require.Equal(t, http.StatusNoContent, status)
	}
	requireJSONLog(t, second.stop(t))
	assert.Equal(t, partitions, strings.Count(load(), "unchanged "))
	assert.Len(t, site.Jobs(), partitions, "each month was loaded once")
	requireTablesEqualDump(t, site, boatindex, repo, window)
	assert.Equal(t, [][]string{{"120"}}, site.Query(t, "SELECT count(*) FROM weights"))

	// With the headers of the first two places exchanged, every race has another winner.
	results := filepath.Join(repo, boatrace.Results.Dir(), "2026", "05", "08.csv")
	text, err := os.ReadFile(results)
	require.NoError(t, err)
	testkit.WriteFile(t, results, strings.NewReplacer("1着_艇番", "2着_艇番", "2着_艇番", "1着_艇番").Replace(string(text)))
	objects := len(site.Objects(t))
	for _, listing := range []string{exportAndPush(), load()} {
		assert.Regexp(t, `(?m)^changed   finishes/month=2026-05 \(`, listing)
		assert.Equal(t, partitions-1, strings.Count(listing, "unchanged "))
	}
	assert.Len(t, site.Objects(t), objects+1)
	assert.Equal(t, []string{"finishes$202605"}, site.Jobs()[partitions:])
	requireTablesEqualDump(t, site, boatindex, repo, window)
}

// requireTablesEqualDump compares features, and features joined with finishes,
// with the stages of the same content. Numbers are compared as DuckDB prints
// them, which tells any two doubles apart.
func requireTablesEqualDump(t *testing.T, site *fakecloud.Site, boatindex, repo, window string) {
	t.Helper()
	const key = "race_code, race_date, printf('%02d', f.stadium), f.race_no || 'R', boat"
	var types, values []string
	for _, component := range boatrace.Current.Components() {
		types, values = append(types, "'DOUBLE'"), append(values, component.String())
	}
	columns := key + ", " + strings.Join(values, ", ")
	for stage, query := range map[string]string{
		"features": "SELECT " + columns + " FROM features f",
		"training": "SELECT " + columns + ", finish FROM features f JOIN finishes USING (race_code, race_date, boat)",
	} {
		dump := testkit.Run(t, repo, boatindex, "dump", "--window", window, "--stage", stage)
		path := filepath.Join(t.TempDir(), "dump.csv")
		testkit.WriteFile(t, path, dump)
		rows := fmt.Sprint(strings.Count(dump, "\n") - 1)
		require.NotEqual(t, "0", rows)
		require.Equal(t, [][]string{{rows, rows, "0"}}, site.Query(t, fmt.Sprintf(`WITH
			want AS (SELECT COLUMNS(*)::VARCHAR FROM read_csv('%s', header = true, types = [%s%s])),
			got AS (SELECT COLUMNS(*)::VARCHAR FROM (%s))
			SELECT (SELECT count(*) FROM want), (SELECT count(*) FROM got), (SELECT count(*) FROM (FROM want EXCEPT ALL FROM got))`,
			path, strings.Repeat("'VARCHAR', ", 5), strings.Join(types, ", "), query)), stage)
		t.Logf("%s: %s rows are equal", stage, rows)
	}
}

// server is a running boatload serve.
type server struct {
	*exec.Cmd
	url string
	log *bufio.Reader
}

func startServer(t *testing.T, flags []string) server {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "boatload", append([]string{"serve", "--log-format", "json", "--host", "127.0.0.1"}, flags...)...)
	cmd.Env = append(os.Environ(), "PORT=0")
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })

	log := bufio.NewReader(stderr)
	line, err := log.ReadBytes('\n')
	require.NoError(t, err)
	var listening struct{ Address string }
	require.NoError(t, json.Unmarshal(line, &listening))
	require.NotEmpty(t, listening.Address, "%s", line)
	return server{cmd, "http://" + listening.Address, log}
}

// stop sends SIGTERM, expects exit code 0, and returns the log.
func (s server) stop(t *testing.T) string {
	t.Helper()
	require.NoError(t, s.Process.Signal(syscall.SIGTERM))
	log, err := io.ReadAll(s.log)
	require.NoError(t, err)
	require.NoError(t, s.Wait(), "%s", log)
	return string(log)
}

func post(event *http.Request) (status int, err error) {
	answer, err := http.DefaultClient.Do(event)
	if err != nil {
		return 0, err
	}
	return answer.StatusCode, answer.Body.Close()
}
