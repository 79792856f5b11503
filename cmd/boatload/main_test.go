package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/jobs/load"
)

// TestMain puts this test binary on PATH as boatload.
func TestMain(m *testing.M) {
	// A search for credentials would begin with this empty file and fail there,
	// so every test that passes shows that there was none.
	_ = os.Setenv("GOOGLE_APPLICATION_CREDENTIALS", os.DevNull)
	testscript.Main(m, map[string]func(){"boatload": main})
}

// invoke runs the program in this process.
func invoke(t *testing.T, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	var out, log strings.Builder
	code = run(t.Context(), args, strings.NewReader(""), &out, &log)
	return code, out.String(), log.String()
}

// forbiddingServer stands in for both emulators, and refuses every request.
func forbiddingServer(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	t.Cleanup(server.Close)
	t.Setenv(storageVariable, server.URL)
	return server.URL
}

// requireJSONLog checks that every line is one that Cloud Run can read.
func requireJSONLog(t *testing.T, text string) {
	t.Helper()
	require.NotEmpty(t, text)
	for line := range strings.Lines(text) {
		var entry struct{ Time, Severity, Message string }
		require.NoError(t, json.Unmarshal([]byte(line), &entry), line)
		require.NotContains(t, []string{entry.Time, entry.Severity, entry.Message}, "", line)
	}
}

func TestHelp(t *testing.T) {
	for _, command := range []string{"", "push", "load", "serve"} {
		code, stdout, _ := invoke(t, strings.Fields(command+" --help")...)
		assert.Zero(t, code)
		goldie.New(t).Assert(t, strings.TrimSuffix("help-"+command, "-"), []byte(stdout))
	}
}

func TestMistakesAndFailuresInBothLogFormats(t *testing.T) {
	endpoint := " --bigquery-endpoint " + forbiddingServer(t)
	t.Setenv("PORT", "eighty")
	for _, test := range []struct {
		command, args string
		code          int
		message       string
	}{
		{"push", "--from .", 2, "required flag"},
		{"push", "--from . --to bucket", 2, "use gs://BUCKET/PREFIX"},
		{"push", "--from . --to gs://bucket extra", 2, "extra"},
		{"push", "--from . --to gs://bucket", 1, "has no manifest.json"},
		{"load", "--from gs://bucket --to races" + endpoint, 2, "use PROJECT:DATASET"},
		{"load", "--from gs://bucket --to p:races" + endpoint, 1, "roles/storage.objectUser"},
		{"serve", "--from gs://bucket --to p:races --host 127.0.0.1" + endpoint, 2, "PORT is"},
	} {
		for _, format := range []string{"text", "json"} {
			code, stdout, stderr := invoke(t, strings.Fields(test.command+" --log-format "+format+" "+test.args)...)
			assert.Equal(t, test.code, code, stderr)
			assert.Contains(t, stderr, test.message)
			assert.Empty(t, stdout)
			if format == "json" {
				requireJSONLog(t, stderr)
			}
		}
	}
}

func TestOneEmulatorWithoutTheOtherIsRefused(t *testing.T) {
	url := forbiddingServer(t)
	require.ErrorContains(t, new(loaderFlags).check(nil), "set both")
	t.Setenv(storageVariable, "")
	flags := loaderFlags{config: load.Config{BigQuery: load.Endpoint(url)}}
	require.ErrorContains(t, flags.check(nil), "set both")
}

func TestOnlyBoatloadLinksGooglesClients(t *testing.T) {
	const clients = `(?m)^(google.golang.org/(api|grpc)|cloud.google.com|github.com/cloudevents|golang.org/x/oauth2)`
	assert.NotRegexp(t, clients, testkit.Run(t, "", "go", "list", "-deps", "../boatindex", "../parity"))
	own := testkit.Run(t, "", "go", "list", "-deps", ".")
	assert.Regexp(t, clients, own)
	assert.NotRegexp(t, `(?m)boatparity/(legacy|harness|synth|internal/(dev|engine))|testify|^testing`, own)
}
