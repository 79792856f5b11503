package main

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMedianTakesTimeAndMemoryApart(t *testing.T) {
	s := subject{samples: []sample{{90, 1}, {10, 3}, {20, 2}}}
	assert.Equal(t, sample{20, 2}, s.median())
	s.samples = append(s.samples, sample{30, 4})
	assert.Equal(t, sample{25, 2}, s.median())
}

func TestVerdicts(t *testing.T) {
	for _, test := range []struct {
		target target
		want   string
	}{
		{target{value: 3, limit: 3}, "met"},
		{target{value: 3.001, limit: 3}, "MISSED"},
		{target{value: 1.6, limit: 1.6, atLeast: true}, "met"},
		{target{value: 1.5, limit: 1.6, atLeast: true}, "MISSED"},
		{target{value: 0, limit: 100}, "not measured"},
		{target{value: math.NaN(), limit: 2}, "not measured"},
	} {
		assert.Equal(t, test.want, test.target.cells()[3], "%+v", test.target)
	}
}
