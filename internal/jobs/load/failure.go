package load

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"cloud.google.com/go/auth"
	"google.golang.org/api/googleapi"
)

const signInAdvice = "sign in with `gcloud auth application-default login`, or run as a service account"

// span is how long the cause of a failure is likely to last.
type span int

const (
	untilFixed span = iota
	seconds         // worth a retry in this run
	hours           // worth a later run, so the event must come again
)

// reasons holds BigQuery's reasons for a failure that passes by itself.
var reasons = map[string]span{
	"rateLimitExceeded": seconds, "backendError": seconds, "internalError": seconds,
	"jobRateLimitExceeded": seconds, "jobBackendError": seconds, "jobInternalError": seconds,
	"quotaExceeded": hours,
}

// failure is an error of a service.
type failure struct {
	message string
	status  int // of the HTTP reply, if there was one
	lasts   span
}

func (f *failure) Error() string { return f.message }

// requestFailure classifies the error of a request, if any. One that got no reply is
// temporary, unless it was the credentials that were refused.
func requestFailure(action string, err error) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*auth.Error](err); ok && refusal.Response != nil && refusal.Response.StatusCode < 500 && !refusal.Temporary() {
		return &failure{message: fmt.Sprintf("%s: %v; %s", action, refusal, signInAdvice)}
	}
	reply, ok := errors.AsType[*googleapi.Error](err)
	if !ok {
		return &failure{message: fmt.Sprintf("%s: %v", action, err), lasts: seconds}
	}
	f := &failure{
		message: fmt.Sprintf("%s: %s (HTTP %d)", action, cmp.Or(reply.Message, http.StatusText(reply.Code)), reply.Code),
		status:  reply.Code,
	}
	if reply.Code == http.StatusRequestTimeout || reply.Code == http.StatusTooManyRequests || reply.Code >= 500 {
		f.lasts = seconds
	}
	for _, item := range reply.Errors {
		f.lasts = max(f.lasts, reasons[item.Reason])
	}
	switch {
	case reply.Code == http.StatusUnauthorized:
		f.message += "; " + signInAdvice
	case f.lasts == hours:
		f.message += "; " + quotaAdvice
	}
	return f
}

const quotaAdvice = "run it again when the project's quota has been renewed"

// passesWithin reports whether err, or any of the errors joined in it, is likely
// to go away by itself within the span.
func passesWithin(err error, limit span) bool {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		return slices.ContainsFunc(several.Unwrap(), func(err error) bool { return passesWithin(err, limit) })
	}
	f, ok := errors.AsType[*failure](err)
	return ok && f.lasts != untilFixed && f.lasts <= limit
}

// refusedWith reports whether err is a permanent failure with that HTTP status.
func refusedWith(err error, status int) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.status == status && f.lasts == untilFixed
}

// advice says what to do about a refusal, by its HTTP status.
type advice map[int]string

// explain adds the advice that fits err, if any.
func (a advice) explain(err error) error {
	for status, text := range a {
		if refusedWith(err, status) {
			return fmt.Errorf("%w; %s", err, text)
		}
	}
	return err
}
