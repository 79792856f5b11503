package table

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// cursor reads a text from left to right. After a mismatch, failed is true and
// the results mean nothing.
type cursor struct {
	rest   []byte
	failed bool
}

// skip moves past a prefix, and reports whether it was there.
func (c *cursor) skip(prefix string) bool {
	found := len(c.rest) >= len(prefix) && string(c.rest[:len(prefix)]) == prefix
	if found {
		c.rest = c.rest[len(prefix):]
	}
	return found
}

func (c *cursor) need(prefix string) { c.failed = !c.skip(prefix) || c.failed }

func (c *cursor) atDigit() bool { return len(c.rest) > 0 && c.rest[0]-'0' <= 9 }

// number reads from fewest to most digits, whose value is at most limit.
func (c *cursor) number(fewest, most int, limit int64) (n int64) {
	digits, rest := 0, c.rest
	for most = min(most, len(rest)); digits < most && rest[digits]-'0' <= 9; digits++ {
		n = n*10 + int64(rest[digits]-'0')
	}
	c.rest, c.failed = rest[digits:], c.failed || digits < fewest || n > limit
	return n
}

// fraction reads the optional fraction of a second. Beyond nanoseconds it allows
// only zeros, because dropping a digit would make different times equal.
func (c *cursor) fraction() (nanos int64) {
	if !c.skip(".") {
		return 0
	}
	before := len(c.rest)
	nanos = c.number(1, 9, nanosPerSecond)
	for range 9 - (before - len(c.rest)) {
		nanos *= 10
	}
	c.rest = bytes.TrimLeft(c.rest, "0")
	return nanos
}

// clock reads hours and minutes, and any seconds and their fraction.
func (c *cursor) clock(hourDigits int, mostHours int64) (seconds, nanos int64) {
	seconds = 3600 * c.number(2, hourDigits, mostHours)
	c.need(":")
	seconds += 60 * c.number(2, 2, 59)
	if c.skip(":") {
		return seconds + c.number(2, 2, 59), c.fraction()
	}
	return seconds, 0
}

// zone reads Z, UTC, +01, +0100 or +01:00, and returns its seconds east of UTC.
func (c *cursor) zone() (offset int64) {
	c.skip(" ")
	if c.skip("Z") || c.skip("UTC") {
		return 0
	}
	sign := int64(-1)
	if !c.skip("-") {
		c.need("+")
		sign = 1
	}
	offset = 3600 * c.number(2, 2, 23)
	for _, unit := range [...]int64{60, 1} {
		if c.skip(":") || c.atDigit() {
			offset += unit * c.number(2, 2, 59)
		}
	}
	return sign * offset
}

func (c *cursor) done() bool { return !c.failed && len(c.rest) == 0 }

// cutEra removes " BC", which PostgreSQL writes last, or " (BC)", which DuckDB writes after
// the date. It reports whether there was one.
func (c *cursor) cutEra() bool {
	if bytes.IndexByte(c.rest, 'B') < 0 {
		return false
	}
	rest, found := bytes.CutSuffix(c.rest, []byte(" BC"))
	if date, clock, inside := bytes.Cut(c.rest, []byte(" (BC)")); inside && !bytes.ContainsAny(date, " T") {
		rest, found = slices.Concat(date, clock), len(clock) == 0 || clock[0] == ' '
	}
	if found {
		c.rest = rest
	}
	return found
}

