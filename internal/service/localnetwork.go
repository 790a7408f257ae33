package service

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"beckon/internal/config"
	"beckon/internal/doctor"
)

// localNetworkWarnings names the servers that a launchd agent may be unable to reach. From macOS 15 an agent
// needs the user's consent for the local network. A terminal doesn't, so no check that runs there can show it.
func localNetworkWarnings(settings *config.Settings) []doctor.Finding {
	servers := []struct{ key, address string }{
		{"model.url", settings.Model.URL},
		{"embeddings.url", settings.Embeddings.URL},
		{"speech.transcribe_url", settings.Speech.Transcribe.URL},
		{"speech.speak_url", settings.Speech.Speak.URL},
		{"database", settings.Database},
	}
	var warnings []doctor.Finding
	for _, server := range servers {
		if !slices.ContainsFunc(hostsOf(server.address), isOnLocalNetwork) {
			continue
		}
		warnings = append(warnings, doctor.Finding{
			Check:   "network",
			Verdict: doctor.Warning,
			Detail: fmt.Sprintf("%s is on the local network, which macOS 15 and later keep from a service "+
				"until you allow it.", server.key),
			Remedy: "Allow beckon when macOS asks, or under System Settings > Privacy & Security > Local Network.",
		})
	}
	return warnings
}

// hostsOf returns the hosts in a URL. PostgreSQL's URLs may list several, and may have them in the query.
func hostsOf(address string) []string {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil
	}
	var hosts []string
	for hostAndPort := range strings.SplitSeq(parsed.Host, ",") {
		hosts = append(hosts, (&url.URL{Host: hostAndPort}).Hostname())
	}
	return append(hosts, strings.Split(parsed.Query().Get("host"), ",")...)
}

// isOnLocalNetwork judges by the form of the address or name alone, and looks nothing up.
func isOnLocalNetwork(host string) bool {
	address, err := netip.ParseAddr(host)
	if err != nil {
		return isLocalName(host)
	}
	return address.IsPrivate() || address.IsLinkLocalUnicast()
}

func isLocalName(host string) bool {
	name := strings.TrimSuffix(strings.ToLower(host), ".")
	isSocket := strings.HasPrefix(name, "/")
	if name == "" || name == "localhost" || isSocket {
		return false
	}
	for _, suffix := range []string{".local", ".lan", ".home.arpa", ".internal"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return !strings.Contains(name, ".")
}
