package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set for a release, with
//
//	-ldflags "-X github.com/boatparity/boatparity/internal/cli.version=v1.2.3"
var version string

// Build identifies this binary on one line: its version, the commit if the
// build recorded one, the Go release and the platform.
func Build() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	return fmt.Sprintf("%s %s %s/%s", describeSource(version, info), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func describeSource(release string, info *debug.BuildInfo) string {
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
