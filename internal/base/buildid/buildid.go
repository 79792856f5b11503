// Package buildid identifies a program on one line, so that a verdict can be
// tied to the binary that is deployed.
package buildid

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

// release is set for a release, with
//
//	-ldflags "-X github.com/boatparity/boatparity/internal/base/buildid.release=v1.2.3"
var release string

// Version returns the text of --version: the program's release and commit, the
// Go version and the platform.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	return fmt.Sprintf("%s %s %s/%s", source(release, info), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// Self identifies the running program.
func Self() string {
	path, err := os.Executable()
	if err != nil {
		return "unknown"
	}
	return identify(path, release)
}

// Of identifies a file by its name, its SHA-256 and, if Go built it, its
// version, commit and toolchain.
func Of(path string) string { return identify(path, "") }

func identify(path, release string) string {
	parts := []string{filepath.Base(path)}
	if info, err := buildinfo.ReadFile(path); err == nil {
		parts = append(parts, source(release, info), info.GoVersion)
	}
	parts = append(parts, "sha256:"+hashFile(path))
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func hashFile(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return "unreadable"
	}
	defer file.Close() //nolint:errcheck // only read
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "unreadable"
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// source names what a binary was built from: the release, or else the module's
// version, and the commit if the build recorded one.
func source(release string, info *debug.BuildInfo) string {
	if release == "" {
		release = info.Main.Version
	}
	if release == "" || release == "(devel)" {
		release = "devel"
	}
	var commit, modified string
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value
		case setting.Key == "vcs.modified" && setting.Value == "true":
			modified = ", modified"
		}
	}
	if commit == "" {
		return release
	}
	return fmt.Sprintf("%s (commit %.12s%s)", release, commit, modified)
}
