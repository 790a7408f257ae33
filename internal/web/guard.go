package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

const (
	closedPolicy = "default-src 'none'; base-uri 'none'"
	signInLasts  = 30 * 24 * time.Hour
)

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

// ownHost keeps other sites out. One that points its own name at this machine shows in Host, and
// any other in Origin, which a browser sends with every POST.
func ownHost(listen string, next handler) handler {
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

// probed lets monitors use any name for an address that the owner has opened to the network.
func probed(listen string, next handler) handler {
	host, _, _ := net.SplitHostPort(listen) // The settings have checked it.
	if strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback() {
		return ownHost(listen, next)
	}
	return next
}

// signedIn swaps a link's token for a cookie, so that it leaves the address bar, and then asks for the cookie.
func (s *Server) signedIn(next handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		token, err := Token(s.Home)
		if err != nil {
			return err
		}
		// Cookies ignore the port, and two data folders may be served on one machine.
		folder := sha256.Sum256([]byte(s.Home))
		name := fmt.Sprintf("beckon-%x", folder[:4])
		if r.Method == http.MethodGet && same(r.URL.Query().Get("token"), token) {
			// Strict would withhold the cookie from this very redirect, when the link is clicked on another site.
			http.SetCookie(w, &http.Cookie{
				Name: name, Value: token, Path: "/", MaxAge: int(signInLasts.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
			})
			http.Redirect(w, r, "/", http.StatusSeeOther)
			return nil
		}
		if cookie, err := r.Cookie(name); err != nil || !same(cookie.Value, token) {
			return refusal{http.StatusUnauthorized, `To sign in, open the link that "beckon dashboard --url" prints.`}
		}
		return next(w, r)
	}
}

func same(given, token string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
}
