package spill_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/spill"
)

func TestBucketsGiveBackWhatWasAdded(t *testing.T) {
	for _, limit := range []int{0, 100 << 10, 1 << 30} {
		store, random := &spill.Store{Limit: limit}, rand.New(rand.NewPCG(1, 1))
		buckets := store.Buckets(3)
		for range 2 { // the second round reuses the memory
			want := make([][]byte, len(buckets))
			for n := range 300 {
				i, record := random.IntN(len(buckets)), bytes.Repeat([]byte{byte(n)}, random.IntN(1<<random.IntN(17)))
				copy(buckets[i].Add(len(record)), record)
				want[i] = append(want[i], record...)
			}
			for i := range buckets {
				var joined, buffer []byte
				for block := range buckets[i].Blocks() {
					joined = append(joined, buckets[i].Block(block, &buffer)...)
				}
				assert.True(t, bytes.Equal(want[i], joined))
				assert.True(t, bytes.Equal(want[i], buckets[i].AppendTo(nil)))
				buckets[i].Release()
			}
		}
		require.NoError(t, store.Err())
		require.NoError(t, store.Close())
	}
}

func TestABufferMovesToAFileAtItsLimit(t *testing.T) {
	buffer := &spill.Buffer{Limit: 4}
	_, err := io.WriteString(buffer, "abcd")
	require.NoError(t, err)
	data, file, _ := buffer.Content()
	assert.Equal(t, "abcd", string(data))
	assert.Nil(t, file)

	_, err = io.WriteString(buffer, "e")
	require.NoError(t, err)
	_, file, size := buffer.Content()
	data, err = io.ReadAll(io.NewSectionReader(file, 0, size))
	require.NoError(t, err)
	assert.Equal(t, "abcde", string(data))
	require.NoError(t, buffer.Close())
}
