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

// newTransport sends all traffic to the stand-in that the environment names, and nowhere if it names none.
func newTransport() (http.RoundTripper, error) {
	address := os.Getenv("BECKON_STANDIN")
	if address == "" {
		return noRoute("this is a stand-in build and BECKON_STANDIN is not set"), nil
	}
	target, err := netip.ParseAddrPort(address)
	if err != nil || !target.Addr().IsLoopback() {
		return nil, fmt.Errorf("BECKON_STANDIN is %q; it must be a loopback address and port, such as 127.0.0.1:9000", address)
	}
	root, err := hex.DecodeString(os.Getenv("BECKON_STANDIN_KEY"))
	if err != nil || len(root) != len(whatsmeow.WACertPubKey) {
		return nil, errors.New("BECKON_STANDIN_KEY must be the stand-in's root public key, as 64 hex digits")
	}
	copy(whatsmeow.WACertPubKey[:], root)
	return standIn{target: target, direct: &http.Transport{}}, nil
}

// standIn readdresses every request. Its transport knows no proxy.
type standIn struct {
	target netip.AddrPort
	direct *http.Transport
}

func (s standIn) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL.Scheme, request.URL.Host = "http", s.target.String()
	return s.direct.RoundTrip(request)
}
