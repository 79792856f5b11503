package project

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/shellword"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// commands are a side's command lines, split into words.
type commands struct {
	sideConfig
	name  string // of the side in the file
	build []string
	runs  []template
	// specs says where the side writes each table. shared is the address of those
	// that are on a server, but not in the schema of a run.
	specs  map[report.TableName]*tableSpec
	shared string
}

// template is a command whose words may hold placeholders.
type template []string

// placeholder is a name in braces that a run replaces.
type placeholder string

const (
	inputFolder  placeholder = "{input}"
	outputFolder placeholder = "{output}"
	ownSchema    placeholder = "{schema}"
	eachDay      placeholder = "{day}"
	eachMonth    placeholder = "{month}"
	firstDay     placeholder = "{first}"
	lastDay      placeholder = "{last}"
)

var (
	knownPlaceholder = regexp.MustCompile(`\{(input|output|schema|day|month|first|last)\}`)
	anyPlaceholder   = regexp.MustCompile(`\{\w+\}`)
	// quotedText is skipped when looking for unknown placeholders, because braces
	// in quotes may be meant for the program, as in awk '{print}'.
	quotedText = regexp.MustCompile(`'[^']*'|"[^"]*"`)
)

func parseCommands(c *config, side string) (_ *commands, err error) {
	key, parsed := "sides."+side, &commands{sideConfig: c.Sides[side], name: side, specs: map[report.TableName]*tableSpec{}}
	for name := range parsed.Paths {
		if _, known := c.Tables[name]; !known {
			return nil, c.errorAt(key+".paths."+name, "there is no [tables.%s]", name)
		}
	}
	if parsed.Clear && !parsed.InPlace {
		return nil, c.errorAt(key+".clear", "it is only for a side with in_place = true")
	}
	if parsed.Build != "" {
		if found := knownPlaceholder.FindString(parsed.Build); found != "" {
			return nil, c.errorAt(key+".build", "it runs once, before any input is chosen, so it cannot use %s", found)
		}
		parsed.build, err = process.Words(parsed.Build)
		if err != nil {
			return nil, c.errorAt(key+".build", "%w", err)
		}
	}
	for i, line := range append([]string{parsed.Run}, parsed.Also...) {
		words, err := process.Words(line)
		unquoted := knownPlaceholder.ReplaceAllString(quotedText.ReplaceAllString(line, ""), "")
		if found := anyPlaceholder.FindString(unquoted); found != "" {
			err = fmt.Errorf("unknown placeholder %s: use {input}, {output}, {schema}, {day}, {month}, {first} or {last}", found)
		}
		if parsed.Database == "" && strings.Contains(quotedText.ReplaceAllString(line, ""), string(ownSchema)) {
			err = fmt.Errorf("%s needs a database in [%s]", ownSchema, key)
		}
		if err != nil && i == 0 {
			return nil, c.errorAt(key+".run", "%w", err)
		} else if err != nil {
			return nil, c.errorAt(key+".also", "%w", err)
		}
		parsed.runs = append(parsed.runs, words)
	}
	if err := parsed.checkDatabase(); err != nil {
		return nil, c.errorAt(key+".database", "%w", err)
	}
	return parsed, nil
}

func (t template) has(p placeholder) bool {
	return slices.ContainsFunc(t, func(word string) bool { return strings.Contains(word, string(p)) })
}

func (t template) needsDays() bool { return t.has(eachDay) || t.has(eachMonth) || t.seesWindow() }

func (t template) seesWindow() bool { return t.has(firstDay) || t.has(lastDay) }

// run is one execution of a command.
type run struct {
	template
	// days is the range that this run covers, and window that of the whole job.
	// Both are nil in a pipeline without days.
	days   *calendar.Window
	window *calendar.Window
	// schema and since are set while it runs, if it writes to a server: see [driver.Run].
	schema, since string
}

// plan returns the command's runs: one for each of the days, one for each month
// that the window touches, or one in all.
func (t template) plan(window *calendar.Window, days []calendar.Day) (runs []run) {
	switch {
	case t.has(eachDay):
		for _, day := range days {
			runs = append(runs, run{template: t, days: new(calendar.Only(day)), window: window})
		}
	case t.has(eachMonth):
		for _, month := range window.Months() {
			runs = append(runs, run{template: t, days: &month, window: window})
		}
	default:
		runs = []run{{template: t, days: window, window: window}}
	}
	return runs
}

// day returns the day of a run for one day, and otherwise nil.
func (r run) day() *calendar.Day {
	if r.has(eachDay) {
		return &r.days.First
	}
	return nil
}

// words fills in the placeholders. That happens after the line was split, so a
// value stays in one argument whatever it holds.
func (r run) words(input, output string) []string {
	words := make([]string, len(r.template))
	for i, word := range r.template {
		words[i] = r.fill(word, input, output)
	}
	return words
}

// fill replaces the placeholders that the run has a value for.
func (r run) fill(text, input, output string) string {
	values := map[placeholder]string{inputFolder: input, outputFolder: output, ownSchema: r.schema}
	if r.window != nil {
		values[firstDay], values[lastDay] = r.window.First.String(), r.window.Last.String()
		values[eachDay], values[eachMonth] = r.days.First.String(), r.days.First.Time().Format("2006-01")
	}
	return knownPlaceholder.ReplaceAllStringFunc(text, func(found string) string { return cmp.Or(values[placeholder(found)], found) })
}

// shellLine returns a POSIX shell line with which the user can repeat the run.
// The line creates its own temporary folders, because the run's have been
// deleted. If input is "", the input was never on disk, and the line expects it
// in $in.
func (r run) shellLine(dir, input string, inPlace bool) string {
	const in, out, schema = "\x00in\x00", "\x00out\x00", "\x00schema\x00" // no argument can hold a NUL
	var steps []string
	if dir != "" {
		steps = append(steps, "cd "+shellword.Quote(dir))
	}
	if inPlace && input != "" {
		steps, input = append(steps, "in=$(mktemp -d)", "cp -RL "+shellword.Quote(input+"/.")+` "$in"`), ""
	}
	if r.has(outputFolder) {
		steps = append(steps, "out=$(mktemp -d)")
	}
	variables := strings.NewReplacer(in, `'"$in"'`, out, `'"$out"'`, schema, `'"${schema:?name a new, empty schema}"'`)
	r.schema = schema
	var words []string
	for _, word := range r.words(cmp.Or(input, in), out) {
		quoted := shellword.Quote(word)
		if strings.Contains(word, "\x00") {
			quoted = variables.Replace(quoted)
			if strings.HasPrefix(word, "\x00") {
				quoted = strings.TrimPrefix(quoted, "''")
			}
			if strings.HasSuffix(word, "\x00") {
				quoted = strings.TrimSuffix(quoted, "''")
			}
		}
		words = append(words, quoted)
	}
	return strings.Join(append(steps, strings.Join(words, " ")), " && ")
}
