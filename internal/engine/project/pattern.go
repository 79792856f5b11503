package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
)

// pattern is a relative path that may hold {yyyy}, {mm}, {dd} and a glob's
// wildcards.
type pattern struct {
	text   string
	regexp *regexp.Regexp
	// variables are its placeholders and wildcards. Each is a group of the regexp.
	variables []string
	// wild is set if the pattern has a wildcard, monthly if it has {yyyy} and
	// {mm}, and daily if it also has {dd}.
	wild, monthly, daily bool
}

var patternToken = regexp.MustCompile(`\{\w*\}|\*\*/|\*\*|\*|\?|\[[^\]/]+\]|(?s:.)`)

var tokenExpressions = map[string]string{
	"{yyyy}": `(?P<yyyy>\d{4})`, "{mm}": `(?P<mm>\d\d)`, "{dd}": `(?P<dd>\d\d)`,
	"**/": `(.*/|)`, "**": `(.*)`, "*": `([^/]*)`, "?": `([^/])`,
}

func parsePattern(text string) (*pattern, error) {
	p := &pattern{text: path.Clean(strings.NewReplacer("{day}", "{yyyy}-{mm}-{dd}", "{month}", "{yyyy}-{mm}").Replace(text))}
	if !fs.ValidPath(p.text) || p.text == "." {
		return nil, errors.New("write a relative path with forward slashes, which stays inside its folder")
	}
	var expression strings.Builder
	for _, token := range patternToken.FindAllString(p.text, -1) {
		known, isKnown := tokenExpressions[token]
		switch {
		case isKnown:
			expression.WriteString(known)
			p.variables = append(p.variables, token)
			p.wild = p.wild || token[0] != '{'
		case len(token) > 1 && token[0] == '{':
			return nil, fmt.Errorf("unknown placeholder %s: use {yyyy}, {mm} and {dd}", token)
		case len(token) > 1 && token[0] == '[':
			expression.WriteString("(" + strings.Replace(token, "[!", "[^", 1) + ")")
			p.variables = append(p.variables, token)
			p.wild = true
		default:
			expression.WriteString(regexp.QuoteMeta(token))
		}
	}
	p.monthly = strings.Contains(p.text, "{yyyy}") && strings.Contains(p.text, "{mm}")
	p.daily = strings.Contains(p.text, "{dd}")
	if p.daily && !p.monthly {
		return nil, errors.New("{dd} needs {yyyy} and {mm} too")
	}
	var err error
	p.regexp, err = regexp.Compile(`^(?s:` + expression.String() + `)$`)
	return p, err
}

// varies reports whether the pattern can match more than one name.
func (p *pattern) varies() bool { return len(p.variables) > 0 }

// rename returns the name that the other pattern gives to the same file: out/a.csv
// for new/a.parquet. If this pattern lacks one of its variables, the name stays.
func (p *pattern) rename(name string, other *pattern) string {
	values := map[string][]string{}
	for i, value := range p.regexp.FindStringSubmatch(name)[1:] {
		values[p.variables[i]] = append(values[p.variables[i]], value)
	}
	complete := true
	renamed := patternToken.ReplaceAllStringFunc(other.text, func(token string) string {
		left := values[token]
		switch {
		case !slices.Contains(other.variables, token):
			return token
		case len(left) == 0:
			complete = false
			return token
		case token[0] != '{': // a date can be used again
			values[token] = left[1:]
		}
		return left[0]
	})
	if !complete || !other.varies() {
		return name
	}
	return renamed
}

// match reports whether name matches the pattern. It also returns the date in
// the name, which for a monthly pattern is the first of the month.
func (p *pattern) match(name string) (calendar.Day, bool) {
	found := p.regexp.FindStringSubmatch(name)
	if found == nil || !p.monthly {
		return 0, found != nil
	}
	parts := map[string]string{}
	for i, part := range p.regexp.SubexpNames()[1:] {
		if earlier, repeated := parts[part]; repeated && part != "" && earlier != found[i+1] {
			return 0, false
		}
		parts[part] = found[i+1]
	}
	if !p.daily {
		parts["dd"] = "01"
	}
	day, err := calendar.ParseDay(parts["yyyy"] + "-" + parts["mm"] + "-" + parts["dd"])
	return day, err == nil
}

// moved returns a name that matches the pattern with another day in it.
func (p *pattern) moved(name string, day calendar.Day) string {
	layouts := map[string]string{"yyyy": "2006", "mm": "01", "dd": "02"}
	moved, found := []byte(name), p.regexp.FindStringSubmatchIndex(name)
	for i, part := range p.regexp.SubexpNames() {
		if part != "" {
			copy(moved[found[2*i]:found[2*i+1]], day.Time().Format(layouts[part]))
		}
	}
	return string(moved)
}

// folder returns the pattern's fixed folder: the part before any placeholder or
// wildcard.
func (p *pattern) folder() string {
	if i := strings.IndexAny(p.text, "{*?["); i >= 0 {
		return path.Dir(p.text[:i] + "x")
	}
	return path.Dir(p.text)
}
