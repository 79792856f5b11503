package stagetext

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFloatIsSpelledAsPythonDoes(t *testing.T) {
	for want, x := range map[string]float64{
		"55.0": 55, "0.0": 0, "-0.0": math.Copysign(0, -1), "0.0001": 0.0001, "6.5e-05": 0.000065, "-1e-06": -0.000001,
		"0.30000000000000004": 0.30000000000000004, "1000000000000000.0": 1e15, "1e+16": 1e16,
		"inf": math.Inf(1), "-inf": math.Inf(-1), "": math.NaN(),
	} {
		assert.Equal(t, want, Float(x))
	}
}

func TestCellsAreQuotedOnlyIfTheyMust(t *testing.T) {
	for text, want := range map[string]string{"": "", "\t1R": "\t1R", "a,b": `"a,b"`, `a"b`: `"a""b"`, "a\nb": "\"a\nb\"", "a\rb": "\"a\rb\""} {
		assert.Equal(t, want, string(AppendCell(nil, text)))
	}
}
