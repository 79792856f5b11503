package load

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"google.golang.org/api/bigquery/v2"
	"google.golang.org/api/option"
	"google.golang.org/api/storage/v1"
)

// Endpoint is the address of an emulator, or empty for Google's service.
type Endpoint string

// ParseStorageEndpoint reads HOST:PORT or a URL.
func ParseStorageEndpoint(text string) (Endpoint, error) { return parseEndpoint(text, "/storage/v1") }

// ParseBigQueryEndpoint reads HOST:PORT or a URL.
func ParseBigQueryEndpoint(text string) (Endpoint, error) { return parseEndpoint(text, "/bigquery/v2") }

func parseEndpoint(text, defaultPath string) (Endpoint, error) {
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", errors.New("use HOST:PORT or an http:// or https:// URL")
	}
	u.Path = strings.TrimRight(u.Path, "/")
	if u.Path == "" {
		u.Path = defaultPath
	}
	u.Path += "/"
	return Endpoint(u.String()), nil
}

// options gives an emulator a plain HTTP client, which keeps Google's library
// from looking for credentials.
func (e Endpoint) options() []option.ClientOption {
	if e == "" {
		return nil
	}
	return []option.ClientOption{option.WithEndpoint(string(e)), option.WithHTTPClient(&http.Client{})}
}

// Config says how to reach the services.
type Config struct {
	Storage, BigQuery Endpoint
	Log               *slog.Logger
	// Pause is the first wait before a retry, or between two polls of a job.
	// Later waits are longer. Zero means a quarter of a second.
	Pause time.Duration
}

// OpenBucket returns a client for the folder. It sends no request.
func (c Config) OpenBucket(ctx context.Context, folder Folder) (*Bucket, error) {
	service, err := storage.NewService(context.WithoutCancel(ctx), c.Storage.options()...)
	if err != nil {
		return nil, noCredentials(err)
	}
	return &Bucket{Folder: folder, objects: service.Objects, retrier: c.retrier()}, nil
}

// OpenLoader returns a loader from the folder to the dataset. It sends no request.
func (c Config) OpenLoader(ctx context.Context, from Folder, to Dataset) (Loader, error) {
	bucket, err := c.OpenBucket(ctx, from)
	if err != nil {
		return Loader{}, err
	}
	service, err := bigquery.NewService(context.WithoutCancel(ctx), c.BigQuery.options()...)
	if err != nil {
		return Loader{}, noCredentials(err)
	}
	return Loader{From: bucket, To: &Warehouse{Dataset: to, service: service, retrier: c.retrier()}, Log: c.Log}, nil
}

func noCredentials(err error) error { return fmt.Errorf("%w; %s", err, signInAdvice) }
