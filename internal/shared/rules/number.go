package rules

import (
	"math"
	"strconv"
	"strings"
)

// IsMissing reports whether the cell, untrimmed, is one that pandas reads as
// having no value.
func IsMissing(cell string) bool {
	switch cell {
	case "", "NA", "N/A", "n/a", "#N/A", "#NA", "<NA>", "NULL", "null", "None", "NaN", "nan", "-NaN", "-nan",
		"#N/A N/A", "1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN":
		return true
	}
	return false
}

// IsBlank reports whether the cell holds nothing but white space.
func IsBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

// Number reads a decimal with optional padding, sign, point and exponent.
// Full-width digits count as digits.
func Number(cell string) (float64, bool) {
	text := strings.Map(narrowDigit, strings.TrimSpace(cell))
	// ParseFloat would also take "inf", "nan", hexadecimal and underscores.
	if text == "" || strings.ContainsFunc(text, isOutsideDecimals) {
		return 0, false
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil
}

// Integer reads a number and truncates it toward zero. It returns false if the
// result does not fit in an int64.
func Integer(cell string) (int64, bool) {
	x, ok := Number(cell)
	if !ok || math.Abs(x) >= math.MaxInt64 {
		return 0, false
	}
	return int64(x), true
}

func narrowDigit(r rune) rune {
	if '０' <= r && r <= '９' {
		return r - '０' + '0'
	}
	return r
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isOutsideDecimals(r rune) bool { return !isDigit(r) && !strings.ContainsRune("+-.eE", r) }
