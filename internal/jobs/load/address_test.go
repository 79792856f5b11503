package load

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseFolder(t *testing.T) {
	for text, want := range map[string]Folder{
		"gs://my.bucket":       {"my.bucket", ""},
		"gs://bucket/":         {"bucket", ""},
		"gs://bucket/a b/予想//": {"bucket", "a b/予想"},
	} {
		got, err := ParseFolder(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"", "bucket", "gs://", "gs:///x", "s3://bucket", "gs://Bucket", "gs://b/2026-*", "gs://b/a//c", "gs://b/../c", "gs://b/a\n", "gs://b/\xff"} {
		_, err := ParseFolder(text)
		assert.Error(t, err, text)
	}
}

func TestParseDataset(t *testing.T) {
	for text, want := range map[string]Dataset{
		"my-project:Races_1":     {"my-project", "Races_1"},
		"example.com:project:ds": {"example.com:project", "ds"},
	} {
		got, err := ParseDataset(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"", "races", ":races", "p:", "p:a-b", "p:d.table", "p/x:d", "p:d\n"} {
		_, err := ParseDataset(text)
		assert.Error(t, err, text)
	}
}

func TestParseEndpoint(t *testing.T) {
	for text, want := range map[string]Endpoint{
		"localhost:4443":           "http://localhost:4443/storage/v1/",
		"https://localhost:4443/":  "https://localhost:4443/storage/v1/",
		"http://localhost/own/api": "http://localhost/own/api/",
	} {
		got, err := ParseStorageEndpoint(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"", "http://", "ftp://localhost", "local host"} {
		_, err := ParseBigQueryEndpoint(text)
		assert.Error(t, err, text)
	}
}
