package formats

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/formats/driver"
)

// urlStart matches any scheme, so that a misspelled address is not printed, with
// its password, as the name of a missing file.
var urlStart = regexp.MustCompile(`^\w[\w+:-]+://`)

// IsURL reports whether an operand is a server's address, and not a file.
func IsURL(operand string) bool { return urlStart.MatchString(operand) }

// OfURL returns the format of the server at an address.
func OfURL(address string) (*driver.Format, error) {
	scheme, _, found := strings.Cut(address, "://")
	if format := find(func(f *driver.Format) bool { return found && slices.Contains(f.Schemes, scheme) }); format != nil {
		return format, nil
	}
	return nil, errors.New("the address of a server must begin with postgres:// or postgresql://")
}

// NewSchema is [driver.Format.NewSchema], on the location's server.
func (l Location) NewSchema(ctx context.Context) (name string, drop func() error, err error) {
	format, err := OfURL(l.URL)
	if err == nil {
		name, drop, err = format.NewSchema(ctx, l.URL)
	}
	return name, drop, l.named(err)
}

// TakeTurn is [driver.Format.TakeTurn], on the location's server.
func (l Location) TakeTurn(ctx context.Context) (since string, release func(), err error) {
	format, err := OfURL(l.URL)
	if err == nil {
		since, release, err = format.TakeTurn(ctx, l.URL)
	}
	return since, release, l.named(err)
}
