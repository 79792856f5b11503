package casefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing/fstest"
	"unicode"

	"golang.org/x/tools/txtar"

	"github.com/boatparity/boatparity/internal/base/calendar"
)

// Parse reads a case. Errors begin with name and, where there is one, a line.
func Parse(name string, text []byte) (*Case, error) {
	p := parser{Case: Case{Files: fstest.MapFS{}}, seen: map[string]bool{}, unbuilt: map[string][]txtar.File{}}
	if err := p.archive(text); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, p.line, err)
	}
	if err := p.rebuildAll(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	switch {
	case !p.seen[windowField] && !p.seen[tablesField]:
		return nil, fmt.Errorf("%s: not a case: it has no line %q before its first file", name, windowField+" A..B")
	case len(p.Answers) == 0 && !p.Rowless:
		return nil, fmt.Errorf("%s: the case checks nothing: it has no file under %s", name, wantFolder)
	}
	return &p.Case, nil
}

type parser struct {
	Case
	line int
	seen map[string]bool // fields and file names
	// listsTables is false in version 1, where "tables:" may begin a comment.
	listsTables bool
	// isOld marks versions 1 and 2, in which the same goes for "rows:".
	isOld bool
	// unbuilt holds the entries of each input that is stored as text.
	unbuilt map[string][]txtar.File
}

func (p *parser) archive(text []byte) error {
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		p.line = 1
		return errors.New("the case is in UTF-16: save it as UTF-8")
	}
	archive := txtar.Parse(bytes.TrimPrefix(text, []byte("\ufeff")))
	p.listsTables = !bytes.Contains(archive.Comment, []byte(formatField+" 1")) &&
		(bytes.Contains(archive.Comment, []byte(formatField)) || !bytes.Contains(archive.Comment, []byte(windowField)))
	p.isOld = !p.listsTables || bytes.Contains(archive.Comment, []byte(formatField+" 2"))
	for line := range strings.Lines(string(archive.Comment)) {
		p.line++
		if err := p.commentLine(line); err != nil {
			return err
		}
	}
	p.Comment = strings.TrimSpace(p.Comment)
	for _, file := range archive.Files {
		p.line++
		if err := p.file(file.Name, file.Data); err != nil {
			return fmt.Errorf("file %q: %w", file.Name, err)
		}
		p.line += bytes.Count(file.Data, []byte("\n"))
	}
	return nil
}

func (p *parser) commentLine(line string) error {
	if strings.HasSuffix(line, "\r\n") && (strings.HasPrefix(line, windowField) || strings.HasPrefix(line, formatField)) {
		return errors.New("the line ends were changed to CRLF, and answers are compared byte for byte: " +
			"restore the file, and put \"*.txtar -text\" in .gitattributes")
	}
	if value, ok := strings.CutPrefix(line, windowField); ok {
		window, err := calendar.ParseWindow(strings.TrimSpace(value))
		p.Window = &window
		return errors.Join(err, p.once(windowField))
	}
	if value, ok := strings.CutPrefix(line, tablesField); ok && p.listsTables {
		p.Tables = strings.Fields(value)
		return p.once(tablesField)
	}
	if strings.TrimRight(line, " \n") == rowlessLine && !p.isOld {
		p.Rowless = true
		return nil
	}
	if value, ok := strings.CutPrefix(line, formatField); ok {
		p.Own = true
		return errors.Join(checkVersion(strings.TrimSpace(value)), p.once(formatField))
	}
	p.Comment += line
	return nil
}

func checkVersion(text string) error {
	version, err := strconv.Atoi(text)
	switch {
	case err != nil || version < 1:
		return fmt.Errorf("%q is not a format version", text)
	case version > formatVersion:
		return fmt.Errorf("the case has format %d, and this parity reads up to %d: use a newer parity", version, formatVersion)
	}
	return nil
}

func (p *parser) once(name string) error {
	if p.seen[name] {
		return fmt.Errorf("%q comes twice", name)
	}
	p.seen[name] = true
	return nil
}

func (p *parser) file(name string, data []byte) (err error) {
	name, quoted := strings.CutSuffix(name, quotedSuffix)
	if quoted {
		data, err = unquote(data)
		if err != nil {
			return err
		}
	}
	name, asText := strings.CutSuffix(name, asTextSuffix)
	valid := isPortable(name)
	if literal, err := strconv.Unquote(name); err == nil {
		name, valid = literal, fs.ValidPath(literal) && filepath.IsLocal(literal)
	}
	answer, isAnswer := strings.CutPrefix(name, wantFolder)
	switch {
	case !valid:
		return errors.New("the name must be a relative path with forward slashes that stays inside the case")
	case asText && (isAnswer || !HasTextForm(fileOf(name))):
		return errors.New("only an input that is compressed, Parquet or SQLite is stored as text")
	case asText && strings.HasPrefix(name, InputFolder):
		p.unbuilt[fileOf(name)] = append(p.unbuilt[fileOf(name)], txtar.File{Name: name, Data: data})
	case strings.HasPrefix(name, InputFolder):
		p.Files[name] = &fstest.MapFile{Data: data}
	case isAnswer:
		p.Answers = append(p.Answers, Answer{Name: answer, Table: data})
	default:
		return fmt.Errorf("a case holds only files under %s and %s", InputFolder, wantFolder)
	}
	return p.once(name)
}

// isPortable reports whether the name stays inside a folder on every system.
func isPortable(name string) bool {
	return fs.ValidPath(name) && !strings.ContainsAny(name, `\:`) && !strings.ContainsFunc(name, unicode.IsControl)
}
