package scan

// SplitLine returns the offset of each cell of a line, and last its length plus
// one. It is for a caller that finds the rows itself and needs the cells of only a
// few. The line must hold no quote and no line feed. starts and scratch are room
// that it uses again.
func SplitLine(line []byte, separator byte, starts []uint32, scratch *[]byte) []uint32 {
	if len(*scratch) < len(line)+padding {
		*scratch = make([]byte, 2*len(line)+padding)
	}
	padded := *scratch
	padded[copy(padded, line)] = '\n'
	for starts = starts[:cap(starts)]; ; starts = make([]uint32, 2*(len(starts)+blockSize)) {
		if len(starts) == 0 {
			continue
		}
		if separators, stop := indexLine(padded, 0, separator, starts[1:]); stop >= 0 {
			starts[0], starts[separators+1] = 0, uint32(stop+1)
			return starts[:separators+2]
		}
	}
}
