package web

// setupRoutes are those that only a set-up session may use, and only from the dashboard's own page. Every route
// under /setup belongs here.
func (s *Server) setupRoutes() []route {
	return []route{
		{"GET /setup", s.inSetup(handleSetup)},
		{"POST /setup/stay-signed-in", s.handleStaySignedIn},
	}
}
