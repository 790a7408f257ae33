//go:build standin

package whatsapp

import (
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"os"

	"go.mau.fi/whatsmeow"
)

// newTransport returns a transport that sends all traffic to the stand-in server that the environment names.
// If it names none, every request fails.
func newTransport() (http.RoundTripper, error) {
	address := os.Getenv("BECKON_STANDIN")
	if address == "" {
		return noRoute("this is a stand-in build and BECKON_STANDIN is not set"), nil
	}
	target, err := netip.ParseAddrPort(address)
	isLoopback := err == nil && target.Addr().IsLoopback()
	if !isLoopback {
		return nil, fmt.Errorf("BECKON_STANDIN is %q; it must be a loopback address and port, "+
			"such as 127.0.0.1:9000", address)
	}
	root, err := hex.DecodeString(os.Getenv("BECKON_STANDIN_KEY"))
	isKey := err == nil && len(root) == len(whatsmeow.WACertPubKey)
	if !isKey {
		return nil, errors.New("BECKON_STANDIN_KEY must be the stand-in's root public key, as 64 hex digits")
	}
	copy(whatsmeow.WACertPubKey[:], root)
	return standIn{target: target, direct: &http.Transport{}}, nil
}

// standIn sends every request to target, whatever its URL says, and never through a proxy.
type standIn struct {
	target netip.AddrPort
	direct *http.Transport
}

func (s standIn) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL.Scheme = "http"
	request.URL.Host = s.target.String()
	return s.direct.RoundTrip(request)
}
