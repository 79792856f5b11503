package casefile

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/txtar"

	"github.com/boatparity/boatparity/internal/engine/formats/typedtext"
)

const quotedSuffix = " (quoted)"

// Format returns the text of the case, with its files in order of name.
func (c *Case) Format() []byte {
	var comment bytes.Buffer
	for line := range strings.Lines(c.Comment) {
		// Indent a comment line that would otherwise be parsed as a field or a file
		// marker. A comment may quote any command or cell.
		if slices.ContainsFunc([]string{windowField, formatField, tablesField, rowlessLine, "-- "}, func(start string) bool { return strings.HasPrefix(line, start) }) {
			comment.WriteByte(' ')
		}
		fmt.Fprintln(&comment, strings.TrimSuffix(line, "\n"))
	}
	var archive txtar.Archive
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		for _, text := range c.texts[name] {
			archive.Files = append(archive.Files, entry(text.Name, asTextSuffix, text.Data))
		}
		if c.texts[name] == nil {
			archive.Files = append(archive.Files, entry(name, "", c.Files[name].Data))
		}
	}
	for _, answer := range c.Answers {
		archive.Files = append(archive.Files, entry(wantFolder+answer.Name, "", answer.Table))
	}
	if c.Window != nil {
		fmt.Fprintln(&comment, windowField, c.Window)
	}
	if c.Tables != nil {
		fmt.Fprintln(&comment, tablesField, strings.Join(c.Tables, " "))
	}
	if c.Rowless {
		fmt.Fprintln(&comment, rowlessLine)
	}
	if c.Own {
		fmt.Fprintln(&comment, formatField, c.version(archive.Files))
	}
	archive.Comment = comment.Bytes()
	return txtar.Format(&archive)
}

// version returns the first version of the format that can hold the case.
func (c *Case) version(entries []txtar.File) int {
	isNew := func(a Answer) bool {
		return strings.HasSuffix(a.Name, typedtext.Extension) || strings.HasSuffix(a.Name, ".tsv") && !strings.Contains(a.Name, "/")
	}
	switch {
	case c.Rowless || len(c.texts) > 0 || slices.ContainsFunc(c.Answers, isNew):
		return 3
	case c.Tables != nil || c.Window == nil || slices.ContainsFunc(entries, func(f txtar.File) bool { return f.Name[0] == '"' }):
		return 2
	}
	return 1
}

func entry(name, suffix string, data []byte) txtar.File {
	if !isPortable(name) || name != strings.TrimSpace(name) || strings.HasSuffix(name, quotedSuffix) || strings.HasSuffix(name, asTextSuffix) {
		name = strconv.QuoteToGraphic(name)
	}
	name += suffix
	// Store the data as it is if txtar would read it back unchanged, which
	// parsing it as a comment tests. Otherwise quote each line.
	if utf8.Valid(data) && bytes.Equal(txtar.Parse(data).Comment, data) {
		return txtar.File{Name: name, Data: data}
	}
	var quoted []byte
	for line := range strings.Lines(string(data)) {
		quoted = append(strconv.AppendQuoteToGraphic(quoted, line), '\n')
	}
	return txtar.File{Name: name + quotedSuffix, Data: quoted}
}

func unquote(quoted []byte) ([]byte, error) {
	var data []byte
	for line := range strings.Lines(string(quoted)) {
		text, err := strconv.Unquote(strings.TrimSpace(line))
		if err != nil {
			return nil, fmt.Errorf("the line %.40q is not a Go string literal", line)
		}
		data = append(data, text...)
	}
	return data, nil
}
