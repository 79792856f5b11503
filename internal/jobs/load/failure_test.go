package load

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"testing"

	"cloud.google.com/go/auth"
	"github.com/stretchr/testify/assert"
	"google.golang.org/api/googleapi"
)

func TestWhichFailuresAreTemporary(t *testing.T) {
	reply := func(status int, reason string) error {
		return &googleapi.Error{Code: status, Errors: []googleapi.ErrorItem{{Reason: reason}}}
	}
	token := func(status int) error {
		return &url.Error{Err: &auth.Error{Response: &http.Response{StatusCode: status}}}
	}
	for _, err := range []error{reply(408, ""), reply(429, ""), reply(502, ""), reply(403, "rateLimitExceeded"), reply(400, "backendError"), io.ErrUnexpectedEOF, token(503)} {
		assert.True(t, passesWithin(requestFailure("ask", err), seconds), err)
	}
	for advised, err := range map[string]error{
		"HTTP 400":     reply(400, "invalid"),
		"HTTP 404":     reply(404, "notFound"),
		"grant a role": reply(403, "accessDenied"),
		"quota":        reply(403, "quotaExceeded"),
		"gcloud auth":  reply(401, ""),
		"sign in":      token(400),
	} {
		explained := advice{http.StatusForbidden: "grant a role"}.explain(requestFailure("ask", err))
		assert.False(t, passesWithin(explained, seconds), err)
		assert.Equal(t, advised == "quota", passesWithin(explained, hours), err)
		assert.ErrorContains(t, explained, advised) //nolint:testifylint // The cases are independent.
	}
	assert.True(t, passesWithin(errors.Join(requestFailure("ask", reply(400, "")), requestFailure("ask", reply(503, ""))), seconds))
}
