package cli

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
)

const header = "day,stadium,session_end\n"

var sessionsDump = Dump{Formulas: boatrace.Current, Stage: boatrace.StageSessions}

// walking returns an implementation that emits some days and then ends with err.
func walking(err error, days ...string) Implementation {
	return Implementation{Walk: func(_ context.Context, _ Dump, emit func([]byte) error) error {
		for _, rows := range days {
			if err := emit([]byte(header + rows)); err != nil {
				return err
			}
		}
		return err
	}}
}

func noVeto() error { return nil }

func TestDumpPrintsWholeDaysOrNothing(t *testing.T) {
	broke := errors.New("broke")
	for name, test := range map[string]struct {
		implementation Implementation
		veto           func() error
		want           string
		err            error
	}{
		"days without rows": {walking(nil, "", ""), noVeto, header, nil},
		"one header":        {walking(nil, "a\n", "b\n"), noVeto, header + "a\nb\n", nil},
		"a late failure":    {walking(broke, "a\n"), noVeto, header + "a\n", broke},
		"an early failure":  {walking(broke), noVeto, "", broke},
		"a veto":            {walking(nil, "a\n"), func() error { return broke }, "", broke},
	} {
		var out strings.Builder
		require.ErrorIs(t, sessionsDump.write(t.Context(), &out, test.implementation, test.veto), test.err, name)
		assert.Equal(t, test.want, out.String(), name)
	}
}

func TestDumpFailsWhenItCannotWrite(t *testing.T) {
	reader, closed := io.Pipe()
	require.NoError(t, reader.Close())
	assert.ErrorIs(t, sessionsDump.write(t.Context(), closed, walking(nil, "a\n"), noVeto), io.ErrClosedPipe)
}
