package tables

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The columns and rows that several files have.
const (
	countColumn  = "n"
	shareColumn  = "確率"
	classColumn  = "セル"
	firstColumn  = "1着コース"
	secondColumn = "2着コース"
	thirdColumn  = "3着コース"
)

// sheet is the text of an output file. Every cell is a number or a name from
// this package, never text from the data, so none needs quotes.
type sheet []byte

func (s *sheet) addRow(cells ...string) {
	*s = append(append(*s, strings.Join(cells, ",")...), "\r\n"...)
}

func integer[T ~int | ~uint8](n T) string { return strconv.Itoa(int(n)) }

// printf formats one number as C's printf does, with "nan" and "inf" where Go
// writes "NaN" and "+Inf".
func printf(format string, x float64) string {
	text := fmt.Sprintf(format, x)
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		return text
	}
	if !strings.Contains(format, "+") {
		text = strings.TrimPrefix(text, "+")
	}
	return strings.ToLower(text)
}
