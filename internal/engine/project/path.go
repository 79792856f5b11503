package project

import (
	"errors"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// tableSpec says where a side writes one of the pipeline's tables.
type tableSpec struct {
	tableConfig
	// printed means on standard output.
	printed bool
	// path matches the files that hold the table, if it is in files.
	path *pattern
	// inDatabase means in a database or a workbook. part is then the table, sheet
	// or query after the #, or "" for all that is there.
	inDatabase bool
	part       string
	// url is the address of a server, unless the table is in the run's own schema.
	url string

	// usual is the table's own path, if the side has another.
	usual *pattern
	// againstOne and againstAll say that some side has just one table here, or a
	// whole database.
	againstOne, againstAll bool
	// mixedFormats says that the sides' formats differ, and someUnordered that
	// some side's rows may have no order.
	mixedFormats, someUnordered bool
}

// parsePath reads a table's path.
func parsePath(text string, config tableConfig) (t *tableSpec, err error) {
	t = &tableSpec{tableConfig: config}
	switch {
	case text == "":
		return nil, errors.New("say where the sides write it")
	case text == "-":
		t.printed = true
	case formats.IsURL(text):
		at := formats.Parse(text)
		t.inDatabase, t.url, t.part = true, at.URL, at.Part
		_, err = formats.OfURL(t.url)
	case text[0] == '#' && !formats.IsTable(text):
		t.inDatabase, t.part = true, text[1:]
	default:
		// A # is a part of the file's name, unless what is before it names a database.
		for end := range len(text) + 1 {
			if (end == len(text) || text[end] == '#') && (formats.Location{File: blob.File(text[:end])}).MayHoldSeveral(config.As) {
				t.inDatabase, t.part, text = true, strings.TrimPrefix(text[end:], "#"), text[:end]
				break
			}
		}
		t.path, err = parsePattern(text)
	}
	return t, err
}

func (t *tableSpec) onServer() bool      { return t.inDatabase && t.path == nil }
func (t *tableSpec) hasDailyFiles() bool { return t.path != nil && t.path.daily }
func (t *tableSpec) hasManyFiles() bool  { return t.path != nil && t.path.wild && !t.Join }
func (t *tableSpec) isWhole() bool       { return t.inDatabase && t.part == "" }

// addPaths gives each side the place of a table. It reports whether any side
// writes the table as a file for each day.
func (p *Project) addPaths(name string) (dailyFiles bool, _ error) {
	config := p.config.Tables[name]
	usual, usualErr := parsePath(config.Path, config)
	var specs []*tableSpec
	written := map[*driver.Format]bool{} // nil stands for a folder of parts, or a table in a database
	for _, side := range inFileOrder(p.config, "sides", p.config.Sides) {
		c, key, text := p.commands[side], "tables."+name+".path", config.Path
		if own, has := c.Paths[name]; has {
			key, text = "sides."+side+".paths."+name, own
		}
		t, err := parsePath(text, config)
		if err == nil {
			err = c.addTable(report.TableName(name), t)
		}
		if err != nil {
			return false, p.config.errorAt(key, "%w", err)
		}
		if usualErr == nil && text != config.Path {
			t.usual = usual.path
		}
		specs, written[formats.OfFile(text)] = append(specs, t), true
	}
	againstAll := slices.ContainsFunc(specs, (*tableSpec).isWhole)
	againstOne := slices.ContainsFunc(specs, func(t *tableSpec) bool { return !t.isWhole() && !t.hasManyFiles() })
	for _, t := range specs {
		t.againstOne, t.againstAll = againstOne, againstAll
		t.mixedFormats = len(written) > 1
		t.someUnordered = t.mixedFormats && written[nil] || slices.ContainsFunc(specs, func(t *tableSpec) bool { return t.inDatabase })
	}
	return slices.ContainsFunc(specs, (*tableSpec).hasDailyFiles), nil
}

func (c *commands) addTable(name report.TableName, t *tableSpec) error {
	if part, own := strings.CutPrefix(t.part, string(ownSchema)+"."); own && (t.url == "" || t.url == c.Database) {
		t.url, t.part = "", part
	}
	others := slices.Collect(maps.Values(c.specs))
	switch {
	case t.printed && slices.ContainsFunc(others, func(other *tableSpec) bool { return other.printed }):
		return errors.New("only one table can be on standard output")
	case t.onServer() && t.url == "" && c.Database == "":
		return errors.New("it is a table in the schema of a run, so the side " + c.name + " needs a database")
	case t.url != "" && c.shared != "" && t.url != c.shared:
		return errors.New("the tables of the side " + c.name + " must all have the same address before the #")
	case t.url != "":
		c.shared = t.url
	}
	c.specs[name] = t
	return nil
}

// pairingName returns the name that pairs an output with the other side's.
func (t *tableSpec) pairingName(output tableOutput) string {
	name := ""
	switch {
	case t.path == nil || !t.path.varies() || t.Join:
	case t.againstAll && t.hasManyFiles() && !t.isWhole(): // orders.csv pairs with the table orders
		format, compression := blob.Extensions(output.name)
		name = path.Base(output.name[:len(output.name)-len(format+compression)])
	case t.usual != nil:
		name = t.path.rename(output.name, t.usual)
	default:
		name = output.name
	}
	return path.Join(name, output.tableName())
}

// tableName returns the name of a table in a whole database, as that of a file,
// since a recording stores it as one.
func (o tableOutput) tableName() string {
	if strings.ContainsAny(o.table, `/\%`) || strings.HasPrefix(o.table, ".") {
		return strings.ReplaceAll(url.PathEscape(o.table), ".", "%2E")
	}
	return o.table
}
