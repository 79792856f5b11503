// Package places adds up the full-width digits of a 着順列. The monthly job
// reads a million such cells, so on amd64 it uses AVX2.
package places

// MaxLength is the longest text that Add takes: 21 characters.
const MaxLength = 63

// Points holds the points for places 1 to 6, at those indexes. The rest is 0.
type Points [16]uint8

// addPortable finds the digits １ to ６ in a text of valid UTF-8, and returns
// the sum of their points and their count. In others it sets a bit for each
// byte that belongs neither to such a digit nor to a full-width space.
func addPortable(text []byte, points *Points) (sum, count int, others uint64) {
	for at := 0; at < len(text); at += 3 {
		switch rest := text[at:]; {
		case len(rest) >= 3 && string(rest[:2]) == "１"[:2] && rest[2]-"１"[2] < 6:
			sum += int(points[rest[2]&15])
			count++
		case len(rest) < 3 || string(rest[:3]) != "\u3000":
			others |= 1 << at
			at -= 2
		}
	}
	return sum, count, others
}
