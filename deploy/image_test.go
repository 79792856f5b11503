//go:build unix

package deploy_test

import (
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

// This needs no container engine, and so proves nothing about the layers.
func TestDockerfilesBuildCommand(t *testing.T) {
	testkit.NeedSlow(t)
	dockerfile, err := os.ReadFile("../Dockerfile")
	require.NoError(t, err)
	command := regexp.MustCompile(`(?m)^RUN (.*go build(?:.*\\\n)*.*)`).FindSubmatch(dockerfile)
	require.NotNil(t, command)

	dir := buildContext(t)
	t.Setenv("TARGETARCH", runtime.GOARCH)
	t.Setenv("VERSION", testVersion)
	testkit.Run(t, dir, "sh", "-c", string(command[1]))

	path := filepath.Join(dir, "boatindex")
	binary, err := elf.Open(path)
	require.NoError(t, err)
	assert.Nil(t, binary.Section(".interp"), "an empty image has no dynamic loader")
	require.NoError(t, binary.Close())
	if runtime.GOOS == "linux" {
		assert.Contains(t, testkit.Run(t, "", path, "--version"), testVersion)
	}
}
