package render

import (
	"strings"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/report"
)

type roleSide struct {
	role report.Role
	report.Side
}

func sides(r *report.Report) []roleSide {
	return []roleSide{{report.Reference, r.Reference}, {report.Candidate, r.Candidate}}
}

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
	return append(sections, why)
}

func failureSection(side roleSide) section {
	failure := side.Failure
	s := section{Title: "The " + string(side.role) + " failed"}
	s.linef("%s: %s", side.Name, failure.Message)
	if len(failure.Days) > 1 {
		s.linef("It failed on %s: %s.", report.CountOf(len(failure.Days), "day"), listed(failure.Days, 0, "day"))
	}
	if failure.Command != "" {
		s.linef("To repeat it: %s", failure.Command)
	}
	if failure.Stderr != "" {
		s.Blocks = append(s.Blocks, block{Output: strings.Join(terminal.VisibleLines(failure.Stderr), "\n")})
	}
	return s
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
	s.linef("The data changed since the %s was recorded: %s.", side.role, listed(recording.Files, recording.OmittedFiles, "file"))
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
