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

// requireOwnHost refuses requests that another web site makes through a visitor's browser. A site that points
// its own name at this machine shows in Host. Any other shows in Origin, which a browser sends with every POST.
func requireOwnHost(listen string, next handler) handler {
	listenHost, _, _ := net.SplitHostPort(listen) // The settings have checked it.
	return func(w http.ResponseWriter, r *http.Request) error {
		host := (&url.URL{Host: r.Host}).Hostname()
		if !isOwnHost(host, listenHost) {
			const remedy = "Open the dashboard by IP address, as localhost, or by the name in dashboard.listen."
			return refusal{http.StatusForbidden, remedy}
		}
		origin := r.Header.Get("Origin")
		mustCheckOrigin := origin != "" || r.Method == http.MethodPost
		isOwnOrigin := origin == "http://"+r.Host || origin == "https://"+r.Host
		if mustCheckOrigin && !isOwnOrigin {
			return refusal{http.StatusForbidden, "Only the dashboard's own page may ask for that."}
		}
		return next(w, r)
	}
}

// isOwnHost accepts any IP address, localhost, and the name that the dashboard listens on.
func isOwnHost(host, listenHost string) bool {
	if host == "" {
		return false
	}
	_, err := netip.ParseAddr(host)
	isAddress := err == nil
	return isAddress || strings.EqualFold(host, "localhost") || strings.EqualFold(host, listenHost)
}

// requireOwnHostOnLoopback is requireOwnHost while the dashboard listens on loopback. If the owner has opened it
// to the network, monitors may use any name.
func requireOwnHostOnLoopback(listen string, next handler) handler {
	host, _, _ := net.SplitHostPort(listen) // The settings have checked it.
	if strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback() {
		return requireOwnHost(listen, next)
	}
	return next
}
