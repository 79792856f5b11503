//go:build unix

package paritytest_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/paritytest"
)

func TestCases(t *testing.T) {
	paritytest.Cases(t, "testdata/job/parity.toml", "testdata/job/cases")
}

func TestEachCaseIsASubtestThatCanFail(t *testing.T) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^TestCases$")
	child.Env = append(os.Environ(), "DROP=refund")
	out, err := child.CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(out), "--- PASS: TestCases/sale")
	assert.Contains(t, string(out), "--- FAIL: TestCases/refund")
	assert.Contains(t, string(out), "2,refund")
}
