package manualtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
)

// cloneBlock matches a block of commands, and the output that is shown right below it.
var cloneBlock = regexp.MustCompile("(?ms)^```sh clone\n(.*?)^```$(?:\n\n```text\n(.*?)^```$)?")

func TestTheCommandsForACloneRun(t *testing.T) {
	testkit.NeedSlow(t)
	testkit.NeedPrograms(t, "bash", "git")
	clone := t.TempDir()
	for name := range strings.SplitSeq(testkit.Run(t, root, "git", "ls-files", "-z"), "\x00") {
		if text, err := os.ReadFile(filepath.Join(root, name)); err == nil { // A listed file may have been deleted.
			testkit.WriteFile(t, filepath.Join(clone, name), string(text))
		}
	}

	blocks := cloneBlock.FindAllStringSubmatch(pages(t)[filepath.Join(root, "docs", "boats", "walkthrough.md")], -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		commands, shown := block[1], block[2]
		shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", commands)
		shell.Dir, shell.Env = clone, append(os.Environ(), "CI=")
		output, err := shell.CombinedOutput()
		require.NoError(t, err, "%s\n%s", commands, output[max(0, len(output)-4000):])
		for part := range strings.SplitSeq(shown, "…\n") {
			assert.Contains(t, string(output), part)
		}
	}
}
