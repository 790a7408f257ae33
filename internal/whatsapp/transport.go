package whatsapp

import (
	"fmt"
	"net/http"
)

// noRoute is a transport that fails every request, for the reason that it holds.
type noRoute string

func (reason noRoute) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, fmt.Errorf("%w: %s", errNoRoute, string(reason))
}
