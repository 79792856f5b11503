package casefile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/typedtext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// asTextSuffix follows the name of an input file that the case holds in a form that
// a person can read and edit. A compressed text is decompressed. Any other file is
// typed text, with an entry NAME#TABLE for each table if it holds several.
const asTextSuffix = " (as text)"

// HasTextForm reports whether a file of that name is not text, but can be stored as text.
func HasTextForm(name string) bool {
	_, compression := blob.Extensions(name)
	return compression != "" || isTyped(name)
}

func isTyped(name string) bool {
	format := formats.OfFile(name)
	return format != nil && format.Recognizes != nil && format.Write != nil
}

// StoreAsText makes the case hold one of its Files as text, if it can. The file is
// replaced by the one that is rebuilt from that text.
func (c *Case) StoreAsText(ctx context.Context, name string) {
	if !HasTextForm(name) {
		return
	}
	entries, err := textsOf(ctx, name, c.Files[name].Data)
	if err == nil && entries != nil {
		_ = c.rebuild(ctx, name, entries) // after an error, the case holds the file's bytes
	}
}

func textsOf(ctx context.Context, name string, data []byte) (entries []txtar.File, err error) {
	source := blob.Bytes(name, data)
	if !isTyped(name) {
		file, err := source.Open(ctx)
		if err != nil {
			return nil, err
		}
		text, err := io.ReadAll(file.Reader())
		return []txtar.File{{Name: name, Data: text}}, errors.Join(err, file.Close())
	}
	err = formats.EachTable(ctx, source, func(part string, t table.Table) error {
		var text bytes.Buffer
		if t.Schema().Derived { // a view's rows follow from the tables'
			empty, err := typedtext.Format.Write(ctx, []table.Data{{Schema: t.Schema()}})
			entries = append(entries, txtar.File{Name: name + "#" + part, Data: empty})
			return err
		}
		err := typedtext.Encode(ctx, &text, t)
		entries = append(entries, txtar.File{Name: strings.TrimSuffix(name+"#"+part, "#"), Data: text.Bytes()})
		return err
	})
	return entries, err
}

// rebuild sets one of Files from its entries.
func (c *Case) rebuild(ctx context.Context, name string, entries []txtar.File) error {
	data, err := fromTexts(ctx, name, entries)
	if err != nil {
		return fmt.Errorf("%s cannot be rebuilt from its text: %w", name, err)
	}
	if c.texts == nil {
		c.texts = map[string][]txtar.File{}
	}
	c.Files[name], c.texts[name] = &fstest.MapFile{Data: data}, entries
	return nil
}

func fromTexts(ctx context.Context, name string, entries []txtar.File) ([]byte, error) {
	if !isTyped(name) {
		return formats.Compress(name, entries[0].Data)
	}
	tables := make([]table.Data, len(entries))
	for i, e := range entries {
		data, err := table.Load(ctx, formats.Bytes(e.Name+typedtext.Extension, e.Data), table.Hints{})
		if err != nil {
			return nil, err
		}
		tables[i], tables[i].Name = data, strings.TrimPrefix(e.Name[len(name):], "#")
	}
	return formats.Write(ctx, name, tables)
}

// fileOf returns the name of the file that an entry is all or part of.
func fileOf(entry string) string {
	for i, c := range entry {
		if c == '#' && isTyped(entry[:i]) {
			return entry[:i]
		}
	}
	return entry
}

// rebuildAll adds the files that the parsed case holds as text.
func (p *parser) rebuildAll() error {
	for _, name := range slices.Sorted(maps.Keys(p.unbuilt)) {
		if p.Files[name] != nil {
			return fmt.Errorf("%s comes both as it is and as text", name)
		}
		if err := p.rebuild(context.Background(), name, p.unbuilt[name]); err != nil {
			return err
		}
	}
	return nil
}
