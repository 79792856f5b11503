package report

import (
	"path"
)

// Series gathers several checks, such as verify's cases, into one report.
type Series struct {
	Report
}

// AddCheck adds a check that failed, with its name before each of its tables. The
// sides, and so the diagnosis, are those of the first.
func (s *Series) AddCheck(name string, check *Report) {
	if s.Reference.Name == "" {
		s.Reference, s.Candidate = check.Reference, check.Candidate
		for _, side := range []*Side{&s.Reference, &s.Candidate} { // one small input says nothing of speed
			side.Seconds, side.CPUSeconds, side.PeakBytes = 0, 0, 0
		}
	}
	s.Compared.Days, s.Compared.Files = s.Compared.Days+check.Compared.Days, s.Compared.Files+check.Compared.Files
	for _, group := range check.Groups {
		group.Name = path.Join(name, group.Name)
		s.Groups = append(s.Groups, group)
	}
	for _, cause := range check.Causes {
		cause.Table = path.Join(name, cause.Table)
		s.Causes = append(s.Causes, cause)
	}
	if check.Candidate.Failure != nil {
		s.Notes = append(s.Notes, name+": "+check.Summary)
	}
}

// AddResult adds a check of which only the verdict is known, and why if it is Unchecked.
func (s *Series) AddResult(name string, verdict Verdict, why string) {
	group := Group{Name: name}
	group.Add(Table{Name: name, Verdict: verdict, Error: why})
	s.Groups = append(s.Groups, group)
}

// Finish returns the report.
func (s *Series) Finish(verdict Verdict, summary string, terms Terms) *Report {
	s.Version, s.Verdict, s.Summary, s.Terms = Version, verdict, summary, terms
	SortCauses(s.Causes)
	s.Total()
	return &s.Report
}
