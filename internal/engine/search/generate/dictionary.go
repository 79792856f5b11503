package generate

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/engine/search/model"
)

// The patterns by which program text is scanned, in any language.
var (
	numberPattern  = regexp.MustCompile(`\b\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?(?: ?\* ?\d+)*`)
	datePattern    = regexp.MustCompile(`\b((?:19|20)\d\d)(?:-|/|, ?)(\d\d?)(?:(?:-|/|, ?)(\d\d?))?`)
	clockPattern   = regexp.MustCompile(`\b[0-2]\d:[0-5]\d`)
	wordPattern    = regexp.MustCompile(`[\pL_][\pL\pN_-]+`)
	stringPatterns = []*regexp.Regexp{
		// Each kind of quote is scanned alone, since SQL often stands inside a string.
		regexp.MustCompile(`"([^"]{1,40})"|"[^"]*"`), regexp.MustCompile(`'([^']{1,40})'|'[^']*'`),
		regexp.MustCompile("`([^`]{1,40})`"), regexp.MustCompile(`[~ (]/([^/ ][^/]{0,39})/`),
	}
)

// maxConstants bounds each kind of constant, so that a huge file costs little.
const maxConstants = 5000

// constant is a number, a date or a text that a program names.
type constant struct {
	text     string
	position float64
	weight   float64
	// line is where it stands, in lower case, and around adds the lines near it.
	line, around string
}

// dictionary holds the programs' constants.
type dictionary struct {
	numbers, dates, clocks, texts []constant
	words                         map[string]bool // in lower case
}

func scan(programs []string) *dictionary {
	d := &dictionary{words: map[string]bool{}}
	for _, program := range programs {
		lines := strings.Split(program, "\n")
		for i, line := range lines {
			d.scanLine(line, constant{weight: 1, line: strings.ToLower(line), around: strings.Join(lines[max(0, i-2):min(len(lines), i+3)], "\n")})
		}
	}
	return d
}

func (d *dictionary) scanLine(line string, here constant) {
	add := func(list *[]constant, text string, position, weight float64) {
		here.text, here.position, here.weight = text, position, weight
		if len(*list) < maxConstants {
			*list = append(*list, here)
		}
	}
	for _, x := range numbersIn(line) {
		weight := 1.0
		if x == 0 || x == 1 || x == 2 { // programs are full of these, which are seldom about the data
			weight = 0.1
		}
		add(&d.numbers, "", x, weight)
	}
	for _, found := range datePattern.FindAllStringSubmatch(line, -1) {
		year, _ := strconv.Atoi(found[1])
		month, _ := strconv.Atoi(found[2])
		day, _ := strconv.Atoi(found[3])
		if year != 2006 { // that is how Go writes a layout
			add(&d.dates, "", float64(time.Date(year, time.Month(month), max(day, 1), 0, 0, 0, 0, time.UTC).Unix()), 1)
		}
	}
	for _, text := range clockPattern.FindAllString(line, -1) {
		if t, err := time.Parse("15:04", text); err == nil {
			add(&d.clocks, "", float64(3600*t.Hour()+60*t.Minute()), 1)
		}
	}
	for _, pattern := range stringPatterns {
		for _, found := range pattern.FindAllStringSubmatch(line, -1) {
			for text := range strings.SplitSeq(found[1], "|") { // the choices of a regular expression
				if bare := strings.Trim(text, "%*^$() \t"); bare != "" {
					add(&d.texts, bare, 0, 1)
				}
			}
		}
	}
	for _, word := range wordPattern.FindAllString(line, -1) {
		add(&d.texts, word, 0, 0.02) // a shell or YAML needs no quotes
	}
	for word := range strings.FieldsFuncSeq(here.line, func(r rune) bool { return strings.ContainsRune(" \t\"'`()[]{}.,;:=<>+*/", r) }) {
		d.words[word] = true
	}
}

// numbersIn returns a line's numbers, and products such as 24 * 60.
func numbersIn(line string) (numbers []float64) {
	for _, text := range numberPattern.FindAllString(line, -1) {
		product := 1.0
		for factor := range strings.SplitSeq(strings.NewReplacer("_", "", " ", "").Replace(text), "*") {
			x, _ := strconv.ParseFloat(factor, 64)
			product *= x
			numbers = append(numbers, x, product)
		}
	}
	return slices.DeleteFunc(slices.Compact(numbers), func(x float64) bool { return x > 1e15 || math.IsNaN(x) })
}

// near returns a list's constants, each once, weighted by how likely it is that a
// program compares them with the column. Those that stand beside its name, or
// beside a value that it has, are the likeliest, and so are numbers of its size.
func near(list []constant, c *model.Column) (choices weighted[constant]) {
	const enough = 20
	index := map[constant]int{}
	for _, k := range list {
		weight := k.weight
		if strings.Contains(k.line, strings.ToLower(c.Name)) {
			weight *= 5
		}
		for _, v := range c.Seen[:min(len(c.Seen), enough)] {
			if text := v.String(); c.Kind == model.Text && (strings.Contains(k.around, `"`+text+`"`) || strings.Contains(k.around, "'"+text+"'")) {
				weight *= 5
				break
			}
		}
		if size := math.Abs(k.position); c.Kind == model.Number && size >= c.Low && size <= 30*c.High {
			weight *= 3
		}
		if isMark(k.text) {
			weight *= 3
		}
		if c.Table.Column(k.text) != nil || strings.ContainsAny(k.text, `{}\/,"'%`) { // probably a name, a path or a format
			weight /= 30
		}
		k = constant{text: k.text, position: k.position}
		if _, known := index[k]; !known {
			index[k] = len(choices.items)
			choices.add(k, 0)
		}
		choices.weights[index[k]] = math.Max(choices.weights[index[k]], weight)
	}
	return choices
}

// weighted is a list from which items are drawn, each as often as its weight says.
type weighted[T any] struct {
	items   []T
	weights []float64
}

func (w *weighted[T]) add(item T, weight float64) {
	w.items, w.weights = append(w.items, item), append(w.weights, weight)
}

// draw returns the zero value if there is no item.
func (w weighted[T]) draw(r *rand.Rand) (item T) {
	total := 0.0
	for _, weight := range w.weights {
		total += weight
	}
	rest := r.Float64() * total
	if i := slices.IndexFunc(w.weights, func(weight float64) bool { rest -= weight; return rest < 0 }); i >= 0 {
		return w.items[i]
	}
	return item
}
