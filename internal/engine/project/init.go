package project

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/boatparity/boatparity/internal/base/calendar"
)

//go:embed starter.toml
var starter string

// aboutDays matches the parts of the starter that are only for a job with dated files.
var aboutDays = regexp.MustCompile(`(?s)<<(.*?)>>`)

// maxGuesses is the most patterns that a starter file lists.
const maxGuesses = 20

// Init writes a commented starter file at path, unless something is there. It
// returns the patterns that it guessed for the dated files. input is relative
// to the file's folder, and is guessed too if it is "".
func Init(path, input string) (chosenInput string, dated []string, err error) {
	dir := filepath.Dir(path)
	if input == "" {
		input = guessInput(dir)
	}
	folder := input
	if !filepath.IsAbs(input) {
		folder = filepath.Join(dir, input)
	}
	dated, _ = guessDated(folder)
	guesses, err := toml.Marshal(struct {
		Input string   `toml:"input"`
		Dated []string `toml:"dated,omitempty"`
	}{filepath.ToSlash(input), dated})
	if err != nil {
		return "", nil, err
	}
	inputLine, datedLine, _ := strings.Cut(strings.TrimSpace(string(guesses)), "\n")
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return "", nil, fmt.Errorf("%s already exists, and is not replaced", path)
	} else if err != nil {
		return "", nil, err
	}
	text := aboutDays.ReplaceAllString(starter, "$1")
	if len(dated) == 0 {
		text = aboutDays.ReplaceAllString(starter, "")
	}
	_, err = file.WriteString(strings.NewReplacer("INPUT", inputLine, "DATED", datedLine).Replace(text))
	if err := errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // half a file would block the next try
		return "", nil, err
	}
	return input, dated, nil
}

// guessInput returns the likeliest input folder in dir: "data" or "input" if
// one exists, and otherwise the folder with the most dated files.
func guessInput(dir string) string {
	for _, name := range []string{"data", "input"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.IsDir() {
			return name
		}
	}
	best, most := "data", 0
	entries, _ := os.ReadDir(dir) // if dir is missing, Init reports it later
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if _, files := guessDated(filepath.Join(dir, entry.Name())); files > most {
			best, most = entry.Name(), files
		}
	}
	return best
}

var (
	// dateInName allows for 20260301, 2026/03/01 and year=2026/month=03/day=01.
	dateInName = regexp.MustCompile(`^(.*\D|)((?:19|20)\d\d)(\D{0,8})(\d\d)(\D{0,8})(\d\d)(\D.*|)$`)
	digitRun   = regexp.MustCompile(`\d+`)
)

// guessDated returns patterns for the files under folder whose names hold a
// date, and the number of those files.
func guessDated(folder string) (patterns []string, files int) {
	names, _ := new(Project).listInput(os.DirFS(folder), nil) // a partial list is enough for a guess
	exact, loose := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		m := dateInName.FindStringSubmatch(name)
		if m == nil {
			continue
		}
		year, month, day := m[2], m[4], m[6]
		if _, err := calendar.ParseDay(year + "-" + month + "-" + day); err != nil {
			continue
		}
		// The parent folders may repeat the year and the month.
		before := strings.NewReplacer(year+month, "{yyyy}{mm}", year+"-"+month, "{yyyy}-{mm}", year+"/"+month, "{yyyy}/{mm}", year, "{yyyy}").Replace(m[1])
		guess := before + "{yyyy}" + m[3] + "{mm}" + m[5] + "{dd}" + m[7]
		exact[guess], loose[digitRun.ReplaceAllString(guess, "*")] = true, true
		files++
	}
	if len(exact) > maxGuesses { // other numbers vary too, as in part-0001
		exact = loose
	}
	patterns = slices.Sorted(maps.Keys(exact))
	return patterns[:min(len(patterns), maxGuesses)], files
}
