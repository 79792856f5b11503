package scan_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/base/scan"
)

func TestSplitLineAgreesWithStringsSplit(t *testing.T) {
	var row scan.Row
	var scratch []byte
	for _, line := range []string{"", "a;b", strings.Repeat(";", 1000), ";\r", strings.Repeat("long;", 300), "x"} {
		row = scan.Row{Text: []byte(line), Starts: scan.SplitLine([]byte(line), ';', row.Starts, &scratch)}
		assert.Equal(t, strings.Split(line, ";"), row.Strings())
	}
}
