package fakecloud

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/api/option"
	"google.golang.org/api/storage/v1"
)

// emulator is a running fake-gcs-server.
type emulator struct {
	service *storage.Service
	proxy   http.Handler
}

func startEmulator(t *testing.T) *emulator {
	t.Helper()
	// The emulator does not say which port it got for 0, so find a free one first.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	address := &url.URL{Scheme: "http", Host: listener.Addr().String()}
	require.NoError(t, listener.Close())

	cmd := exec.CommandContext(t.Context(), "fake-gcs-server", "-scheme", "http", "-host", address.Hostname(), "-port", address.Port(),
		"-backend", "memory", "-location", strings.ToUpper(Location), "-log-level", "error")
	cmd.Env = []string{} // its variables could turn on Pub/Sub
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })

	service, err := storage.NewService(t.Context(), option.WithEndpoint(address.String()+"/storage/v1/"), option.WithHTTPClient(&http.Client{}))
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		_, err := service.Buckets.List(Project).Do()
		return err == nil
	}, time.Minute, 10*time.Millisecond, "fake-gcs-server did not start")
	return &emulator{service, httputil.NewSingleHostReverseProxy(address)}
}

func (e *emulator) read(bucket, name string) ([]byte, error) {
	reply, err := e.service.Objects.Get(bucket, name).Download()
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(reply.Body)
	return data, errors.Join(err, reply.Body.Close())
}

// Objects returns the generation of each of the bucket's objects, by name.
func (s *Site) Objects(t *testing.T) map[string]int64 {
	t.Helper()
	generations := make(map[string]int64)
	require.NoError(t, s.cloud.storage.service.Objects.List(s.Name).Pages(t.Context(), func(page *storage.Objects) error {
		for _, object := range page.Items {
			generations[object.Name] = object.Generation
		}
		return nil
	}))
	return generations
}

// Read returns an object's content.
func (s *Site) Read(t *testing.T, name string) string {
	t.Helper()
	data, err := s.cloud.storage.read(s.Name, name)
	require.NoError(t, err)
	return string(data)
}

// Write creates or replaces an object.
func (s *Site) Write(t *testing.T, name, content string) {
	t.Helper()
	_, err := s.cloud.storage.service.Objects.Insert(s.Name, &storage.Object{Name: name}).Media(strings.NewReader(content)).Do()
	require.NoError(t, err)
}

// Delete deletes an object.
func (s *Site) Delete(t *testing.T, name string) {
	t.Helper()
	require.NoError(t, s.cloud.storage.service.Objects.Delete(s.Name, name).Do())
}

// Event returns the request that Eventarc sends to a service when an object of
// the bucket has been written.
func (s *Site) Event(t *testing.T, serviceURL, object string) *http.Request {
	t.Helper()
	body, err := (&storage.Object{Bucket: s.Name, Name: object, Generation: 1}).MarshalJSON()
	require.NoError(t, err)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, serviceURL, strings.NewReader(string(body)))
	require.NoError(t, err)
	request.Header = http.Header{
		"Content-Type":   {"application/json"},
		"Ce-Specversion": {"1.0"},
		"Ce-Id":          {"1"},
		"Ce-Type":        {"google.cloud.storage.object.v1.finalized"},
		"Ce-Source":      {"//storage.googleapis.com/projects/_/buckets/" + s.Name},
		"Ce-Subject":     {"objects/" + object},
	}
	return request
}
