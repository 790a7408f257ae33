package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const closedPolicy = "default-src 'none'; base-uri 'none'"

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Content-Security-Policy", closedPolicy+"; frame-ancestors 'none'")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		// With no-referrer, a browser would post the page's own forms with "Origin: null".
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

// requireOwnHost keeps other sites out. One that points its own name at this machine shows in Host, and
// any other in Origin, which a browser sends with every POST.
func requireOwnHost(listen string, next handler) handler {
	listenHost, _, _ := net.SplitHostPort(listen) // The settings have checked it.
	return func(w http.ResponseWriter, r *http.Request) error {
		host := (&url.URL{Host: r.Host}).Hostname()
		_, notAnAddress := netip.ParseAddr(host)
		if host == "" || notAnAddress != nil && !strings.EqualFold(host, "localhost") && !strings.EqualFold(host, listenHost) {
			return refusal{http.StatusForbidden, "Open the dashboard by IP address, as localhost, or by the name in dashboard.listen."}
		}
		origin := r.Header.Get("Origin")
		if (origin != "" || r.Method == http.MethodPost) && origin != "http://"+r.Host && origin != "https://"+r.Host {
			return refusal{http.StatusForbidden, "Only the dashboard's own page may ask for that."}
		}
		return next(w, r)
	}
}

// requireOwnHostOnLoopback lets monitors use any name for an address that the owner has opened to the network.
func requireOwnHostOnLoopback(listen string, next handler) handler {
	host, _, _ := net.SplitHostPort(listen) // The settings have checked it.
	if strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback() {
		return requireOwnHost(listen, next)
	}
	return next
}
