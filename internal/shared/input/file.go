// Package input checks the rows and cells of one input file, and collects the
// problems that it finds. Both implementations use it, so that they give the
// same warnings and errors.
package input

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
)

// maxListed bounds the problems of one kind that are kept for one file.
const maxListed = 1000

// File is an input that is being read. Reading goes on past a bad row, so
// that every problem is found; Close then returns the first error.
type File struct {
	Name string
	// Form is nil for a file that is absent or was refused as a whole.
	Form *csvform.Form
	// Body is the text below the header, for the caller to split.
	Body []byte
	// Absent says that the file does not exist.
	Absent bool
	// Rows counts the rows of data that were kept.
	Rows int

	report   func(boatrace.Problem)
	problems []boatrace.Problem
	kinds    map[boatrace.ProblemKind]kindCount
}

type kindCount struct{ listed, last int }

// FindForm finds the form of a file's text, as [csvform.Find] does.
type FindForm func(name string, text []byte) (*csvform.Form, error)

// BySchema returns the FindForm that looks for the schema's header.
func BySchema(schema csvform.Schema) FindForm {
	return func(name string, text []byte) (*csvform.Form, error) { return csvform.Find(name, text, schema) }
}

// Open reads a file into buffer, which must not change while Body is in use.
func Open(repo boatrace.Repository, name string, buffer *bytes.Buffer, find FindForm) *File {
	file := &File{Name: name, report: repo.Report}
	err := file.load(repo.Files, buffer, find)
	problem, isProblem := errors.AsType[*boatrace.Problem](err)
	switch {
	case isProblem:
		file.Add(problem)
	case errors.Is(err, fs.ErrNotExist):
		file.Absent = true
	case err != nil:
		file.Addf(boatrace.Unreadable, Place{}, "cannot be read: %v", err)
	}
	return file
}

func (f *File) load(files fs.FS, buffer *bytes.Buffer, find FindForm) error {
	text, err := csvform.Load(files, f.Name, buffer)
	if err != nil {
		return err
	}
	form, err := find(f.Name, text)
	if err != nil {
		return err
	}
	body, err := form.Body(f.Name, text)
	if err != nil {
		return err
	}
	f.Form, f.Body = form, body
	return nil
}

// Keep checks the shape of a row and reports whether it holds data.
func (f *File) Keep(line int, cells []string) bool {
	if f.Rows > csvform.MaxRows {
		return false
	}
	isData, problem := f.Form.CheckRow(f.Name, line, cells)
	if problem != nil {
		f.Add(problem)
	}
	if isData {
		f.Rows++
	}
	if f.Rows > csvform.MaxRows {
		f.Add(csvform.TooManyRows(f.Name, line))
		return false
	}
	return isData
}

// KeepPlain is the fast path of Keep, for a row that has a key and the given
// number of cells. If it returns false, call Keep.
func (f *File) KeepPlain(cells int) bool {
	plain := f.Rows < csvform.MaxRows && f.Form.IsPlain(cells)
	if plain {
		f.Rows++
	}
	return plain
}

// Add records a problem.
func (f *File) Add(problem *boatrace.Problem) {
	if f.kinds == nil {
		f.kinds = map[boatrace.ProblemKind]kindCount{}
	}
	count := f.kinds[problem.Kind]
	if count.listed == maxListed {
		f.problems[count.last].More++
		return
	}
	f.kinds[problem.Kind] = kindCount{listed: count.listed + 1, last: len(f.problems)}
	f.problems = append(f.problems, *problem)
}

// Place is where a cell is in its file.
type Place struct {
	Line   int
	Column string
}

// Addf records a problem with a formatted message.
func (f *File) Addf(kind boatrace.ProblemKind, at Place, format string, args ...any) {
	f.Add(&boatrace.Problem{Kind: kind, File: f.Name, Line: at.Line, Column: at.Column, Message: fmt.Sprintf(format, args...)})
}

// Close reports the problems, and returns the first that is an error.
func (f *File) Close() error {
	var refusal error
	for i, problem := range f.problems {
		if f.report != nil {
			f.report(problem)
		}
		if refusal == nil && problem.Kind.IsError() {
			refusal = &f.problems[i]
		}
	}
	return refusal
}

// CloseDaily is Close for a daily file. It first adds a warning if the file has
// rows but lacks some of the schema's columns.
func (f *File) CloseDaily() error {
	if f.Rows > 0 && len(f.Form.Absent()) > 0 {
		at := Place{f.Form.HeaderLine, f.Form.Absent()[0]}
		if others := len(f.Form.Absent()) - 1; others > 0 {
			f.Addf(boatrace.AbsentColumn, at, "the column is absent, as are %d more that are read", others)
		} else {
			f.Addf(boatrace.AbsentColumn, at, "the column is absent")
		}
	}
	return f.Close()
}
