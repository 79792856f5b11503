package load

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	cloudevents "github.com/cloudevents/sdk-go/v2/protocol/http"

	"github.com/boatparity/boatparity/internal/jobs/export"
)

const (
	finalizedEvent = "google.cloud.storage.object.v1.finalized"
	// maxEventSize is far more than any event, which describes one object.
	maxEventSize = 1 << 20
	readTimeout  = 30 * time.Second
)

// Time limits for shutting down, counted from SIGTERM. Cloud Run sends SIGKILL
// after ten seconds.
const (
	loadGrace     = 4 * time.Second                       // until a load is cancelled
	shutdownLimit = loadGrace + recordGrace + time.Second // until connections are closed
	// StopLimit is how long anything in this package may need to stop.
	StopLimit = shutdownLimit + time.Second
)

// Handler runs a [Loader] whenever an event says that its manifest was written.
//
// Eventarc sends an event again unless the answer is a success. So an event gets
// 503 if trying again may help, and 204 otherwise, even when the load failed.
// Only a request that Eventarc cannot have sent gets a 4xx.
type Handler struct {
	loader Loader
	turn   chan struct{} // a semaphore: one load at a time, to save requests
}

// NewHandler returns a handler for the loader, whose log it shares.
func NewHandler(loader Loader) *Handler { return &Handler{loader, make(chan struct{}, 1)} }

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	refuse := func(status int, message string) {
		h.loader.Log.Warn("refused a request: "+message, "status", status)
		http.Error(w, message, status)
	}
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		refuse(http.StatusMethodNotAllowed, "send a CloudEvent with POST")
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxEventSize))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		refuse(http.StatusRequestEntityTooLarge, "the body is larger than 1 MiB")
		return
	}
	if err != nil {
		refuse(http.StatusBadRequest, "the body was cut short")
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	event, err := cloudevents.NewEventFromHTTPRequest(r)
	if err != nil {
		refuse(http.StatusBadRequest, "it is not a CloudEvent")
		return
	}

	log := h.loader.Log.With("event", event.ID())
	var object struct{ Bucket, Name string }
	switch from := h.loader.From; {
	case event.Type() != finalizedEvent:
		log.Warn("ignored an event of another type: filter the trigger by type="+finalizedEvent, "type", event.Type())
	case event.DataAs(&object) != nil || object.Name == "":
		log.Warn("ignored an event that names no object")
	case object.Bucket != from.Bucket:
		log.Warn("ignored an event of another bucket: filter the trigger by bucket="+from.Bucket, "bucket", object.Bucket)
	case object.Name == from.object(export.ManifestName):
		if retry := h.load(r.Context(), log); retry {
			http.Error(w, "the load did not finish: send the event again", http.StatusServiceUnavailable)
			return
		}
	}
	w.WriteHeader(http.StatusNoContent)
}

// load runs the loader, and reports whether the event should be sent again.
func (h *Handler) load(ctx context.Context, log *slog.Logger) (retry bool) {
	var err error
	select {
	case h.turn <- struct{}{}:
		defer func() { <-h.turn }()
		loader := h.loader
		loader.Log = log
		_, err = loader.Run(ctx)
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	switch {
	case err == nil:
		return false
	case passesWithin(err, hours) || ctx.Err() != nil:
		log.Warn(err.Error() + "; the event will be sent again")
		return true
	default:
		log.Error(err.Error() + "; the event will not be sent again, so run `boatload load` once that is fixed")
		return false
	}
}

// Serve answers requests until ctx is cancelled. A load that is under way then
// has a few seconds to finish, or is left to the retry of its event.
func (h *Handler) Serve(ctx context.Context, listener net.Listener) error {
	requests, cancelRequests := withGrace(ctx, loadGrace)
	defer cancelRequests()
	server := &http.Server{
		Handler:     h,
		ReadTimeout: readTimeout,
		BaseContext: func(net.Listener) context.Context { return requests },
		ErrorLog:    slog.NewLogLogger(h.loader.Log.Handler(), slog.LevelError),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	h.loader.Log.Info("listening", "address", listener.Addr().String())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownLimit)
	defer cancel()
	if server.Shutdown(deadline) != nil {
		_ = server.Close() // only stalled clients are left
	}
	h.loader.Log.Info("stopped", "cause", context.Cause(ctx).Error())
	return nil
}
