package boatrace

import (
	"fmt"
	"strconv"
)

// NumBoats is the number of boats in a race, and so of courses and places.
const NumBoats = 6

const raceCodeDigits = 12

// RaceCode identifies a race by twelve digits: YYYYMMDD, the stadium and the
// race number.
type RaceCode uint64

// ParseRaceCode reads exactly twelve ASCII digits.
func ParseRaceCode(text string) (RaceCode, error) {
	code, err := strconv.ParseUint(text, 10, 64)
	if err != nil || len(text) != raceCodeDigits {
		return 0, fmt.Errorf("race code %.40q is not twelve digits", text)
	}
	return RaceCode(code), nil
}

// NewRaceCode returns the code of a stadium's race with the given number.
func NewRaceCode(day Day, stadium Stadium, number int) RaceCode {
	year, month, dayOfMonth := day.Time().Date()
	date := year*10000 + int(month)*100 + dayOfMonth
	return RaceCode(date)*10000 + RaceCode(stadium)*100 + RaceCode(number)
}

// Day returns the day in the code, or an error if those digits are no date.
func (c RaceCode) Day() (Day, error) {
	text := c.String()
	return ParseDay(text[:4] + "-" + text[4:6] + "-" + text[6:8])
}

// Stadium returns the stadium in the code.
func (c RaceCode) Stadium() Stadium { return Stadium(c / 100 % 100) }

// Number returns the last two digits, normally 1–12.
func (c RaceCode) Number() int { return int(c % 100) }

// String returns the twelve digits.
func (c RaceCode) String() string { return fmt.Sprintf("%012d", uint64(c)) }

// Boat is a boat's number in its race, 1–6.
type Boat uint8

// Course is where a boat starts from, 1–6. It is 0 where it is not known.
type Course uint8

// Place is a finishing position, 1–6.
type Place uint8

// RaceCard is what the pipeline uses of one row of the race cards.
type RaceCard struct {
	Race    RaceCode
	Label   string // レース回 without leading zeros, such as "1R"
	Entries [NumBoats]Entry
}

// Entry is one boat on a race card.
type Entry struct {
	Class    Class // empty if the cell is missing, blank or absent
	Motor    Motor
	HasMotor bool
}

// Title is the grade of a stadium's meeting on one day, as a bucket.
type Title struct {
	Stadium Stadium
	Bucket  Bucket
}

// Placing says that a boat finished a race in a place.
type Placing struct {
	Race  RaceCode
	Boat  Boat
	Place Place
}
