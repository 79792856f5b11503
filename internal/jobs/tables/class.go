package tables

import (
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/boatrace"
)

// technique is how a race was won (決まり手).
type technique uint8

// The techniques, in the order of their columns.
const (
	nige technique = iota
	sashi
	makuri
	makuriSashi
	nuki
	megumare
	numTechniques

	// noTechnique is any other text in a result.
	noTechnique = numTechniques
	// otherTechnique groups into one class the techniques that are rare on a
	// course.
	otherTechnique = numTechniques + 1
)

// How each technique is written in a result, and in a table.
var (
	techniqueSpellings = [numTechniques]string{"逃　げ", "差　し", "まくり", "まくり差し", "抜　き", "恵まれ"}
	techniqueNames     = [numTechniques]string{"逃げ", "差し", "まくり", "まくり差し", "抜き", "恵まれ"}
)

// class is what the models predict: a technique and the winner's course. It is
// an index into classes.
type class uint8

const numClasses = 32

type classParts struct {
	technique technique
	course    boatrace.Course
}

// classes is in the order of the files' rows.
var classes = [numClasses]classParts{
	{otherTechnique, 1}, {otherTechnique, 2}, {otherTechnique, 3}, {otherTechnique, 4}, {otherTechnique, 5}, {otherTechnique, 6},
	{makuri, 2}, {makuri, 3}, {makuri, 4}, {makuri, 5}, {makuri, 6},
	{makuriSashi, 3}, {makuriSashi, 4}, {makuriSashi, 5}, {makuriSashi, 6},
	{sashi, 2}, {sashi, 3}, {sashi, 4}, {sashi, 5}, {sashi, 6},
	{nuki, 1}, {nuki, 2}, {nuki, 3}, {nuki, 4}, {nuki, 5}, {nuki, 6},
	{megumare, 2}, {megumare, 3}, {megumare, 4}, {megumare, 5},
	{nige, 1}, {nige, 2},
}

// classOf returns the class of a race won by that technique from that course.
func classOf(t technique, course boatrace.Course) class {
	if i := slices.Index(classes[:], classParts{t, course}); i >= 0 {
		return class(i)
	}
	return classOf(otherTechnique, course)
}

// classNamed is the inverse of [class.String].
func classNamed(name string) (class, bool) {
	for c := range class(numClasses) {
		if c.String() == name {
			return c, true
		}
	}
	return 0, false
}

func (c class) course() boatrace.Course { return classes[c].course }

// isUpset reports whether the class is anything other than the usual result, a
// nige win from course 1.
func (c class) isUpset() bool { return classes[c] != classParts{nige, 1} }

// String returns a name such as "まくり_3".
func (c class) String() string {
	name := "その他"
	if t := classes[c].technique; t != otherTechnique {
		name = techniqueNames[t]
	}
	return name + "_" + strconv.Itoa(int(c.course()))
}
