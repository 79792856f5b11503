package monthly

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// fileOf returns weights for the first stadiums, with so many samples each.
func fileOf(samples ...int) *weightsfile.File {
	file := &weightsfile.File{Components: []boatrace.Component{boatrace.Waku, boatrace.Racer}}
	for i, n := range samples {
		file.Fits = append(file.Fits, weightsfile.Fit{
			Stadium: boatrace.Stadium(i + 1), Samples: n, Fallback: n < 60,
			Terms: []weightsfile.Term{{Weight: 0.6}, {Weight: 0.4}},
		})
	}
	return file
}

func TestSignsOfCollapse(t *testing.T) {
	for name, test := range map[string]struct {
		now, before *weightsfile.File
		want        []string
	}{
		"a first month":           {fileOf(500, 0), nil, nil},
		"a first month of little": {fileOf(59, 0), nil, []string{"every stadium fell back to equal weights"}},
		"at the threshold":        {fileOf(350, 350), fileOf(500, 500), nil},
		"below it":                {fileOf(350, 349), fileOf(500, 500), []string{"699 samples, after 1000 the month before"}},
		"one stadium starves":     {fileOf(5000, 0), fileOf(5000, 500), []string{"戸田 fell back to equal weights, unlike the month before"}},
		"one hovers at the limit": {fileOf(5000, 59), fileOf(5000, 60), nil},
		"one is still closed":     {fileOf(5000, 0), fileOf(5000, 50), nil},
		"one had no row":          {fileOf(5000, 0), fileOf(5000), nil},
	} {
		assert.Equal(t, test.want, signsOfCollapse(test.now, test.before), name)
	}
}

func TestLargestChangeGoesByComponentNotByColumn(t *testing.T) {
	now, before := fileOf(100, 100), fileOf(100, 100)
	assert.Zero(t, largestChange(now, before))

	before.Fits[1].Terms[1].Weight = 0.7
	assert.Equal(t, weightChange{0.3, 2, boatrace.Racer}, largestChange(now, before))

	before.Components = []boatrace.Component{boatrace.Waku, boatrace.Tenkai}
	assert.Equal(t, weightChange{0.7, 2, boatrace.Tenkai}, largestChange(now, before))
}
