package xlsx

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// styles says which numbers of a workbook are dates and times.
type styles struct {
	// kinds has the kind that each cell style gives to a number.
	kinds    []table.Kind
	from1904 bool
}

func (b *book) readStyles() (styles, error) {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var file struct {
		Formats []format `xml:"numFmts>numFmt"`
		Styles  []format `xml:"cellXfs>xf"`
	}
	if b.stylesPath != "" {
		if err := b.decode(b.stylesPath, &file); err != nil {
			return styles{}, err
		}
	}
	custom := map[int]table.Kind{}
	for _, format := range file.Formats {
		custom[format.ID] = kindOfCode(format.Code)
	}
	s := styles{from1904: b.from1904}
	for _, style := range file.Styles {
		s.kinds = append(s.kinds, cmp.Or(custom[style.ID], builtInKind(style.ID)))
	}
	return s, nil
}

// builtInKind knows the formats that have no code in the file. Those from 27 to
// 36, and from 50 on, are East Asian and Thai.
func builtInKind(id int) table.Kind {
	switch id {
	case 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 81:
		return table.KindDate
	case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80:
		return table.KindTime
	case 22, 77:
		return table.KindTimestamp
	case 46, 79:
		return table.KindDuration
	}
	return table.KindNumber
}

var (
	// literals matches what a format code shows as it is.
	literals = regexp.MustCompile(`"[^"]*"|[\\_*].`)
	elapsed  = regexp.MustCompile(`\[(h+|m+|s+)\]`)
	// noParts matches colours, conditions, locales and words, whose letters are no parts of a date.
	noParts = regexp.MustCompile(`\[[^\]]*\]|general|am/pm`)
)

// kindOfCode reads a number format such as yyyy-mm-dd or #,##0 "days".
func kindOfCode(code string) table.Kind {
	code = literals.ReplaceAllString(strings.ToLower(code), "")
	parts := noParts.ReplaceAllString(code, "")
	hasDate, hasTime := strings.ContainsAny(parts, "yd"), strings.ContainsAny(parts, "hs")
	switch {
	case elapsed.MatchString(code):
		return table.KindDuration
	case strings.ContainsAny(parts, "#?") || strings.Contains(strings.NewReplacer("s.000000", "", "s.000", "", "s.00", "", "s.0", "").Replace(parts), "0"):
		return table.KindNumber // digits, with a unit that is not in quotes
	case hasDate && hasTime:
		return table.KindTimestamp
	case hasTime:
		return table.KindTime
	case hasDate || strings.Contains(parts, "m"):
		return table.KindDate
	}
	return table.KindNumber
}

// number returns the value of a cell that holds a number.
func (s styles) number(text, style string) (table.Value, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return table.Value{}, damaged(fmt.Errorf("%.30q is not a number", text))
	}
	const lastDay = 2958465 // 9999-12-31
	index, _ := strconv.Atoi(cmp.Or(style, "0"))
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return table.Float64(x), nil
	case 0 <= index && index < len(s.kinds) && s.kinds[index] != table.KindNumber && math.Abs(x) < lastDay+1:
		return s.moment(x, s.kinds[index]), nil
	case math.Abs(x) >= 1<<53 && strings.Trim(text, "-0123456789") == "": // a double would lose digits
		return table.Numeral([]byte(text)), nil
	}
	// Excel writes 19.99 as 19.989999999999998, which is the same double.
	return table.Numeral(table.Float64(x).AppendText(nil)), nil
}

const secondsPerDay = 24 * 60 * 60

// moment reads a count of days. A format that hides the time of day, or the date,
// does not make the value lose it.
func (s styles) moment(serial float64, kind table.Kind) table.Value {
	days, sinceMidnight := splitSerial(serial)
	switch {
	case kind == table.KindTime && days == 0:
		return table.Time(sinceMidnight)
	case kind == table.KindDuration || kind == table.KindTime && days < 0:
		return table.Duration(0, days*secondsPerDay, int64(sinceMidnight))
	}
	const serialOf1970, daysFrom1900To1904, missingLeapDay = 25569, 1462, 60
	switch {
	case s.from1904:
		days += daysFrom1900To1904
	case days == missingLeapDay: // Excel takes 1900 for a leap year
		return table.Text(strings.TrimSuffix("1900-02-29T"+table.Time(sinceMidnight).String(), "T00:00:00"))
	case 0 < days && days < missingLeapDay:
		days++
	}
	days -= serialOf1970
	if kind == table.KindDate && sinceMidnight == 0 {
		return table.Date(days)
	}
	return table.Timestamp(days*secondsPerDay, int64(sinceMidnight))
}

// splitSerial cuts a count of days at midnight. Programs store about 15 digits,
// which is a few microseconds today. So a time that near to a whole millisecond is
// that millisecond, and any other is kept to the microsecond.
func splitSerial(serial float64) (days int64, sinceMidnight time.Duration) {
	const day, storedPrecision = 24 * time.Hour, 5e-15
	whole := math.Floor(serial)
	exact := time.Duration((serial - whole) * float64(day))
	leadingDigit := math.Pow(10, math.Floor(math.Log10(math.Abs(serial))))
	noise := time.Duration((storedPrecision*leadingDigit + 0x1p-52*math.Abs(serial)) * float64(day))
	sinceMidnight = exact.Round(time.Millisecond)
	if (exact - sinceMidnight).Abs() > noise {
		sinceMidnight = exact.Round(time.Microsecond)
	}
	return int64(whole) + int64(sinceMidnight/day), sinceMidnight % day
}
