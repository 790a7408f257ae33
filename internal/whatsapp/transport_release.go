//go:build !standin

package whatsapp

import (
	"net/http"
	"testing"
)

// newTransport returns the transport for all traffic to WhatsApp.
func newTransport() (http.RoundTripper, error) {
	if testing.Testing() {
		return noRoute("this is a test binary"), nil
	}
	return http.DefaultTransport.(*http.Transport).Clone(), nil
}
