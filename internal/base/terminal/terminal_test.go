package terminal

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVisible(t *testing.T) {
	assert.Equal(t, `桐生　"a"\n\x1b\u202e\ufeff\xff`, Visible("桐生　\"a\"\n\x1b\u202e\ufeff\xff"))
}

func TestVisibleLines(t *testing.T) {
	assert.Equal(t, []string{"a    b", `\x1b[2J\rc`}, VisibleLines("a\tb\r\n\x1b[2J\rc\n"))
}
