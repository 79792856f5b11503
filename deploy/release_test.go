//go:build unix

package deploy_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
)

const testVersion = "v0.0.0-test"

func TestReleaseArchivesWorkOutsideTheCheckout(t *testing.T) {
	testkit.NeedSlow(t)
	testkit.NeedPrograms(t, "bash", "zip", "shasum")
	dist, elsewhere, native := t.TempDir(), t.TempDir(), runtime.GOOS+"/"+runtime.GOARCH
	testkit.Run(t, "", "./release.sh", testVersion, dist, native, "windows/amd64")
	assert.Equal(t, 2, strings.Count(testkit.Run(t, dist, "shasum", "-a", "256", "-c", "SHA256SUMS"), ": OK"))

	name := "boatparity_" + testVersion + "_" + runtime.GOOS + "_" + runtime.GOARCH
	testkit.Run(t, elsewhere, "tar", "-xzf", filepath.Join(dist, name+".tar.gz"))
	assertProgramsWork(t, filepath.Join(elsewhere, name), testVersion)
}

func TestGoInstallFromTheModulesAddress(t *testing.T) {
	testkit.NeedSlow(t)
	testkit.NeedPrograms(t, "git")
	if _, err := os.Stat("../.git"); err != nil {
		t.Skip("this is not a clone")
	}
	const module = "github.com/boatparity/boatparity"
	mirror, bin := t.TempDir(), t.TempDir()
	project, err := filepath.Abs("..")
	require.NoError(t, err)
	downloads := filepath.Join(strings.TrimSpace(testkit.Run(t, "", "go", "env", "GOMODCACHE")), "cache", "download")
	testkit.Run(t, "..", "go", "list", "-deps", "./cmd/...") // fills the cache

	// git may use only local files here, so the real address is never asked.
	isolateGit(t)
	testkit.Run(t, mirror, "git", "init", "--bare")
	testkit.Run(t, mirror, "git", "fetch", "--update-shallow", project, "HEAD:refs/heads/main")
	testkit.Run(t, "", "git", "config", "--global", "url.file://"+mirror+".insteadOf", "https://"+module)
	t.Setenv("GOPRIVATE", "github.com/boatparity")
	t.Setenv("GOBIN", bin)
	// The user's module cache must not learn of the mirror, only serve the rest.
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOFLAGS", "-modcacherw -trimpath")
	t.Setenv("GOPROXY", "file://"+downloads)
	t.Setenv("GOSUMDB", "off")

	testkit.Run(t, t.TempDir(), "go", "install", module+"/cmd/...@main")
	assertProgramsWork(t, bin, testkit.Run(t, mirror, "git", "rev-parse", "main")[:12])
}

func assertProgramsWork(t *testing.T, bin, version string) {
	t.Helper()
	dir, parity, boatindex := t.TempDir(), filepath.Join(bin, "parity"), filepath.Join(bin, "boatindex")
	for _, program := range []string{parity, boatindex, filepath.Join(bin, "boatload")} {
		assert.Contains(t, testkit.Run(t, dir, program, "--version"), version)
	}
	testkit.Run(t, dir, parity, "synth", "--out", ".")
	assert.Contains(t, testkit.Run(t, dir, boatindex, "monthly", "--month", "2026-05", "--export", "out", "--strict"), "data.parquet")
}

func TestWorkflowsAndScriptsPassTheirLinters(t *testing.T) {
	for linter, patterns := range map[string][]string{
		"actionlint": {"*.yml", "../.github/workflows/*.yml"},
		"shellcheck": {"*.sh"},
	} {
		t.Run(linter, func(t *testing.T) {
			testkit.NeedPrograms(t, linter)
			for _, pattern := range patterns {
				files, err := filepath.Glob(pattern)
				require.NoError(t, err)
				require.NotEmpty(t, files)
				assert.Empty(t, testkit.Run(t, "", linter, files...))
			}
		})
	}
}
