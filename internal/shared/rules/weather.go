package rules

import (
	"math"

	"github.com/boatparity/boatparity/boatrace"
)

// facing is the direction, in degrees, in which each stadium's boats start.
var facing = [boatrace.NumStadiums]int{
	90, 0, 200, 270, 180, 90, 90, 270, 90, 270, 0, 0,
	0, 0, 0, 0, 90, 0, 0, 0, 0, 0, 0, 0,
}

// Conditions is the numbers of a race's sui row, NaN where there is none.
type Conditions struct {
	WindSpeed, WindCode, WaveHeight, SkyCode, AirTemperature, WaterTemperature float64
}

// WeatherTerms is the terms of the weather formula in the order of its sum:
// wave height, temperature difference, tail wind, head wind, cloud and rain.
type WeatherTerms [6]float64

// Terms returns the terms at a stadium. It returns false if the stadium is
// not known or a temperature is missing.
func (c *Conditions) Terms(stadium boatrace.Stadium) (WeatherTerms, bool) {
	if !stadium.Known() || math.IsNaN(c.AirTemperature) || math.IsNaN(c.WaterTemperature) {
		return WeatherTerms{}, false
	}
	bearing := 0
	if 1 <= c.WindCode && c.WindCode < 9 {
		bearing = 45 * (int(c.WindCode) - 1)
	}
	var tail, head, cloudy, rainy float64
	switch relative := (bearing - facing[stadium-1] + 360) % 360; {
	case relative < 45 || relative >= 315:
		tail = orZero(c.WindSpeed)
	case 135 <= relative && relative < 225:
		head = orZero(c.WindSpeed)
	}
	switch math.Trunc(c.SkyCode) {
	case 2:
		cloudy = 1
	case 3, 4, 5:
		rainy = 1
	}
	return WeatherTerms{orZero(c.WaveHeight), c.AirTemperature - c.WaterTemperature, tail, head, cloudy, rainy}, true
}

// Effect returns the weather component before it is rounded, given the
// stadium's row of coefficients.
func (t *WeatherTerms) Effect(coefficients boatrace.TableRow, course boatrace.Course) float64 {
	var sum float64
	for i, term := range t {
		sum += float64(term * coefficients.Numbers[i*boatrace.NumBoats+int(course)-1])
	}
	return sum
}

func orZero(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return x
}
