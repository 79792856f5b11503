// Package coverage answers whether a checkout is complete: which files a job
// needs, which of them are there, and which values the absent ones affect.
package coverage

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// Job describes a computation well enough to tell which files it needs.
type Job struct {
	Window     boatrace.Window
	Components []boatrace.Component
	// Training says that the features are paired with the results.
	Training bool
	// Morning says that the races are still ahead, so no previews are expected.
	Morning bool
}

// Training returns the job that builds the window's training rows, as the
// weights and the parity check do.
func Training(window boatrace.Window, components []boatrace.Component) Job {
	return Job{Window: window, Components: components, Training: true}
}

// Need is the days of a family that a job reads.
type Need struct {
	Family boatrace.Family
	Days   boatrace.Window
}

// use says what a family is read for, and what happens without it.
type use struct {
	components []boatrace.Component
	preview    bool
	harm       string
}

func useOf(family boatrace.Family) use {
	of := func(components ...boatrace.Component) []boatrace.Component { return components }
	motors := of(boatrace.MotorRating, boatrace.Motor4)
	switch family {
	case boatrace.RaceCards:
		return use{components: motors, harm: "the look-back is cut short, so motor histories lose those sessions"}
	case boatrace.Titles:
		return use{components: motors, harm: "SG and G1 sessions are scored as ordinary ones"}
	case boatrace.MotorStats:
		return use{components: motors, harm: "replaced motors keep their old history"}
	case boatrace.RecentNational, boatrace.RecentLocal:
		return use{components: of(boatrace.Racer), harm: "racers lose those recent sessions"}
	case boatrace.WeatherPreviews:
		return use{components: of(boatrace.Weather), preview: true, harm: "it is missing for every race"}
	case boatrace.ExhibitionTimes, boatrace.OriginalExhibition:
		return use{components: of(boatrace.Exhibit), preview: true, harm: "it is scored without those series, or is missing"}
	case boatrace.StartCourses:
		return use{
			components: of(boatrace.Waku, boatrace.CourseRate, boatrace.Weather, boatrace.Tenkai),
			preview:    true, harm: "every boat is taken to start from its own course",
		}
	default:
		return use{}
	}
}

// fedBy returns the job's components that are computed from the family.
func (j Job) fedBy(family boatrace.Family) []boatrace.Component {
	return slices.DeleteFunc(useOf(family).components, func(c boatrace.Component) bool {
		return !slices.Contains(j.Components, c)
	})
}

// Needs returns the families that the job reads, and their days.
func (j Job) Needs() []Need {
	var needs []Need
	for _, family := range boatrace.Families() {
		switch {
		case j.Morning && useOf(family).preview:
		case len(j.fedBy(family)) > 0:
			needs = append(needs, Need{family, family.Reach(j.Window)})
		case family == boatrace.RaceCards, family == boatrace.Results && j.Training:
			needs = append(needs, Need{family, j.Window})
		}
	}
	return needs
}
