package endpoint

import (
	"net/netip"
	"net/url"
	"strings"
)

// Local reports whether a base URL names this machine or a private network. It looks nothing up.
func Local(baseURL string) bool {
	parsed, err := url.Parse(baseURL)
	if err != nil {
		return false
	}
	host := strings.ToLower(parsed.Hostname())
	if host == "" {
		return false
	}
	address, err := netip.ParseAddr(host)
	if err != nil {
		return isLocalName(host)
	}
	// Overlay networks such as Tailscale use the range that is set aside for carriers.
	overlay := netip.MustParsePrefix("100.64.0.0/10")
	return address.IsLoopback() || address.IsPrivate() || address.IsUnspecified() || overlay.Contains(address)
}

// isLocalName reports whether a host's name has no domain, or a domain that is only used on private networks.
func isLocalName(host string) bool {
	for _, suffix := range []string{".localhost", ".local", ".lan", ".internal", ".home.arpa"} {
		if strings.HasSuffix(host, suffix) {
			return true
		}
	}
	return !strings.Contains(host, ".")
}
