package typedtext

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/boatparity/boatparity/internal/engine/table"
)

const firstLine = "table 1"

// lack is the phrase for some kinds that a format lacks.
type lack struct {
	phrase string
	kinds  table.Kinds
}

// lacks has the larger sets first, so that a head is short.
var lacks = func() []lack {
	list := []lack{
		{"only text", table.AllButText}, {"only text and null", table.Spellable},
		{"no temporal", table.TemporalKinds}, {"no nested", table.NestedKinds},
	}
	for _, kind := range (^table.Kinds(0)).List() {
		list = append(list, lack{"no " + kind.String(), 1 << kind})
	}
	return list
}()

const unordered, padded, sparse, document, derived = "unordered", "padded", "sparse", "document", "derived"

func appendHead(out []byte, schema *table.Schema) []byte {
	head := []string{firstLine}
	if len(schema.Key) > 0 {
		var names []string
		for _, name := range schema.Key {
			names = append(names, spellName(name))
		}
		head = append(head, "key: "+strings.Join(names, ", "))
	}
	if schema.Title != "" {
		head = append(head, "title: "+strconv.Quote(schema.Title))
	}
	if schema.Definition != "" {
		for line := range strings.SplitSeq(schema.Definition, "\n") {
			if isPlain(line) {
				head = append(head, "> "+line)
			} else {
				head = append(head, ">"+strconv.Quote(line))
			}
		}
	}
	above := ""
	for _, column := range schema.Columns {
		if traits := columnTraits(&column); traits != above {
			head, above = append(head, "columns: "+traits), traits
		}
		typeName := column.Type
		if !isPlain(typeName) || strings.IndexAny(typeName, "\" \t") == 0 {
			typeName = strconv.Quote(typeName)
		}
		head = append(head, spellName(column.Name)+" "+typeName)
	}
	var traits []string
	if schema.Unordered {
		traits = append(traits, unordered)
	}
	if schema.Sparse {
		traits = append(traits, sparse)
	}
	if schema.Document {
		traits = append(traits, document)
	}
	if schema.Derived {
		traits = append(traits, derived)
	}
	for _, line := range append(head, "rows: "+strings.Join(traits, ", ")) {
		out = append(append(out, strings.TrimRight(line, " ")...), '\n')
	}
	return out
}

func columnTraits(column *table.Column) string {
	var traits []string
	if column.Unordered {
		traits = append(traits, unordered)
	}
	if column.Padded {
		traits = append(traits, padded)
	}
	left := column.Lacks
	for _, lack := range lacks {
		if left&lack.kinds == lack.kinds {
			traits, left = append(traits, lack.phrase), left&^lack.kinds
		}
	}
	return strings.Join(traits, ", ")
}

// isPlain reports whether a text can end a line without quotes, and survive an
// editor or a change of line ends.
func isPlain(text string) bool {
	return utf8.ValidString(text) && text == strings.TrimRight(text, " \t") &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '\t' && !strconv.IsPrint(r) })
}

var bareName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]*`)

func spellName(name string) string {
	if name != "" && bareName.FindString(name) == name {
		return name
	}
	return strconv.Quote(name)
}

func cutName(text string) (name, rest string, err error) {
	if bare := bareName.FindString(text); bare != "" {
		return bare, text[len(bare):], nil
	}
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", "", fmt.Errorf("%.30q is no name: put it in double quotes", text)
	}
	name, err = strconv.Unquote(quoted)
	return name, text[len(quoted):], err
}

// readHead reads up to the first row.
func readHead(in *lines, schema *table.Schema) error {
	first, err := in.next()
	version, isTable := strings.CutPrefix(string(first), "table ")
	switch {
	case err != nil || !isTable:
		return fmt.Errorf("a typed table must begin with the line %q", firstLine)
	case string(first) != firstLine:
		return fmt.Errorf("this release cannot read version %.20s of typed tables: use a later one", version)
	}
	h := head{schema: schema}
	for !h.complete {
		line, err := in.next()
		if err == nil {
			err = h.read(string(line))
		}
		if err != nil {
			return err
		}
	}
	schema.Definition = strings.Join(h.definition, "\n")
	return nil
}

// head is the state of reading a head.
type head struct {
	schema     *table.Schema
	definition []string
	// like has the traits of the next column.
	like     table.Column
	complete bool
}

func (h *head) read(line string) (err error) {
	label, rest, labelled := strings.Cut(line, ":")
	switch {
	case strings.HasPrefix(line, `>"`):
		line, err = strconv.Unquote(line[1:])
		h.definition = append(h.definition, line)
		return err
	case line[0] == '>':
		h.definition = append(h.definition, strings.TrimPrefix(line[1:], " "))
		return nil
	case labelled && label == "title":
		h.schema.Title, err = strconv.Unquote(strings.TrimSpace(rest))
		return err
	case labelled && label == "key":
		return h.readKey(rest)
	case labelled && (label == "columns" || label == "rows"):
		h.like, h.complete = table.Column{}, label == "rows"
		return h.readTraits(rest)
	}
	column := h.like
	column.Name, rest, err = cutName(line)
	if err != nil || rest != "" && rest[0] != ' ' && rest[0] != '\t' {
		return fmt.Errorf(`%.30q is not a column's name and type, and the rows must follow a line "rows:"`, line)
	}
	column.Type = strings.TrimLeft(rest, " \t")
	if strings.HasPrefix(column.Type, `"`) {
		column.Type, err = strconv.Unquote(column.Type)
	}
	h.schema.Columns = append(h.schema.Columns, column)
	if len(h.schema.Columns) > table.MaxColumns {
		return fmt.Errorf("it has more than the limit of %d columns", table.MaxColumns)
	}
	return err
}

func (h *head) readKey(names string) error {
	for more := true; more; {
		name, rest, err := cutName(strings.TrimSpace(names))
		if err != nil {
			return err
		}
		h.schema.Key = append(h.schema.Key, name)
		names, more = strings.CutPrefix(strings.TrimSpace(rest), ",")
	}
	if names != "" {
		return errors.New("the key's columns need commas between them")
	}
	return nil
}

// readTraits reads what follows "columns:" or, once the head is complete, "rows:".
func (h *head) readTraits(traits string) error {
	for trait := range strings.SplitSeq(traits, ",") {
		trait = strings.TrimSpace(trait)
		lacking := slices.IndexFunc(lacks, func(l lack) bool { return l.phrase == trait })
		switch {
		case trait == "":
		case h.complete && trait == unordered:
			h.schema.Unordered = true
		case h.complete && trait == sparse:
			h.schema.Sparse = true
		case h.complete && trait == document:
			h.schema.Document = true
		case h.complete && trait == derived:
			h.schema.Derived = true
		case trait == unordered:
			h.like.Unordered = true
		case !h.complete && trait == padded:
			h.like.Padded = true
		case !h.complete && lacking >= 0:
			h.like.Lacks |= lacks[lacking].kinds
		default:
			return fmt.Errorf("%.30q means nothing here", trait)
		}
	}
	return nil
}

var beginning = regexp.MustCompile(`^\x{feff}?(\s*#.*\n)*\s*table \d+\s*\n`)

// Begins reports whether a text begins as a typed table of any version does.
func Begins(text []byte) bool { return beginning.Match(text) }
