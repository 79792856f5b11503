package scan_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/base/scan"
)

func TestSplitterAgreesWithStringsSplit(t *testing.T) {
	var splitter scan.Splitter
	for _, line := range []string{"", "a;b", strings.Repeat(";", 1000), ";\r", strings.Repeat("long;", 300), "x"} {
		splitter.Split([]byte(line), ';')
		assert.Equal(t, strings.Split(line, ";"), splitter.Strings())
	}
}
