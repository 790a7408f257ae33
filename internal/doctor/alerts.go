package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/config"
	"beckon/internal/model/endpoint"
	"beckon/internal/monitor"
)

// checkAlerts checks that warnings have a way to the owner, and that the servers of alert_url and heartbeat_url can
// be reached. It sends them no request, and shows no part of either URL.
func checkAlerts(ctx context.Context, e *exam) []Finding {
	settings := e.settings
	findings := slices.Concat(
		checkSecretURL(ctx, config.KeyAlertURL, settings.AlertURL),
		checkSecretURL(ctx, config.KeyHeartbeatURL, settings.HeartbeatURL),
	)
	hasAlerts := settings.AlertURL != "" || len(settings.AlertCommand) > 0
	if !hasAlerts && !settings.WhatsApp.Enabled {
		return append(findings, warning("Warnings reach only the log, since no number is linked to send them.",
			"Set alert_url or alert_command.")...)
	}
	if len(findings) == 0 {
		return passed("Neither alert_url nor heartbeat_url is set. They tell you of trouble while WhatsApp can't.")
	}
	return findings
}

// checkSecretURL only warns, since the bot works without the server, which may be down just for now.
func checkSecretURL(ctx context.Context, key, url string) []Finding {
	if url == "" {
		return nil
	}
	err := monitor.Connect(ctx, url)
	if errors.Is(err, monitor.ErrProxied) {
		return skipped(key + " is reached through a proxy, which only a request would test.")
	}
	if err != nil {
		return warning(fmt.Sprintf("%s: %s.", key, err), "Check the address, and that this computer can reach it.")
	}
	if strings.HasPrefix(strings.ToLower(url), "http:") && !endpoint.Local(url) {
		return warning(key+" is not encrypted, so others on the way can read it.", `Use an address with "https://".`)
	}
	return passed("The server of %s takes connections. Nothing was sent, so the rest of the address is untested.", key)
}
