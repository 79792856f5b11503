package tables

import (
	"math"

	"github.com/boatparity/boatparity/boatrace"
)

// lineup holds each boat's course. No two boats share one.
type lineup perBoat[boatrace.Course]

// ownCourses is the lineup in which every boat starts from its own number.
var ownCourses = lineup{1, 2, 3, 4, 5, 6}

// lineupFrom builds a lineup from each boat's 艇b_コース, which is NaN if missing.
// A number from 1 to 6 is truncated, and any other gives the boat its own
// course. If two boats then share a course, it returns ownCourses and false.
func lineupFrom(numbers perBoat[float64]) (lineup, bool) {
	courses := ownCourses
	var taken [boatrace.NumBoats + 1]bool
	for b, x := range numbers {
		if 1 <= x && x <= boatrace.NumBoats {
			courses[b] = boatrace.Course(x)
		}
		if taken[courses[b]] {
			return ownCourses, false
		}
		taken[courses[b]] = true
	}
	return courses, true
}

// sujiLineupFrom is the variant of lineupFrom for [Suji]. It truncates before
// the range check, so 6.5 is course 6.
func sujiLineupFrom(numbers perBoat[float64]) (lineup, bool) {
	for b, x := range numbers {
		numbers[b] = math.Trunc(x)
	}
	return lineupFrom(numbers)
}

func (l lineup) courseOf(boat boatrace.Boat) boatrace.Course { return l[boat-1] }

// orderOf returns the courses of the podium's boats.
func (l lineup) orderOf(p podium) order {
	return order{l.courseOf(p[0]), pair{l.courseOf(p[1]), l.courseOf(p[2])}}
}

// boats returns the boat on each course.
func (l lineup) boats() (boats perBoat[boatrace.Boat]) {
	for b, course := range l {
		boats[course-1] = boatrace.Boat(b + 1)
	}
	return boats
}

// moved counts the boats that are not on their own course.
func (l lineup) moved() (count int) {
	for b, course := range l {
		if course != ownCourses[b] {
			count++
		}
	}
	return count
}
