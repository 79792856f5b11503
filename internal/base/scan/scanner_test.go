package scan

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// reading is all that can be seen of splitting a text.
type reading struct {
	Rows    [][]string
	Lines   []int
	Refusal error
}

func byEncodingCSV(text []byte, separator byte) (r reading) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = rune(separator), -1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return r
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			r.Lines, r.Refusal = append(r.Lines, bad.StartLine), bad.Err
			return r
		}
		line, _ := reader.FieldPos(0)
		r.Rows, r.Lines = append(r.Rows, cells), append(r.Lines, line)
	}
}

// Scanners are used again, as in production.
var scanners = sync.Pool{New: func() any { return new(Scanner) }}

func byScanner(t *testing.T, text []byte, separator byte, width int) (r reading) {
	t.Helper()
	s := scanners.Get().(*Scanner)
	defer scanners.Put(s)
	s.Reset(slices.Clip(text), separator, 1)
	for s.Next() {
		cells := s.Strings()
		r.Rows, r.Lines = append(r.Rows, cells), append(r.Lines, s.Line())

		want := make([]string, width+1)
		copy(want[:width], cells)
		s.Resize(width)
		if got := s.Strings(); !slices.Equal(want, got) || int(s.Starts[width]) >= len(s.Text) {
			t.Fatalf("Resize(%d) of %q gives %q at %d of %d bytes", width, cells, got, s.Starts[width], len(s.Text))
		}
	}
	if s.Err() != nil {
		r.Lines, r.Refusal = append(r.Lines, s.Line()), s.Err()
	}
	return r
}

func FuzzScanner(f *testing.F) {
	for _, seed := range []string{
		"", "\n", "\r", "\r\n\r\n", "a", "a,b\nc,d\n", "a,b\r\nc,d\r", ",,,\n", "a\r\r\n", "a\rb,c\n",
		`"a","b"`, `"a,b",c` + "\n", `"a""b",""`, "\"a\nb\",c\r\nd", "\"a\r\nb\"\r\n", `"a",`, "\"a\"\r", "\"a\"\rb",
		`a"b`, `"a"b`, `"a`, "x\n\"a\n\nb", `"""`, "\"\r\",\r,\"\"", "a;b\tc|d,e",
		"202603050401,2026-03-05,04,01R,5085,選手 5085,,福井,福井,26,B1,,1,0,0.19\n",
		strings.Repeat("a", 31) + "\n,", strings.Repeat(",", 32) + "\n", strings.Repeat("1,", 17) + `"x"`,
		strings.Repeat(",", 200),
	} {
		f.Add([]byte(seed), byte(0), byte(3))
	}
	f.Fuzz(func(t *testing.T, text []byte, separatorIndex, width byte) {
		separator := ",;\t|"[separatorIndex%4]
		require.Equal(t, byEncodingCSV(text, separator), byScanner(t, text, separator, 1+int(width%40)))
		checkIndexLine(t, text, separator)
	})
}

// checkIndexLine holds both the portable indexLine and this machine's against
// a loop over the bytes.
func checkIndexLine(t *testing.T, text []byte, separator byte) {
	t.Helper()
	wantStarts := []uint32{}
	text = append(slices.Clip(text), bytes.Repeat([]byte("\n"), padding)...)
	wantStop := bytes.IndexAny(text, "\n\"")
	for i, c := range text[:wantStop] {
		if c == separator {
			wantStarts = append(wantStarts, uint32(i+1))
		}
	}
	for name, index := range map[string]func([]byte, int, byte, []uint32) (int, int){"portable": indexLinePortable, "native": indexLine} {
		starts := make([]uint32, len(wantStarts)+blockSize+1)
		count, stop := index(text, 0, separator, starts)
		require.Equal(t, wantStop, stop, name)
		require.Equal(t, wantStarts, starts[:count], name)
	}
}

// The fuzzer's seeds are few, so CI adds texts that are dense in the bytes that matter.
func TestRandomTexts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		alphabet := []string{",,,,,aあ\xff\xac-", ",,,,aaaa\n\r", ",,aa\n\r\"\""}[random.IntN(3)]
		text := make([]byte, random.IntN(150))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		require.Equal(t, byEncodingCSV(text, ','), byScanner(t, text, ',', 1+random.IntN(20)), "%q", text)
		checkIndexLine(t, text, ',')
	}
}

func TestRowsWiderThanTheOffsets(t *testing.T) {
	for extra := -blockSize - 2; extra < 3; extra += 11 {
		for _, first := range []string{"a", `"a"`} {
			text := []byte(first + strings.Repeat(",", len(Offsets{})+extra) + "z\nb,c")
			require.Equal(t, byEncodingCSV(text, ','), byScanner(t, text, ',', 2))
		}
	}
}

func TestIndexLineStaysInsideItsSlice(t *testing.T) {
	text := []byte(strings.Repeat(",", 100) + strings.Repeat("\n", padding))
	for room := range 100 {
		memory := make([]uint32, 200)
		_, stop := indexLine(text, 0, ',', memory[:room])
		assert.Equal(t, -1, stop)
		assert.Equal(t, make([]uint32, 200-room), memory[room:], "with room for %d", room)
	}
}

func BenchmarkScanner(b *testing.B) {
	text := bytes.Repeat([]byte(strings.Repeat("5085,選手,B1,0.19,4,5,5,,,,,,,", 48)+"\n"), 150)
	text = slices.Grow(text, padding)
	b.SetBytes(int64(len(text)))
	var s Scanner
	for b.Loop() {
		s.Reset(text, ',', 1)
		for s.Next() {
			s.Resize(s.Len())
		}
	}
}
