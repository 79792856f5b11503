package paritytest

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/project"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/verify"
)

// Cases does what "parity verify" does: it builds the candidate of a parity.toml,
// runs it on the input of each case, and compares its tables with the case's. A
// case is a .txtar file, as "parity shrink" and "parity fuzz" write.
//
// The path is a case, or a folder with at least one in or below it. Each case is a
// subtest, named by its path in that folder without the extension.
//
// The go command keeps a test's result until a file in the module changes. If the
// candidate has code outside the module, run the test with -count=1.
//
// The candidate runs under a second process of the test binary, which ends
// everything that it started. Some init functions run again there, but no test.
func Cases(t *testing.T, config, path string) {
	t.Helper()
	paths, err := verify.Find([]string{path})
	if err != nil {
		t.Fatal(err)
	}
	p, err := project.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := p.Close(nil); err != nil {
			t.Error(err)
		}
	}()
	p.Jobs = runtime.GOMAXPROCS(0)
	dependOnModule()
	candidate, err := p.Side(t.Context(), report.Candidate, "", "")
	if err != nil {
		t.Fatal(render.WithCommandOutput(err))
	}
	for _, file := range paths {
		t.Run(caseName(path, file), func(t *testing.T) {
			var out strings.Builder
			doc, err := verify.Verifier{Pipeline: p.Pipeline, Candidate: candidate, Out: &out}.Run(t.Context(), []string{file})
			if err != nil {
				t.Fatal(err)
			}
			if doc.Verdict != report.Equal {
				t.Errorf("the case does not pass:\n%s", &out)
			}
		})
	}
}

func caseName(folder, file string) string {
	name, err := filepath.Rel(folder, file)
	if err != nil || name == "." {
		name = filepath.Base(file)
	}
	return strings.TrimSuffix(filepath.ToSlash(name), casefile.Extension)
}

// dependOnModule lists every folder of the test's module. The go command notes what
// a test opens, but not what its child processes do. Without this it would repeat
// an earlier "ok" after the candidate's code has changed.
func dependOnModule() {
	root, _ := os.Getwd()
	for !exists(filepath.Join(root, "go.mod")) {
		if root == filepath.Dir(root) {
			return // the go command keeps no results outside a module
		}
		root = filepath.Dir(root)
	}
	_ = filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return nil // what the test cannot read, the candidate cannot read either
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
