package endpoint

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"beckon/internal/model"
)

// maxReplyTokens is ample for a chat message and the thinking before it. Providers reject a limit
// above the model's own, which is far below its window.
const maxReplyTokens = 8192

// ReplyTokens is the output limit to send for a request.
func ReplyTokens(request model.Request) int {
	if request.MaxTokens <= 0 {
		return maxReplyTokens
	}
	return min(request.MaxTokens, maxReplyTokens)
}

// Local reports whether a base URL names this machine or a private network. It looks nothing up.
func Local(baseURL string) bool {
	parsed, err := url.Parse(baseURL)
	if err != nil || parsed.Hostname() == "" {
		return false
	}
	host := strings.ToLower(parsed.Hostname())
	if address, err := netip.ParseAddr(host); err == nil {
		// Overlay networks such as Tailscale use the range that is set aside for carriers.
		overlay := netip.MustParsePrefix("100.64.0.0/10")
		return address.IsLoopback() || address.IsPrivate() || address.IsUnspecified() || overlay.Contains(address)
	}
	private := []string{".localhost", ".local", ".lan", ".internal", ".home.arpa"}
	return !strings.Contains(host, ".") || slices.ContainsFunc(private, func(suffix string) bool { return strings.HasSuffix(host, suffix) })
}
