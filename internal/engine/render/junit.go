package render

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// junitSuite is the part of JUnit's XML that both Jenkins and GitLab read.
type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string `xml:"classname,attr"`
	Name    string `xml:"name,attr"`
	Problem *junitProblem
}

// junitProblem is a failure, an error or the reason for skipping, by its XMLName.
type junitProblem struct {
	XMLName xml.Name
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// add adds a test case, which passed if the problem is "". All text passes through
// [terminal.Visible], because XML cannot hold control characters.
func (s *junitSuite) add(class, name, problem, message string, text ...section) {
	c := junitCase{Class: class, Name: terminal.Visible(name)}
	if count := map[string]*int{"failure": &s.Failures, "error": &s.Errors, "skipped": &s.Skipped}[problem]; count != nil {
		*count++
		c.Problem = &junitProblem{xml.Name{Local: problem}, terminal.Visible(message), textStyle{}.sections(text)}
	}
	s.Tests, s.Cases = s.Tests+1, append(s.Cases, c)
}

func writeJUnit(out *bytes.Buffer, r *report.Report) error {
	s := junitSuite{Name: "parity", Time: fmt.Sprintf("%.3f", r.Reference.Seconds+r.Candidate.Seconds)}
	problems := map[report.Verdict]string{report.Different: "failure", report.Unchecked: "error"}
	for _, t := range tablesOf(r) {
		one := []table{t}
		switch own := (&report.Report{Groups: []report.Group{t.Group}}); {
		case t.Verdict == report.Different:
			s.add("parity", t.Name, "failure", joined(" ", slices.Concat(first(t.changes(1), 1)...)...),
				slices.Concat([]section{changes(own, one), nextSteps(r, one)}, details(one), []section{suggestion(r)})...)
		case len(t.Tables) == 0:
			s.add("parity", t.Name, "skipped", result(r, t.Group))
		default:
			s.add("parity", t.Name, problems[t.Verdict], result(r, t.Group), unreadable(own))
		}
	}
	for _, name := range r.NotChecked {
		s.add("parity", string(name), "skipped", "not checked")
	}
	// A run can fail though no table does, as when a side crashes.
	if r.Verdict != report.Equal && s.Failures == 0 || r.Reference.Failure != nil || r.Candidate.Failure != nil {
		s.add("parity.run", "the run", problems[r.Verdict], r.Summary, diagnosis(r)...)
	}
	text, err := xml.MarshalIndent(s, "  ", "  ")
	fmt.Fprintf(out, "%s<testsuites name=\"parity\">\n%s\n</testsuites>\n", xml.Header, text)
	return err
}