// spelledMoment reads a date or a timestamp. "infinity" is of the kind that is given.
func spelledMoment(text []byte, kind Kind) (Value, bool) {
	c, sign := cursor{rest: text}, int64(1)
	if c.skip("-") {
		sign = -1
	}
	if !c.atDigit() && bytes.EqualFold(c.rest, []byte("infinity")) {
		if kind == KindDate {
			return Date(sign * Infinity), true
		}
		return Timestamp(sign*Infinity, 0), true
	}
	isBC := c.cutEra()
	year := sign * c.number(4, 7, 1e7)
	if isBC { // in ISO 8601 the year 1 BC is 0, and 2 BC is -1
		year, c.failed = 1-year, c.failed || year < 1
	}
	c.need("-")
	month := c.number(2, 2, 12)
	c.need("-")
	day := c.number(2, 2, 31)
	if c.failed || month == 0 {
		return Value{}, false
	}
	midnight := time.Date(int(year), time.Month(month), int(day), 0, 0, 0, 0, time.UTC)
	c.failed = day == 0 || day > 28 && midnight.Day() != int(day) // time.Date turns February 30 into March
	if !c.skip("T") && !c.skip(" ") {
		return Date(midnight.Unix() / secondsPerDay), c.done()
	}
	seconds, nanos := c.clock(2, 23)
	if c.done() {
		return Timestamp(midnight.Unix()+seconds, nanos), true
	}
	offset := c.zone()
	return Instant(midnight.Unix()+seconds-offset, nanos), c.done()
}

func spelledTime(text []byte) (Value, bool) {
	c := cursor{rest: text}
	seconds, nanos := c.clock(2, 24)
	sinceMidnight := time.Duration(seconds*nanosPerSecond + nanos)
	if c.failed || sinceMidnight > 24*time.Hour {
		return Value{}, false
	}
	if c.done() {
		return Time(sinceMidnight), true
	}
	offset := c.zone()
	return UTCTime(sinceMidnight - time.Duration(offset)*time.Second), c.done()
}

// Both patterns capture years, months and days.
var (
	isoDuration = regexp.MustCompile(`^P(?:(-?\d{1,9})Y)?(?:(-?\d{1,10})M)?(?:(-?\d{1,10})D)?` +
		`(?:T(?:(-?\d{1,12})H)?(?:(-?\d{1,12})M)?(?:(-?\d{1,18}(?:\.\d+)?)S)?)?$`)
	wordyDuration = regexp.MustCompile(`^(?:([-+]?\d{1,9}) years? ?)?(?:([-+]?\d{1,10}) mon(?:th)?s? ?)?(?:([-+]?\d{1,10}) days?,? ?)?` +
		`(?:([-+]?)(\d+:\d\d:[\d.]+))?$`)
)

// spelledDuration reads ISO 8601, as in P1DT2H, and what databases and pandas
// print, as in "1 day 02:00:00".
func spelledDuration(text []byte) (Value, bool) {
	if len(text) < 3 || !bytes.ContainsAny(text[:1], "P+-0123456789") {
		return Value{}, false
	}
	if rest, negated := bytes.CutPrefix(text, []byte("-")); negated && rest[0] == 'P' { // as polars writes it
		v, ok := spelledDuration(rest)
		if !ok {
			return v, false
		}
		seconds, nanos := v.Seconds()
		return Duration(-v.Months(), -seconds, -nanos), true
	}
	integer := func(digits string) int64 {
		n, _ := strconv.ParseInt(digits, 10, 64) // an absent part is 0
		return n
	}
	var seconds, nanos, wholeMinutes int64
	var c cursor
	var negative bool
	parts := isoDuration.FindStringSubmatch(string(text))
	if parts != nil {
		wholeMinutes, negative = 60*integer(parts[4])+integer(parts[5]), strings.HasPrefix(parts[6], "-")
		c.rest = []byte(strings.TrimPrefix(parts[6], "-"))
		seconds, nanos = c.number(0, 18, Infinity), c.fraction()
	} else {
		parts = wordyDuration.FindStringSubmatch(string(text))
		if parts == nil {
			return Value{}, false
		}
		if parts[5] != "" {
			c.rest, negative = []byte("0"+parts[5]), parts[4] == "-" // the hours may have one digit
			seconds, nanos = c.clock(13, 1e12)
		}
	}
	if negative {
		seconds, nanos = -seconds, -nanos
	}
	return Duration(12*integer(parts[1])+integer(parts[2]), secondsPerDay*integer(parts[3])+60*wholeMinutes+seconds, nanos), c.done()
}
