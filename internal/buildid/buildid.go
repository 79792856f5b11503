// Package buildid identifies a program on one line, so that a verdict can be
// tied to the binary that is deployed.
package buildid

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"strings"

	"github.com/boatparity/boatparity/internal/fingerprint"
)

// Self identifies the running program.
func Self() string {
	path, err := os.Executable()
	if err != nil {
		return "unknown"
	}
	return Of(path)
}

// Of identifies a file by its name, its SHA-256 and, if Go built it, its
// version, commit and toolchain.
func Of(path string) string {
	parts := []string{filepath.Base(path)}
	if info, err := buildinfo.ReadFile(path); err == nil {
		parts = append(parts, info.Main.Version, info.GoVersion)
		for _, setting := range info.Settings {
			switch {
			case setting.Key == "vcs.revision":
				parts = append(parts, "commit "+setting.Value[:min(12, len(setting.Value))])
			case setting.Key == "vcs.modified" && setting.Value == "true":
				parts = append(parts, "modified")
			}
		}
	}
	parts = append(parts, "sha256:"+fingerprint.File(os.DirFS(filepath.Dir(path)), filepath.Base(path)))
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
