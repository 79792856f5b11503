package condition

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

var (
	wordPattern    = regexp.MustCompile(`^[\pL_][\pL\pM\pN_.]*`)
	namePattern    = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_.]*`) // --no-header names columns 1, 2, …
	numberPattern  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?`)
	percentPattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+) *%`)
	countPattern   = regexp.MustCompile(`^(\d{1,3}(,\d{3})+|\d+)`)
	// targetPattern finds a name such as Body Mass (g), which "where" or "up to" sets off.
	targetPattern = regexp.MustCompile(`(?i)^([^"'\s][^"']*?)\s+(where\s|up\s+to\s)`)
	// keywords are names only in quotes.
	keywords = []string{"and", "or", "not", "in", "is", "null", "true", "false", "where"}
)

// ParseRule reads a rule. An error says what was expected, and at which character.
func ParseRule(text string) (Rule, error) {
	p := parser{text: text}
	p.skip(0)
	rule := Rule{Kind: report.Changed}
	switch target := targetPattern.FindStringSubmatch(text[p.at:]); {
	case p.take("missing rows"):
		rule.Kind = report.Missing
	case p.take("extra rows"):
		rule.Kind = report.Extra
	case target != nil && !strings.ContainsAny(target[1], "=<>"): // those are a condition with a mistake
		rule.Column = target[1]
		p.skip(len(rule.Column))
	default:
		rule.Column = p.name(`a column, "missing rows" or "extra rows"`)
	}
	next := `"where", "up to" or the end`
	for more := p.take("where"); more; more = p.take("and") {
		rule.Where, next = append(rule.Where, p.test()), `"and", "up to" or the end`
	}
	if p.take("up to") {
		rule.Limit, next = p.limit(), "the end"
	}
	p.need(p.at == len(text), next)
	return rule, p.err
}

// parser keeps its first error, and takes nothing after it.
type parser struct {
	text string
	at   int
	err  error
}

// skip moves past so many bytes, and the spaces after them.
func (p *parser) skip(bytes int) {
	p.at = len(p.text) - len(strings.TrimLeftFunc(p.text[p.at+bytes:], unicode.IsSpace))
}

func (p *parser) need(found bool, what string) {
	if !found && p.err == nil {
		p.err = fmt.Errorf("%q needs %s at position %d", p.text, what, utf8.RuneCountInString(p.text[:p.at])+1)
	}
}

// take moves past some words or signs, in any case, and reports whether they were there.
func (p *parser) take(words string) bool {
	start := p.at
	for word := range strings.FieldsSeq(words) {
		next := wordPattern.FindString(p.text[p.at:])
		if next == "" {
			next = p.text[p.at:min(p.at+len(word), len(p.text))]
		}
		if p.err != nil || !strings.EqualFold(next, word) {
			p.at = start
			return false
		}
		p.skip(len(next))
	}
	return true
}

// match moves past what a pattern matches, and returns that.
func (p *parser) match(pattern *regexp.Regexp) string {
	found := pattern.FindString(p.text[p.at:])
	p.skip(len(found))
	return found
}

// quoted reads a text between two marks, within which a mark is doubled.
func (p *parser) quoted(mark string) (text string, found bool) {
	rest := p.text[p.at:]
	for strings.HasPrefix(rest, mark) {
		piece, after, closed := strings.Cut(rest[1:], mark)
		p.need(closed, "a closing "+mark+" for the one")
		if found {
			text += mark
		}
		text, rest, found = text+piece, after, true
	}
	p.skip(len(p.text) - len(rest) - p.at)
	return text, found
}

func (p *parser) name(what string) string {
	if name, found := p.quoted(`"`); found {
		return name
	}
	name := namePattern.FindString(p.text[p.at:])
	p.need(name != "" && !slices.Contains(keywords, strings.ToLower(name)), what)
	p.skip(len(name))
	return name
}

func (p *parser) test() Test {
	test := Test{Column: p.name("a column")}
	for _, operator := range []Operator{IsNull, IsNotNull, In, NotIn, NotEqual, AtMost, AtLeast, Less, Greater, Equal} {
		if test.Operator == "" && (p.take(string(operator)) || operator == NotEqual && p.take("!=")) {
			test.Operator = operator
		}
	}
	p.need(test.Operator != "", `=, <, <=, >, >=, <>, "in", "not in", "is null" or "is not null"`)
	switch test.Operator {
	case IsNull, IsNotNull:
	case In, NotIn:
		p.need(p.take("("), `"("`)
		for more := true; more; more = p.take(",") {
			test.Values = append(test.Values, p.constant())
		}
		p.need(p.take(")"), `"," or ")"`)
	default:
		test.Values = []Constant{p.constant()}
	}
	return test
}

func (p *parser) constant() Constant {
	if text, found := p.quoted("'"); found {
		return newConstant(text, true)
	}
	for _, word := range []string{"true", "false"} {
		if p.take(word) {
			return newConstant(word, false)
		}
	}
	number := newConstant(numberPattern.FindString(p.text[p.at:]), false)
	p.need(number.value.Kind() == table.KindNumber, "a number, true, false or a text in single quotes")
	p.skip(len(number.text))
	return number
}

func (p *parser) limit() *Limit {
	if percent := p.match(percentPattern); percent != "" {
		return &Limit{Percent: strings.TrimRight(percent, " %")}
	}
	rows, err := strconv.Atoi(strings.ReplaceAll(p.match(countPattern), ",", ""))
	p.need(err == nil && (p.take("rows") || p.take("row")), `a limit such as "20 rows" or "0.1%"`)
	return &Limit{Rows: rows}
}
