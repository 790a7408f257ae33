package monitor

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
)

// ErrProxied means that a server is reached through a proxy, so a direct connection would show nothing.
var ErrProxied = errors.New("the server is reached through a proxy")

// Connect opens a connection to a URL's server, checks its certificate, and hangs up. It sends no request, because
// one would raise an alarm, or report a stopped bot as well.
func Connect(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return errNotAURL
	}
	proxy, err := http.ProxyFromEnvironment(request)
	if err != nil {
		return errors.New("the proxy in the environment can't be used")
	}
	if proxy != nil {
		return ErrProxied
	}
	dial := new(net.Dialer).DialContext
	defaultPort := "80"
	if request.URL.Scheme == "https" {
		dial = new(tls.Dialer).DialContext
		defaultPort = "443"
	}
	address := net.JoinHostPort(request.URL.Hostname(), cmp.Or(request.URL.Port(), defaultPort))
	connection, err := dial(ctx, "tcp", address)
	if err != nil {
		return withoutURL(err)
	}
	_ = connection.Close() // The server was reached, which is all that was asked.
	return nil
}
