//go:build standin

package whatsapp

import (
	"strings"
	"testing"
)

func TestStandInMustBeOnLoopback(t *testing.T) {
	t.Setenv("BECKON_STANDIN_KEY", strings.Repeat("00", 31))
	for address, want := range map[string]string{
		"192.0.2.1:80":   "loopback",
		"0.0.0.0:80":     "loopback",
		"example.com:80": "loopback",
		"127.0.0.1:80":   "BECKON_STANDIN_KEY",
	} {
		t.Setenv("BECKON_STANDIN", address)
		_, err := newTransport()
		wantError(t, err, want)
	}
}
