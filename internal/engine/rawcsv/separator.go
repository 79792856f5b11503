package rawcsv

// SeparatorOf returns the comma, semicolon or tab that splits a header into
// the most cells.
func SeparatorOf(header string) byte {
	best := byte(',')
	for _, separator := range []byte{';', '\t'} {
		if len(Cells(header, separator)) > len(Cells(header, best)) {
			best = separator
		}
	}
	return best
}
