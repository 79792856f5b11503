package fakecloud

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// Fault is what happens to one request.
type Fault string

// The faults.
const (
	None         Fault = ""
	Throttled    Fault = "429"
	Unavailable  Fault = "503"
	RateLimited  Fault = "403 rateLimitExceeded"
	Forbidden    Fault = "403 accessDenied"
	OverQuota    Fault = "403 quotaExceeded"
	LostRequest  Fault = "lost request"  // the connection closes, and nothing was done
	LostReply    Fault = "lost reply"    // the connection closes after the work was done
	JobFails     Fault = "backendError"  // a job that the request inserts ends with that reason
	JobInvalid   Fault = "invalid"       // likewise, with a reason that is not worth a retry
	JobOverQuota Fault = "quotaExceeded" // likewise, with a reason that passes after hours
)

var refusals = map[Fault]*refusal{
	Throttled:   {http.StatusTooManyRequests, "rateLimitExceeded", "Too many requests"},
	Unavailable: {http.StatusServiceUnavailable, "backendError", "Service unavailable"},
	RateLimited: {http.StatusForbidden, "rateLimitExceeded", "Exceeded rate limits"},
	OverQuota:   {http.StatusForbidden, "quotaExceeded", "Quota exceeded"},
	Forbidden:   {http.StatusForbidden, "accessDenied", "Access denied"},
}

// Hook chooses a request's fault. It may take its time: the request is then
// delivered late, even if its sender has gone.
type Hook func(r *http.Request) Fault

// IsBigQuery reports whether r is for BigQuery and not for Storage.
func IsBigQuery(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, bigQueryPath) }

// InsertsJob reports whether r starts a BigQuery job.
func InsertsJob(r *http.Request) bool { return IsBigQuery(r) && strings.HasSuffix(r.URL.Path, "/jobs") }

// Connect returns a URL that serves both services through the hook, which may
// be nil.
func (s *Site) Connect(t *testing.T, hook Hook) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // a service ignores half a request too
		}
		ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
		defer cancel()
		r = r.WithContext(ctx)
		r.Body = io.NopCloser(bytes.NewReader(body))
		fault := None
		if hook != nil {
			fault = hook(r)
		}
		s.cloud.deliver(w, r, fault)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func (c *Cloud) deliver(w http.ResponseWriter, r *http.Request, fault Fault) {
	switch fault {
	case None:
		c.handlerOf(r).ServeHTTP(w, r)
	case JobFails, JobInvalid, JobOverQuota:
		r.Header.Set(failJobHeader, string(fault))
		c.handlerOf(r).ServeHTTP(w, r)
	case LostReply:
		c.handlerOf(r).ServeHTTP(httptest.NewRecorder(), r)
		panic(http.ErrAbortHandler)
	case LostRequest:
		panic(http.ErrAbortHandler)
	default:
		refusals[fault].write(w)
	}
}
