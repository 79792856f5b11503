package boatrace_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
)

func Example() {
	month, _ := boatrace.ParseMonth("2026-05")
	window := month.TrainingWindow()
	fmt.Println(window, "has", window.Len(), "days")

	reach := boatrace.RaceCards.Reach(window)
	fmt.Println(reach.Len(), "race cards, from", boatrace.RaceCards.Path(reach.First))

	race, _ := boatrace.ParseRaceCode("202604200805")
	fmt.Println("race", race.Number(), "at", race.Stadium().Name())
	// Output:
	// 2025-11-01..2026-04-30 has 181 days
	// 271 race cards, from data/programs/race_cards/2025/08/03.csv
	// race 5 at 常滑
}

func TestParseWindow(t *testing.T) {
	window, err := boatrace.ParseWindow("2024-02-28..2024-03-01")
	require.NoError(t, err)
	assert.Equal(t, "[2024-02-28 2024-02-29 2024-03-01]", fmt.Sprint(slices.Collect(window.Days())))
	assert.Equal(t, "[2024-02 2024-03]", fmt.Sprint(slices.Collect(window.Months())))

	window, err = boatrace.ParseWindow("1969-12-31")
	require.NoError(t, err)
	assert.Equal(t, boatrace.Window{First: -1, Last: -1}, window)

	for text, cause := range map[string]string{
		"2026-03-02..2026-03-01": "reversed",
		"2000-01-01..2026-01-01": "limit",
		"2026-02-30":             "YYYY-MM-DD",
		"2026-03-01..":           "YYYY-MM-DD",
	} {
		_, err := boatrace.ParseWindow(text)
		require.ErrorContains(t, err, cause, text)
	}
}

func TestSeasons(t *testing.T) {
	var seasons []boatrace.Season
	for month := range (boatrace.Window{First: boatrace.Date(2026, 1, 1), Last: boatrace.Date(2026, 12, 1)}).Months() {
		require.Equal(t, month.First().Season(), month.Last().Season())
		seasons = append(seasons, month.First().Season())
	}
	assert.Equal(t, "[冬 冬 春 春 春 夏 夏 夏 秋 秋 秋 冬]", fmt.Sprint(seasons))
}

func TestParseRaceCodeTakesOnlyTwelveDigits(t *testing.T) {
	for _, text := range []string{"", "2.02605E+11", "20260501010", "2026050101011", "+20260501010", " 202605010101", "202605010101.0"} {
		_, err := boatrace.ParseRaceCode(text)
		require.ErrorContains(t, err, "twelve digits", text)
	}
}

func TestTextRoundTrip(t *testing.T) {
	const text = `{"Day":"2024-02-29","Month":"2025-12","Window":"2026-01-01..2026-01-02","Component":"motor2rate"}`
	var value struct {
		Day       boatrace.Day
		Month     boatrace.Month
		Window    boatrace.Window
		Component boatrace.Component
	}
	require.NoError(t, json.Unmarshal([]byte(text), &value))
	again, err := json.Marshal(value)
	require.NoError(t, err)
	assert.JSONEq(t, text, string(again))
}
