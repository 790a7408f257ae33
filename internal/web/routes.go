package web

// route is a pattern of http.ServeMux and its handler.
type route struct {
	pattern string
	handle  handler
}

// signedInRoutes are those that only a visitor who has signed in may use, and only from the dashboard's own page.
func (s *Server) signedInRoutes() []route {
	return []route{
		{"GET /session", confirmSession},
		{"POST /control", s.handleControl},
		{"GET /{$}", s.inSection(overviewSection(), s.handleOverview)},
		{"GET /history", s.inSection(historySection(), s.handleHistory)},
		{"GET /settings", s.inSection(settingsSection(), s.handleSettings)},
		{"POST /settings", s.inSection(settingsSection(), s.handleSaveSettings)},
		{"GET /settings/persona", s.inSection(settingsSection(), s.handlePersona)},
		{"POST /settings/persona", s.inSection(settingsSection(), s.handleSavePersona)},
	}
}
