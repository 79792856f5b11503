package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/boatparity/boatparity/internal/buildid"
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
	return fmt.Sprintf("%s %s %s/%s", buildid.Source(version, info), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
