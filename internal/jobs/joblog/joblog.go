// Package joblog makes the loggers of a batch job: plain lines for a person,
// or JSON for Cloud Run.
package joblog

import (
	"context"
	"io"
	"log/slog"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/terminal"
)

// Format is the form of a log's lines.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
)

// New returns a logger that writes a line to w for each record.
func New(w io.Writer, format Format) *slog.Logger {
	if format == JSON {
		return slog.New(slog.NewJSONHandler(terminal.JSONWriter(w), &slog.HandlerOptions{ReplaceAttr: forCloudRun}))
	}
	return slog.New(textHandler{w})
}

// forCloudRun gives the built-in attributes the names that Cloud Run reads.
func forCloudRun(_ []string, a slog.Attr) slog.Attr {
	switch a.Key {
	case slog.TimeKey:
		// Write the time under two keys: Cloud Logging reads "time", and users'
		// scripts may read "timestamp". The values are strings, because slog calls
		// this function again on them, and a time would recurse forever.
		if a.Value.Kind() == slog.KindTime {
			now := a.Value.Time().UTC().Format(time.RFC3339Nano)
			return slog.Group("", "time", now, "timestamp", now)
		}
	case slog.MessageKey:
		a.Key = "message"
	case slog.LevelKey:
		a.Key = "severity"
		if a.Value.String() == slog.LevelWarn.String() {
			a.Value = slog.StringValue("WARNING")
		}
	}
	return a
}

// textHandler writes the message and the record's own attributes. It leaves out
// those of [slog.Logger.With], which are only for filtering a JSON log.
type textHandler struct {
	w io.Writer
}

func (textHandler) Enabled(context.Context, slog.Level) bool { return true }
func (h textHandler) WithAttrs([]slog.Attr) slog.Handler     { return h }
func (h textHandler) WithGroup(string) slog.Handler          { return h }

func (h textHandler) Handle(_ context.Context, record slog.Record) error {
	var line strings.Builder
	switch {
	case record.Level >= slog.LevelError:
		line.WriteString("error: ")
	case record.Level >= slog.LevelWarn:
		line.WriteString("warning: ")
	}
	line.WriteString(record.Message)
	separator := ", "
	for attr := range record.Attrs {
		line.WriteString(separator + attr.String())
		separator = " "
	}
	_, err := io.WriteString(h.w, strings.Join(terminal.VisibleLines(line.String()), "\n")+"\n")
	return err
}
