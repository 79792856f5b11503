package weightsfile

import "github.com/boatparity/boatparity/boatrace"

// standInTerms are near what real fits give. Recorded answers of the index
// stage depend on them, so they must never change.
var standInTerms = map[boatrace.Component]Term{
	boatrace.Waku:        {Mu: 5.1, Sigma: 1.4, Weight: 38},
	boatrace.CourseRate:  {Mu: 16.7, Sigma: 18.3, Weight: 37},
	boatrace.Racer:       {Mu: 53.8, Sigma: 5.2, Weight: 25},
	boatrace.MotorRating: {Mu: 0.02, Sigma: 0.17, Weight: 15},
	boatrace.Motor4:      {Mu: 0.01, Sigma: 0.19, Weight: 14},
	boatrace.Motor2Rate:  {Mu: 33.1, Sigma: 10.9, Weight: 7},
	boatrace.Exhibit:     {Mu: 49.9, Sigma: 7.1, Weight: 13},
	boatrace.Weather:     {Mu: 0.03, Sigma: 0.31, Weight: 9},
	boatrace.Tenkai:      {Mu: -0.01, Sigma: 0.43, Weight: 5},
}

// StandIn returns the weights that the index stage uses where none are
// published. Without weights an index has only empty cells, and a check of it
// would miss any mistake. Each stadium's numbers differ, so that a check
// notices if stadiums are mixed up.
func StandIn(components []boatrace.Component) *File {
	total := 0.0
	for _, component := range components {
		total += standInTerms[component].Weight
	}
	file := &File{Components: components}
	for stadium := range boatrace.Stadiums() {
		fit := Fit{Stadium: stadium}
		for _, component := range components {
			t := standInTerms[component]
			fit.Terms = append(fit.Terms, Term{Mu: t.Mu + float64(stadium)/1000, Sigma: t.Sigma, Weight: t.Weight / total})
		}
		file.Fits = append(file.Fits, fit)
	}
	file.Round()
	return file
}
