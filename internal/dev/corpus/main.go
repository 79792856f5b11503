// Command corpus scores "parity fuzz" or "parity smoke" on pairs of small jobs
// that agree on their sample data. It needs python3, sqlite3, awk and go.
//
//	go run ./internal/dev/corpus [-parity PATH] [-verb fuzz|smoke] [-budget 30s] [-set NAME-or-DIR] [-run REGEXP]
//
// A pair is a txtar file: parity.toml, the sides "old" and "new", and the sample
// in data/. A wrong pair also has witness/, an input on which the sides differ,
// which the search never sees. A miss only lowers the score; the exit code is 1
// if parity could not check a pair or wrote a case that does not hold: the reference
// must pass it, the candidate fail it, and its input obey the declared rules.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/project"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/search/model"
)

// The folders of a pair that hold an input.
const sample, witness = "data/", "witness/"

func main() {
	log.SetFlags(0)
	parity := flag.String("parity", "parity", "the parity program")
	verb := flag.String("verb", "fuzz", "the search: fuzz or smoke")
	budget := flag.Duration("budget", 30*time.Second, "how long fuzz searches each pair")
	set := flag.String("set", "tuning", "a set in testdata, or the path of a folder of pairs")
	only := regexp.MustCompile("")
	flag.TextVar(only, "run", only, "only the pairs whose file names match")
	flag.Parse()

	search := map[string][]string{"fuzz": {"fuzz", "--budget", budget.String(), "--seed", "1"}, "smoke": {"smoke"}}[*verb]
	if search == nil {
		log.Fatalf("-verb is %q; it must be fuzz or smoke", *verb)
	}
	if filepath.Base(*set) == *set {
		*set = filepath.Join("internal/dev/corpus/testdata", *set)
	}
	pairs, err := filepath.Glob(filepath.Join(*set, "*.txtar"))
	pairs = slices.DeleteFunc(pairs, func(pair string) bool { return !only.MatchString(filepath.Base(pair)) })
	if err != nil || len(pairs) == 0 {
		log.Fatalf("no pair in %s matches %q", *set, only)
	}
	if err := score(*parity, search, pairs); err != nil {
		log.Fatal(err)
	}
}

// score searches one pair at a time, so that each has every core, and prints the results.
func score(parity string, search, pairs []string) error {
	var rows []int
	var faults []error
	for _, pair := range pairs {
		name, verdict := strings.TrimSuffix(filepath.Base(pair), ".txtar"), "not found"
		got, err := try(parity, search, pair)
		if err != nil {
			verdict, faults = "ERROR", append(faults, fmt.Errorf("%s: %w", name, err))
		} else if got.found {
			verdict, rows = fmt.Sprintf("found, %d rows", got.rows), append(rows, got.rows)
		}
		fmt.Printf("%-32s %5.1f s  %s\n", name, got.took.Seconds(), verdict)
	}
	fmt.Printf("found %d of %d (%.0f%%)\n", len(rows), len(pairs), 100*float64(len(rows))/float64(len(pairs)))
	if n := len(rows); n > 0 {
		slices.Sort(rows)
		fmt.Printf("median case: %g rows\n", float64(rows[(n-1)/2]+rows[n/2])/2)
	}
	return errors.Join(faults...)
}

type outcome struct {
	found bool
	took  time.Duration // the whole command: building, searching and shrinking
	rows  int           // input rows in the case
}

// try searches a pair in a temporary folder, and checks the case that the search writes.
func try(parity string, search []string, pair string) (outcome, error) {
	dir, err := os.MkdirTemp("", "corpus-")
	if err != nil {
		return outcome{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := unpack(pair, sample, dir); err != nil {
		return outcome{}, err
	}
	start, out := time.Now(), filepath.Join(dir, "cases")
	code, output := run(parity, dir, slices.Concat(search, []string{"--out", out})...)
	got := outcome{found: code == 1, took: time.Since(start)}
	if code == 0 {
		return got, nil
	}
	cases, err := filepath.Glob(filepath.Join(out, "*.txtar"))
	if err != nil || !got.found || len(cases) != 1 {
		return got, fmt.Errorf("exit %d with %d cases:\n%s", code, len(cases), output)
	}
	if code, output := run(parity, dir, "verify", cases[0], "--candidate", "old"); code != 0 {
		return got, fmt.Errorf("the reference does not pass the case (exit %d):\n%s", code, output)
	}
	if code, output := run(parity, dir, "verify", cases[0]); code != 1 {
		return got, fmt.Errorf("the candidate does not fail the case (exit %d):\n%s", code, output)
	}
	got.rows, err = checkInput(dir, cases[0])
	return got, err
}

// run runs parity on the pair in dir. The exit code is -1 if it could not start.
func run(parity, dir string, args ...string) (code int, output string) {
	cmd := exec.Command(parity, slices.Concat(args, []string{"--config", filepath.Join(dir, "parity.toml")})...)
	text, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return -1, err.Error()
	}
	return cmd.ProcessState.ExitCode(), string(text)
}

// unpack writes a pair into dir, with one of its inputs as data/ and without the other.
func unpack(pair, input, dir string) error {
	archive, err := txtar.ParseFile(pair)
	if err != nil {
		return err
	}
	for _, file := range archive.Files {
		name, isInput := strings.CutPrefix(file.Name, input)
		if isInput {
			name = sample + name
		} else if strings.HasPrefix(name, sample) || strings.HasPrefix(name, witness) {
			continue
		}
		if err := write(filepath.Join(dir, name), file.Data); err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return nil
}

// write writes a file. A txtar holds only text, so NAME.sqlite.sql is the SQL that builds NAME.sqlite.
func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if !strings.HasSuffix(path, ".sqlite.sql") {
		return os.WriteFile(path, data, 0o666)
	}
	cmd := exec.Command("sqlite3", "-bail", strings.TrimSuffix(path, ".sql"))
	cmd.Stdin, cmd.Stderr = bytes.NewReader(data), os.Stderr
	return cmd.Run()
}

// checkInput returns how many rows the input of a case has, as it was written. It is an
// error if they break a rule of the pair in dir.
func checkInput(dir, path string) (rows int, err error) {
	p, err := project.Open(filepath.Join(dir, project.FileName))
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, p.Close(nil)) }()
	c, err := casefile.Read(path)
	if err != nil {
		return 0, err
	}
	files, errFiles := fs.Sub(c.FS(), filepath.Clean(sample))
	written, errWritten := input.Of(engine.Options{Pipeline: p.Pipeline, Input: engine.Input{Files: files}})
	given, errGiven := input.Of(engine.Options{Pipeline: p.Pipeline, Input: engine.Input{Files: os.DirFS(p.InputDir)}})
	m, err := model.Learn(given, p.Rules, false)
	if err := errors.Join(errFiles, errWritten, errGiven, err); err != nil {
		return 0, err
	}
	if err := m.Check(written); err != nil {
		return 0, fmt.Errorf("the case breaks a declared rule: %w", err)
	}
	return written.Rows(), nil
}
