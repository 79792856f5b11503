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

// temporaryReasons are BigQuery's reasons for a failure that is worth a retry.
var temporaryReasons = []string{"rateLimitExceeded", "backendError", "internalError", "jobBackendError", "jobInternalError", "jobRateLimitExceeded"}

// failure is an error of a service.
type failure struct {
	message   string
	status    int  // of the HTTP reply, if there was one
	temporary bool // the same request may succeed later
}

func (f *failure) Error() string { return f.message }

// requestFailure classifies the error of a request. One that got no reply is
// temporary, unless it was the credentials that were refused.
func requestFailure(action string, err error) *failure {
	if refusal, ok := errors.AsType[*auth.Error](err); ok && refusal.Response != nil && refusal.Response.StatusCode < 500 && !refusal.Temporary() {
		return &failure{message: fmt.Sprintf("%s: %v; %s", action, refusal, signInAdvice)}
	}
	reply, ok := errors.AsType[*googleapi.Error](err)
	if !ok {
		return &failure{message: fmt.Sprintf("%s: %v", action, err), temporary: true}
	}
	f := &failure{
		message: fmt.Sprintf("%s: %s (HTTP %d)", action, cmp.Or(reply.Message, http.StatusText(reply.Code)), reply.Code),
		status:  reply.Code,
	}
	f.temporary = reply.Code == http.StatusRequestTimeout || reply.Code == http.StatusTooManyRequests || reply.Code >= 500 ||
		slices.ContainsFunc(reply.Errors, func(item googleapi.ErrorItem) bool { return slices.Contains(temporaryReasons, item.Reason) })
	switch {
	case reply.Code == http.StatusUnauthorized:
		f.message += "; " + signInAdvice
	case slices.ContainsFunc(reply.Errors, func(item googleapi.ErrorItem) bool { return item.Reason == "quotaExceeded" }):
		// Treat this 403 as a 429, so that it does not get the advice about
		// permissions.
		f.message, f.status = f.message+"; "+quotaAdvice, http.StatusTooManyRequests
	}
	return f
}

const quotaAdvice = "run it again when the project's quota has been renewed"

// isTemporary reports whether err, or any of the errors joined in it, may go
// away on a retry.
func isTemporary(err error) bool {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		return slices.ContainsFunc(several.Unwrap(), isTemporary)
	}
	f, ok := errors.AsType[*failure](err)
	return ok && f.temporary
}

// refusedWith reports whether err is a permanent failure with that HTTP status.
func refusedWith(err error, status int) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.status == status && !f.temporary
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
