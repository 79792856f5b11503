//go:build unix

package deploy_test

import (
	"debug/elf"
	"encoding/json"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/fakecloud"
	"github.com/boatparity/boatparity/internal/dev/testkit"
)

// buildContext copies what .dockerignore lets through.
func buildContext(t *testing.T) string {
	t.Helper()
	ignore, err := os.ReadFile("../.dockerignore")
	require.NoError(t, err)
	dir := t.TempDir()
	for line := range strings.Lines(string(ignore)) {
		if name, included := strings.CutPrefix(strings.TrimSpace(line), "!"); included {
			require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
			testkit.Run(t, "..", "cp", "-R", name, filepath.Join(dir, name))
		}
	}
	return dir
}

// image is what a target of the Dockerfile copies, in a folder. It is made
// without a container engine, and so has nothing of the base image.
type image struct {
	root       string
	entrypoint []string
}

// buildImages runs the Dockerfile's build command, and follows the COPY and
// ENTRYPOINT lines. The default target's name is empty.
func buildImages(t *testing.T) map[string]*image {
	t.Helper()
	dockerfile, err := os.ReadFile("../Dockerfile")
	require.NoError(t, err)
	t.Setenv("TARGETARCH", runtime.GOARCH)
	t.Setenv("VERSION", testVersion)
	source, images := buildContext(t), map[string]*image{}
	var current *image
	for line := range strings.Lines(strings.ReplaceAll(string(dockerfile), "\\\n", "")) {
		instruction, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch words := strings.Fields(rest); {
		case instruction == "FROM":
			_, name, _ := strings.Cut(rest, " AS ")
			current = &image{root: t.TempDir()}
			images[name] = current
		case instruction == "RUN" && strings.Contains(rest, "go build"):
			testkit.Run(t, source, "sh", "-c", rest)
		case instruction == "COPY" && strings.HasPrefix(rest, "--from=build /src/"):
			folder := filepath.Join(current.root, words[len(words)-1])
			require.NoError(t, os.MkdirAll(folder, 0o777))
			for _, file := range words[1 : len(words)-1] {
				testkit.Run(t, source, "cp", strings.TrimPrefix(file, "/src/"), folder)
			}
		case instruction == "ENTRYPOINT":
			require.NoError(t, json.Unmarshal([]byte(strings.ReplaceAll(rest, `"/`, `"`+current.root+"/")), &current.entrypoint))
		}
	}
	return images
}

func TestImages(t *testing.T) {
	testkit.NeedSlow(t)
	testkit.NeedPrograms(t, "git", "bash")
	if runtime.GOOS != "linux" {
		t.Skip("the images' programs run only on Linux")
	}
	images := buildImages(t)

	t.Run("default", func(t *testing.T) {
		root := images[""].root
		assert.Equal(t, []string{root + "/boatindex"}, images[""].entrypoint)
		for _, program := range []string{root + "/boatindex", root + "/boatload"} {
			binary, err := elf.Open(program)
			require.NoError(t, err)
			assert.Nil(t, binary.Section(".interp"), "an empty image has no dynamic loader")
			require.NoError(t, binary.Close())
			assert.Contains(t, testkit.Run(t, "", program, "--version"), testVersion)
		}
	})

	t.Run("monthly", func(t *testing.T) {
		isolateGit(t)
		t.Setenv("PATH", images["monthly"].root+"/usr/local/bin:"+os.Getenv("PATH"))
		t.Setenv("TARGET_MONTH", "2026-05")
		t.Setenv("PARITY_SAMPLE", "2")
		t.Setenv("EXPORT_TO", "")
		repo, entrypoint := newDataRepository(t), images["monthly"].entrypoint
		run := func(dir string, args ...string) (string, error) {
			job := exec.CommandContext(t.Context(), entrypoint[0], slices.Concat(entrypoint[1:], args)...)
			job.Dir = dir
			output, err := job.CombinedOutput()
			return string(output), err
		}

		t.Setenv("REPO_URL", "")
		output, err := run(t.TempDir())
		require.EqualError(t, err, "exit status 2")
		assert.Contains(t, output, "set REPO_URL")

		const token = `made-up $token "1" \n`
		t.Setenv("GIT_ALLOW_PROTOCOL", "file:http")
		t.Setenv("REPO_URL", serveWithToken(t, repo.remote, token))
		t.Setenv("GIT_TOKEN", token)
		output, err = run(t.TempDir())
		require.NoError(t, err, output)
		assert.NotContains(t, output, token)
		assert.Contains(t, repo.subjects(t)[0], "2026-05")

		t.Run("in a mounted clone, with an export", func(t *testing.T) {
			site := fakecloud.Start(t).NewSite(t)
			t.Setenv("STORAGE_EMULATOR_HOST", site.Connect(t, nil))
			t.Setenv("EXPORT_TO", "gs://"+site.Name)
			t.Setenv("REPO_URL", "")
			output, err := run(repo.clone(t), "--dry-run")
			require.NoError(t, err, output)
			assert.Empty(t, site.Objects(t))

			output, err = run(repo.clone(t))
			require.NoError(t, err, output)
			assert.Contains(t, output, "no commit to push")
			assert.Contains(t, site.Read(t, "manifest.json"), "weights/month=2026-05/")
		})
	})
}

// serveWithToken serves a bare repository over HTTP to those who give the token.
func serveWithToken(t *testing.T, remote, token string) (url string) {
	t.Helper()
	git, err := exec.LookPath("git")
	require.NoError(t, err)
	backend := &cgi.Handler{
		Path: git, Args: []string{"http-backend"},
		Env: []string{"GIT_PROJECT_ROOT=" + filepath.Dir(remote), "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=job"},
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != token {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/" + filepath.Base(remote)
}
