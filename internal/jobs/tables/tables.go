// Package tables builds the six tables that the monthly job derives from the
// whole history of results. docs/boats/tables.md specifies them and defines the terms
// used here: technique, podium, course, class and pair.
//
// [Build] reads the daily files once, a day at a time on all cores, and hands
// each day in date order to one builder for each chosen table. Nothing here
// writes a file.
//
// Five tables match the Python program's byte for byte. Their arithmetic wraps
// each product that is added to something in float64(), which forbids the
// compiler to fuse the two operations and so round differently.
package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// Name names a table. Some tables are written as two files.
type Name string

// The tables.
const (
	CourseRate  Name = "course_rate"
	Suji        Name = "suji_table"
	Kimarite    Name = "kimarite"
	Pairs       Name = "kimarite_pairs"
	Calibration Name = "kimarite_calibration"
	LogLoss     Name = "kimarite_logloss"
)

// The files in a checkout, besides [boatrace.CourseRatesPath].
const (
	sujiPath          = "data/estimate/suji/tables/suji_table.csv"
	techniquesPath    = "data/estimate/suji/tables/kimarite_table.csv"
	dailyModelPath    = "data/estimate/kimarite/tables/cell_coef_daily.csv"
	realtimeModelPath = "data/estimate/kimarite/tables/cell_coef_realtime.csv"
	pairsPath         = "data/estimate/kimarite/tables/pair_table.csv"
	calibrationPath   = "data/estimate/kimarite/tables/calibration.csv"
	logLossPath       = "data/estimate/kimarite/tables/logloss.csv"
)

// table describes one of the six tables.
type table struct {
	name       Name
	paths      []string
	options    []option
	reads      func() columnSet
	newBuilder func(Options) builder
}

// catalogue lists the tables in the order of building: LogLoss uses Pairs.
var catalogue = []table{
	{CourseRate, []string{boatrace.CourseRatesPath}, []option{optionK}, courseRateColumns, newCourseRates},
	{Suji, []string{sujiPath, techniquesPath}, []option{optionK, optionByStadium, optionFrom, optionTo}, podiumColumns, newSuji},
	{Kimarite, []string{dailyModelPath, realtimeModelPath}, []option{optionFrom, optionTo, optionReport}, modelColumns, newModels},
	{Pairs, []string{pairsPath}, []option{optionK, optionFrom, optionTo}, podiumColumns, newClassPairs},
	{Calibration, []string{calibrationPath}, []option{optionFrom}, calibrationColumns, newCalibration},
	{LogLoss, []string{logLossPath}, []option{optionFrom, optionTo}, logLossColumns, newLogLoss},
}

// Set is a choice of tables. Order and repeats do not matter.
type Set []Name

// All returns the six tables.
func All() Set {
	names := make(Set, len(catalogue))
	for i, t := range catalogue {
		names[i] = t.name
	}
	return names
}

// ParseName returns the table with that name.
func ParseName(text string) (Name, error) {
	if !slices.Contains(All(), Name(text)) {
		return "", fmt.Errorf("%q is not a table: use %s", text, All())
	}
	return Name(text), nil
}

// String lists the names, with commas between them.
func (s Set) String() string {
	var names []string
	for _, t := range s.tables() {
		names = append(names, string(t.name))
	}
	return strings.Join(names, ", ")
}

// Paths returns the names of the tables' files in a checkout.
func (s Set) Paths() (paths []string) {
	for _, t := range s.tables() {
		paths = append(paths, t.paths...)
	}
	return paths
}

// InputDirs returns the folders of the daily files that the tables read.
func (s Set) InputDirs() (dirs []string) {
	for family := range s.columns() {
		dirs = append(dirs, family.Dir())
	}
	slices.Sort(dirs)
	return dirs
}

func (s Set) tables() []table {
	return slices.DeleteFunc(slices.Clone(catalogue), func(t table) bool { return !slices.Contains(s, t.name) })
}
