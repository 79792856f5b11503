package load

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/fakecloud"
	"github.com/boatparity/boatparity/internal/dev/testkit"
)

func TestOnlyTheManifestsEventStartsALoad(t *testing.T) {
	w := newWorld(t, fakecloud.Start(t))
	handler := NewHandler(w.loader(func(r *http.Request) fakecloud.Fault {
		t.Errorf("unexpected %s %s", r.Method, r.URL)
		return fakecloud.Forbidden
	}))
	body := func(text string) func(*http.Request) {
		return func(r *http.Request) { r.Body = io.NopCloser(strings.NewReader(text)) }
	}
	object := func(bucket, name string) func(*http.Request) {
		return body(`{"bucket": "` + bucket + `", "name": "` + name + `"}`)
	}
	for name, test := range map[string]struct {
		change func(*http.Request)
		status int
	}{
		"our own ledger":  {object(w.Name, prefix+"/"+ledgerName(w.clean.To.Dataset)), http.StatusNoContent},
		"another prefix":  {object(w.Name, "old/"+manifestObject), http.StatusNoContent},
		"another bucket":  {object("other", manifestObject), http.StatusNoContent},
		"another type":    {func(r *http.Request) { r.Header.Set("Ce-Type", "google.cloud.storage.object.v1.deleted") }, http.StatusNoContent},
		"data not JSON":   {body("<html>"), http.StatusNoContent},
		"no data":         {body(""), http.StatusNoContent},
		"not an event":    {func(r *http.Request) { r.Header = http.Header{} }, http.StatusBadRequest},
		"a broken event":  {func(r *http.Request) { r.Header = http.Header{"Content-Type": {"application/cloudevents+json"}} }, http.StatusBadRequest},
		"not a POST":      {func(r *http.Request) { r.Method = http.MethodGet }, http.StatusMethodNotAllowed},
		"a byte too long": {body(strings.Repeat(" ", maxEventSize+1)), http.StatusRequestEntityTooLarge},
	} {
		request, answer := w.Event(t, "/", manifestObject), httptest.NewRecorder()
		test.change(request)
		handler.ServeHTTP(answer, request)
		assert.Equal(t, test.status, answer.Code, name)
	}
}

func TestOnlyATemporaryFailureAsksForTheEventAgain(t *testing.T) {
	cloud, snapshot := fakecloud.Start(t), history(t, version{6})[0]
	for fault, want := range map[fakecloud.Fault]int{
		fakecloud.Unavailable:  http.StatusServiceUnavailable,
		fakecloud.RateLimited:  http.StatusServiceUnavailable,
		fakecloud.LostReply:    http.StatusServiceUnavailable,
		fakecloud.JobFails:     http.StatusServiceUnavailable,
		fakecloud.OverQuota:    http.StatusServiceUnavailable,
		fakecloud.JobOverQuota: http.StatusServiceUnavailable,
		fakecloud.Forbidden:    http.StatusNoContent,
		fakecloud.JobInvalid:   http.StatusNoContent,
	} {
		t.Run(string(fault), func(t *testing.T) {
			w := newWorld(t, cloud)
			w.push(snapshot)
			assert.Equal(t, want, w.deliver(t.Context(), NewHandler(w.loader(always(fault, fakecloud.InsertsJob)))))
			assert.Equal(t, want == http.StatusNoContent, strings.Contains(w.log.String(), "error: "), w.log)

			assert.Equal(t, http.StatusNoContent, w.deliver(t.Context(), NewHandler(w.clean)))
			w.requireSettled(snapshot)
		})
	}
}

func TestStoppingLetsALoadFinish(t *testing.T) {
	w, snapshot := newWorld(t, fakecloud.Start(t)), history(t, version{6})[0]
	w.push(snapshot)
	assert.Equal(t, http.StatusNoContent, w.stopWhilePolling(func() {}))
	w.requireSettled(snapshot)
}

func TestStoppingLeavesAStalledLoadToTheNextDelivery(t *testing.T) {
	testkit.NeedSlow(t)
	w, snapshot := newWorld(t, fakecloud.Start(t)), history(t, version{6})[0]
	w.push(snapshot)
	assert.Equal(t, http.StatusServiceUnavailable, w.stopWhilePolling(func() { <-t.Context().Done() }))
	assert.Equal(t, http.StatusNoContent, w.deliver(t.Context(), NewHandler(w.clean)))
	w.requireSettled(snapshot)
	assert.Len(t, w.Jobs(), 2)
}

// stopWhilePolling sends an event to a server, stops the server when it asks
// about a job, and returns the status of its answer.
func (w *world) stopWhilePolling(delay func()) int {
	t := w.t
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	handler := NewHandler(w.loader(func(r *http.Request) fakecloud.Fault {
		if strings.Contains(r.URL.Path, "/jobs/") {
			stop()
			delay()
		}
		return fakecloud.None
	}))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	stopped := make(chan error)
	go func() { stopped <- handler.Serve(ctx, listener) }()

	answer, err := http.DefaultClient.Do(w.Event(t, "http://"+listener.Addr().String(), manifestObject))
	require.NoError(t, err)
	require.NoError(t, answer.Body.Close())
	require.NoError(t, <-stopped)
	return answer.StatusCode
}
