package harness_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/harness"
)

// apidiff cannot follow these two aliases into internal packages: see .ci/api.
func TestReleasedVerdictsAndFormats(t *testing.T) {
	var report harness.Report
	report.Verdict = harness.Equal.And(harness.Different)
	assert.Equal(t, harness.Verdict("different"), report.Verdict)
	assert.Equal(t, []harness.Verdict{"equal", "different", "unchecked"}, []harness.Verdict{harness.Equal, harness.Different, harness.Unchecked})
	assert.Equal(t, []harness.Format{"text", "json", "markdown", "html"}, []harness.Format{harness.Text, harness.JSON, harness.Markdown, harness.HTML})
}
