// Package fingerprint identifies the inputs of a window by their content.
package fingerprint

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// unreadable stands for the hash of a file that is there and cannot be read.
// Whether that matters is for whoever needs the file to say.
const unreadable = "unreadable"

// Files holds the SHA-256 of each input that exists, by name.
type Files map[string]string

// Take hashes every file that the window can depend on.
func Take(files fs.FS, window boatrace.Window) Files {
	hashes := Files{}
	for _, name := range Inputs(boatrace.Current, window, boatrace.StageTraining) {
		if hash := File(files, name); hash != "" {
			hashes[name] = hash
		}
	}
	return hashes
}

// Sum returns one SHA-256 for all the files: that of what sha256sum prints
// for them in order of name.
func (f Files) Sum() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(sum, "%s  %s\n", f[name], name)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// File returns a file's SHA-256, or "" if it is absent.
func File(files fs.FS, name string) string {
	file, err := files.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return ""
	} else if err != nil {
		return unreadable
	}
	defer file.Close() //nolint:errcheck // only read
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return unreadable
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Inputs names the files that a stage of the window can depend on.
func Inputs(formulas boatrace.Formulas, window boatrace.Window, stage boatrace.Stage) []string {
	var names []string
	families := boatrace.Families()
	switch stage {
	case boatrace.StageSessions:
		families = []boatrace.Family{boatrace.RaceCards}
	case boatrace.StageHistory:
		families = []boatrace.Family{boatrace.RaceCards, boatrace.Titles, boatrace.MotorStats}
	case boatrace.StageFeatures:
		families = slices.DeleteFunc(families, func(f boatrace.Family) bool { return f == boatrace.Results })
		fallthrough
	default:
		names = []string{boatrace.WinRatePath, boatrace.WeatherPath, boatrace.ScoresPath}
		if formulas.Has(boatrace.Motor4) {
			names = append(names, boatrace.ScoresV4Path, boatrace.CourseRatesPath)
		}
	}
	for _, family := range families {
		for day := range family.Reach(window).Days() {
			names = append(names, family.Path(day))
		}
	}
	return names
}
