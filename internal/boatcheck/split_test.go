package boatcheck

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/partition"
)

type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e)+1)), nil
}

func TestOutputWithoutEndIsStopped(t *testing.T) {
	window, err := calendar.ParseWindow("2026-03-01")
	require.NoError(t, err)
	for want, output := range map[string]io.Reader{
		"printed nothing":                         strings.NewReader(""),
		"a row exceeds the limit":                 endless("x"),
		"the rows of 2026-03-01 exceed the limit": io.MultiReader(strings.NewReader("x,day\n"), endless(strings.Repeat("x", 4095)+"\n")),
	} {
		splitter := &partition.Splitter{
			Store: &spill.Store{Limit: 1 << 30}, Options: new(compare.Options), DayColumns: dayColumns, Window: window, Wanted: window.Days(), Strict: true,
		}
		require.ErrorContains(t, split(t.Context(), splitter, output), want)
	}
}
