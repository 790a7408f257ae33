package config

import "time"

// Dashboard says where the dashboard, the health check and the metrics are served.
type Dashboard struct {
	// Enabled means that the running bot serves them.
	Enabled bool
	Listen  string
	// Refresh is how often an open page renews itself, or zero for never.
	Refresh time.Duration
}

// DashboardToken is the path of the secret that signs in to the dashboard.
func (h Home) DashboardToken() string { return h.join("dashboard.token") }

// SetupSignIns is the path of the folder that has a file for the set-up's link and for each of its sessions.
func (h Home) SetupSignIns() string { return h.join("setup-sign-ins") }

// DashboardAddress is the path of the file that says where the dashboard is. Its server holds it locked.
func (h Home) DashboardAddress() string { return h.join("dashboard.address") }

func (d *draft) dashboardKeys() []key {
	return prefixKeys("dashboard", []key{
		{"enabled", boolean(&d.Dashboard.Enabled)},
		{"listen", text(&d.Dashboard.Listen, parseListenAddress)},
		{"refresh", duration(&d.Dashboard.Refresh, "0s", "1d")},
	})
}
