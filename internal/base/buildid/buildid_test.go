package buildid

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDescribeSource(t *testing.T) {
	fromClone := &debug.BuildInfo{
		Main: debug.Module{Version: "(devel)"},
		Settings: []debug.BuildSetting{
			{Key: "vcs.revision", Value: "0123456789abcdef"}, {Key: "vcs.modified", Value: "true"},
		},
	}
	assert.Equal(t, "devel (commit 0123456789ab, modified)", source("", fromClone))
	assert.Equal(t, "v1.2.3 (commit 0123456789ab, modified)", source("v1.2.3", fromClone))
	assert.Equal(t, "v1.0.0", source("", &debug.BuildInfo{Main: debug.Module{Version: "v1.0.0"}}))
}
