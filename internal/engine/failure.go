package engine

import (
	"errors"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

type inconclusiveError struct{ error }

func (e *inconclusiveError) Unwrap() error { return e.error }

// Inconclusive wraps an error from a side's Run that is not the side's fault,
// such as a full disk. The verdict is then "unchecked", not "different". It
// returns nil for nil.
func Inconclusive(err error) error {
	if err == nil {
		return nil
	}
	return &inconclusiveError{err}
}

// IsInconclusive reports whether err was wrapped by [Inconclusive], or says
// that the side's command could not be started.
func IsInconclusive(err error) bool {
	_, marked := errors.AsType[*inconclusiveError](err)
	crash, crashed := errors.AsType[*process.Error](err)
	return marked || crashed && crash.NotStarted
}

// DaysError is the failure of a side that kept running after its first failing
// day. It lists all the days that failed.
type DaysError struct {
	// Err is the failure of the first of Days.
	Err  error
	Days []calendar.Day
}

func (e *DaysError) Error() string { return e.Err.Error() }
func (e *DaysError) Unwrap() error { return e.Err }

// describeFailure converts a side's error for the report. It returns nil for
// nil.
func describeFailure(err error, method Method) *report.Failure {
	if err == nil {
		return nil
	}
	failure := &report.Failure{Message: err.Error(), Inconclusive: IsInconclusive(err) || method == ByLookUp}
	if crash, ok := errors.AsType[*process.Error](err); ok {
		failure.Command, failure.Stderr = crash.Command, crash.Stderr
	}
	if days, ok := errors.AsType[*DaysError](err); ok {
		failure.Days = days.Days
	}
	return failure
}
