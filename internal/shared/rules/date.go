package rules

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/width"

	"github.com/boatparity/boatparity/boatrace"
)

// The ways in which Date fails.
var (
	ErrNoDate        = errors.New("is no date")
	ErrAmbiguousDate = errors.New("is a date that cannot be read for certain: write it as YYYY-MM-DD")
)

var yearFirst = sync.OnceValue(func() *regexp.Regexp {
	const (
		separated = `(\d{4})(?:[-/.]|年) ?(\d{1,2})(?:[-/.]|月) ?(\d{1,2})(?:日|\b|T)`
		compact   = `(\d{4})(\d\d)(\d\d)(?:\b|T)`
		weekday   = `(?: ?\(\pL+\))?`
		clock     = `(?:[ T]*(?:午前|午後|[AP]M)? ?\d{1,2}[:時].*)?`
	)
	return regexp.MustCompile(`^(?:` + separated + `|` + compact + `)` + weekday + clock + `$`)
})

// shortestDate is the length of the shortest text that may be a date, such as
// "5/1/6" or a spreadsheet's serial day number.
const shortestDate = 5

// Date reads a date that begins with its year, and ignores a time after it.
// Other text with digits, such as 5/1/2026, is ErrAmbiguousDate.
func Date(cell string) (boatrace.Day, error) {
	if day, err := boatrace.ParseDay(cell); err == nil {
		return day, nil
	}
	text := width.Fold.String(strings.TrimSpace(cell))
	match := yearFirst().FindStringSubmatch(text)
	if match == nil {
		if len(text) >= shortestDate && strings.ContainsFunc(text, isDigit) {
			return 0, ErrAmbiguousDate
		}
		return 0, ErrNoDate
	}
	// Of the two alternatives, one matched and the other is empty.
	year, _ := strconv.Atoi(match[1] + match[4])
	month, _ := strconv.Atoi(match[2] + match[5])
	dayOfMonth, _ := strconv.Atoi(match[3] + match[6])
	day := boatrace.Date(year, time.Month(month), dayOfMonth)
	if _, m, d := day.Time().Date(); int(m) != month || d != dayOfMonth {
		return 0, ErrNoDate
	}
	return day, nil
}
