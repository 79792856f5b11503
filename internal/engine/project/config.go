package project

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/boatparity/boatparity/internal/base/secret"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/search/model"
)

const configVersion = 1

// config is a parity.toml as it is written. docs/pipelines.md describes each key.
type config struct {
	Version   int                    `toml:"version"`
	Input     string                 `toml:"input"`
	Dated     []string               `toml:"dated"`
	Reference string                 `toml:"reference"`
	Candidate string                 `toml:"candidate"`
	Sides     map[string]sideConfig  `toml:"sides"`
	Tables    map[string]tableConfig `toml:"tables"`

	Inputs     map[string]model.Rules `toml:"inputs"`
	Dictionary []string               `toml:"dictionary"`

	CopyInput      bool     `toml:"copy_input"`
	SeparateBuilds bool     `toml:"separate_builds"`
	Shared         []string `toml:"shared"`

	path string
	text []byte
	// lines holds the line of each key, such as "sides.old.run".
	lines map[string]int
}

type sideConfig struct {
	Build   string   `toml:"build"`
	Run     string   `toml:"run"`
	Also    []string `toml:"also"`
	InPlace bool     `toml:"in_place"`
	Clear   bool     `toml:"clear"`
	Timeout duration `toml:"timeout"`

	Database string            `toml:"database"`
	Paths    map[string]string `toml:"paths"`
}

type tableConfig struct {
	Path string `toml:"path"`
	Day  string `toml:"day"`
	Join bool   `toml:"join"`
	compare.Options
}

// duration is a length of time such as "90s", or a number of seconds.
type duration struct{ time.Duration }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *duration) UnmarshalText(text []byte) (err error) {
	spelled := string(text)
	if _, err := strconv.ParseFloat(spelled, 64); err == nil {
		spelled += "s"
	}
	d.Duration, err = time.ParseDuration(spelled)
	if err != nil || d.Duration <= 0 {
		return fmt.Errorf(`%q is not a length of time: write it as "90s" or "10m"`, text)
	}
	return nil
}

func readConfig(path string) (*config, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c := &config{path: path, CopyInput: true}
	c.text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	// Decode the version first, because a newer format may change any other key.
	var head struct {
		Version int `toml:"version"`
	}
	if err := toml.Unmarshal(c.text, &head); err != nil {
		return nil, c.decodeError(err)
	}
	c.findLines()
	switch {
	case head.Version > configVersion:
		return nil, c.errorAt("version", "it is %d, and this parity reads up to %d: use a newer parity", head.Version, configVersion)
	case head.Version < 1:
		return nil, c.errorAt("version", "write version = %d at the top of the file", configVersion)
	}
	if err := toml.NewDecoder(bytes.NewReader(c.text)).DisallowUnknownFields().Decode(c); err != nil {
		return nil, c.decodeError(err)
	}
	return c, nil
}

func (c *config) decodeError(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("%s:%d: unknown key %q", c.path, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := located.Position()
		return fmt.Errorf("%s:%d: %s", c.path, line, strings.TrimPrefix(located.Error(), "toml: "))
	}
	return fmt.Errorf("%s: %w", c.path, err)
}

// findLines fills c.lines, because the TOML decoder does not report where keys
// are.
func (c *config) findLines() {
	c.lines = map[string]int{}
	var parser unstable.Parser
	parser.Reset(c.text)
	var section []string
	for parser.NextExpression() {
		expression, key := parser.Expression(), section
		if expression.Kind != unstable.KeyValue {
			key = nil
		}
		for parts := expression.Key(); parts.Next(); {
			key = append(slices.Clip(key), string(parts.Node().Data))
			name := strings.Join(key, ".")
			c.lines[name] = cmp.Or(c.lines[name], parser.Shape(parts.Node().Raw).Start.Line)
		}
		if expression.Kind != unstable.KeyValue {
			section = key
		}
	}
}

// errorAt returns an error about a key, with its line or that of its section.
func (c *config) errorAt(key, format string, args ...any) error {
	place := c.path
	for known := key; known != ""; known = known[:max(0, strings.LastIndex(known, "."))] {
		if line := c.lines[known]; line > 0 {
			place = c.path + ":" + strconv.Itoa(line)
			break
		}
	}
	return fmt.Errorf("%s: %s: %s", place, key, secret.Hide(fmt.Errorf(format, args...).Error(), nil))
}

// passwords returns those that a side may print: the file's, and PostgreSQL's variable.
func (c *config) passwords() []string {
	passwords := []string{os.Getenv("PGPASSWORD")}
	var texts []string
	for _, side := range c.Sides {
		texts = slices.Concat(texts, []string{side.Database, side.Build, side.Run}, side.Also, slices.Collect(maps.Values(side.Paths)))
	}
	for _, t := range c.Tables {
		texts = append(texts, t.Path)
	}
	for _, text := range texts {
		if formats.IsURL(text) {
			passwords = append(passwords, secret.In(formats.Parse(text).URL)...)
		} else {
			passwords = append(passwords, secret.Marked(text)...)
		}
	}
	return passwords
}

// inFileOrder returns the names of a section's entries as the file orders them.
func inFileOrder[V any](c *config, section string, entries map[string]V) []string {
	return slices.SortedFunc(maps.Keys(entries), func(a, b string) int {
		return cmp.Or(cmp.Compare(c.lines[section+"."+a], c.lines[section+"."+b]), cmp.Compare(a, b))
	})
}
