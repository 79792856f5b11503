package engine

import (
	"errors"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/subprocess"
)

type inconclusiveError struct{ error }

func (e *inconclusiveError) Unwrap() error { return e.error }

// Inconclusive marks an error of a side's Run as saying nothing about the
// side's answers, such as a full disk. The verdict is then "unchecked", not
// "different". It returns nil for nil.
func Inconclusive(err error) error {
	if err == nil {
		return nil
	}
	return &inconclusiveError{err}
}

// IsInconclusive reports whether err says nothing about the side's answers:
// it was marked so, or the side's command could not be started.
func IsInconclusive(err error) bool {
	_, marked := errors.AsType[*inconclusiveError](err)
	crash, crashed := errors.AsType[*subprocess.Error](err)
	return marked || crashed && crash.NotStarted
}

// DaysError is the failure of a side that ran on after its first failing day.
type DaysError struct {
	// Err is the failure of the first of Days.
	Err  error
	Days []calendar.Day
}

func (e *DaysError) Error() string { return e.Err.Error() }
func (e *DaysError) Unwrap() error { return e.Err }

// describeFailure turns a side's error into the report's form, and nil into nil.
func describeFailure(err error, method Method) *report.Failure {
	if err == nil {
		return nil
	}
	failure := &report.Failure{Message: err.Error(), Inconclusive: IsInconclusive(err) || method == ByLookUp}
	if crash, ok := errors.AsType[*subprocess.Error](err); ok {
		failure.Command, failure.Stderr = crash.Command, crash.Stderr
	}
	if days, ok := errors.AsType[*DaysError](err); ok {
		failure.Days = days.Days
	}
	return failure
}
