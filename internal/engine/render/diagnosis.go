package render

import (
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// namesShown is how many files or days a sentence lists.
const namesShown = 10

// diagnosis returns the sections on each side's failure and on the likely cause.
func diagnosis(r *report.Report) []section {
	var sections []section
	why := section{Title: "Diagnosis"}
	both := sides(r)
	for i, side := range both {
		if side.Failure != nil {
			sections = append(sections, failureSection(side))
		}
		if side.Rerun != nil {
			why.addRerun(side, r.First.Table)
		}
		if side.Recording != nil {
			why.addRecording(side, both[1-i], r.First != nil)
		}
	}
	if why.Lines != nil {
		sections = append(sections, why)
	}
	return sections
}

func failureSection(side roleSide) section {
	failure := side.Failure
	s := section{Title: "The " + string(side.role) + " failed", Output: failure.Stderr}
	s.linef("%s: %s", side.Name, failure.Message)
	if len(failure.Days) > 1 {
		var days []string
		for _, day := range failure.Days {
			days = append(days, day.String())
		}
		s.linef("It failed on %s: %s.", count(len(days), "day"), firstNames(days, 0, "day"))
	}
	if failure.Command != "" {
		s.linef("To repeat it: %s", failure.Command)
	}
	return s
}

// firstNames lists the first few names, and ends with "and N more" for the
// rest. omitted counts further names that are not in the slice.
func firstNames(names []string, omitted int, noun string) string {
	shown := names[:min(len(names), namesShown)]
	list := strings.Join(shown, ", ")
	if rest := len(names) - len(shown) + omitted; rest > 0 {
		list += " and " + count(rest, "more "+noun)
	}
	return list
}

func (s *section) addRerun(side roleSide, table string) {
	rerun := side.Rerun
	if rerun.DependsOnWindow {
		s.linef("The %s's answer depends on the window: asked for %s alone, it gives another answer.", side.role, rerun.WindowDay)
	}
	switch {
	case rerun.OnlyInOrder:
		s.linef("The %s disagrees with itself: its row order is unstable. Run again, it gives the rows of %s in another order.", side.role, table)
	case rerun.DisagreesWithItself:
		s.linef("The %s disagrees with itself: run again, it gives another answer for %s.", side.role, table)
	}
	if rerun.Error != "" {
		s.linef("The %s failed when %s was run again: %s", side.role, table, rerun.Error)
	}
	if *rerun == (report.Rerun{}) {
		s.linef("The %s gives the same answer when %s is run again.", side.role, table)
	}
}

// addRecording says what changed since a side was recorded. It blames the code
// only if changed data, an altered recording and nondeterminism are ruled out.
func (s *section) addRecording(side, other roleSide, differs bool) {
	recording := side.Recording
	switch {
	case recording.LineEnds:
		s.linef("The recording was altered: the line ends of %s were rewritten to CRLF, as a Git checkout can do. "+
			"Restore the recording, and mark its files -text in .gitattributes.", recording.Altered)
	case recording.Altered != "":
		s.linef("The recording was altered: %s no longer has the bytes that were recorded.", recording.Altered)
	}
	steady := other.Rerun == nil || *other.Rerun == report.Rerun{}
	codeChanged := recording.SameInputs != "" && recording.Altered == "" && steady
	if !recording.DataChanged {
		if codeChanged {
			s.linef("The code changed: this table's inputs are the same as when the %s was recorded.", side.role)
		} else {
			s.linef("The inputs are the same as when the %s was recorded.", side.role)
		}
		return
	}
	s.linef("The data changed since the %s was recorded: %s.", side.role, firstNames(recording.Files, recording.OmittedFiles, "file"))
	switch {
	case !differs:
	case codeChanged:
		s.linef("The code changed too: %s differs, and its inputs are the same.", recording.SameInputs)
	case recording.OtherBuild:
		s.linef("The %s is not the build that was recorded, so the cause may be in the code too.", other.role)
	default:
		s.linef("The %s is the build that was recorded, as far as the files named in its command show.", other.role)
	}
}
