package parallel

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func identity(i int) (int, error) { return i, nil }
func discard(int, int) error      { return nil }

func TestEmitsInOrderWithinTheLookAhead(t *testing.T) {
	for _, workers := range []int{0, 1, 2, 7, 500} {
		var emitted atomic.Int64
		err := Ordered(t.Context(), 300, workers,
			func(i int) (int, error) {
				assert.Less(t, i, int(emitted.Load())+max(workers, 1)*aheadPerWorker)
				for range i % 5 {
					runtime.Gosched()
				}
				return i * i, nil
			},
			func(i, square int) error {
				assert.Equal(t, [2]int{int(emitted.Load()), i * i}, [2]int{i, square})
				emitted.Add(1)
				return nil
			})
		require.NoError(t, err)
		assert.EqualValues(t, 300, emitted.Load())
	}
}

func TestTheFirstErrorInOrderWinsOverTheFirstInTime(t *testing.T) {
	laterHasFailed := make(chan struct{})
	err := Ordered(t.Context(), 2, 2, func(i int) (int, error) {
		if i == 0 {
			<-laterHasFailed
		} else {
			defer close(laterHasFailed)
		}
		return 0, fmt.Errorf("item %d", i)
	}, discard)
	assert.EqualError(t, err, "item 0")
}

func TestNothingIsEmittedAfterAnError(t *testing.T) {
	full, last := errors.New("disk full"), 0
	err := Ordered(t.Context(), 100, 3, identity, func(i, _ int) error {
		last = i
		if i == 10 {
			return full
		}
		return nil
	})
	require.ErrorIs(t, err, full)
	assert.Equal(t, 10, last)
}

func TestCancellingIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := Ordered(ctx, 1000, 2, identity, func(int, int) error { cancel(); return nil })
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAPanicReachesTheCaller(t *testing.T) {
	assert.Panics(t, func() { _ = Ordered(t.Context(), 99, 3, func(i int) (int, error) { return 1 / (i - 5), nil }, discard) })
	assert.Panics(t, func() { _ = Ordered(t.Context(), 99, 3, identity, func(int, int) error { panic("in emit") }) })
}
