package web

// SetupPatterns lists the set-up's routes, so that a test of them all covers any that is added.
func (s *Server) SetupPatterns() []string { return patternsOf(s.setupRoutes()) }

// SignedInPatterns lists the routes that the 30-day sign-in may use.
func (s *Server) SignedInPatterns() []string { return patternsOf(s.signedInRoutes()) }

func patternsOf(routes []route) []string {
	var patterns []string
	for _, route := range routes {
		patterns = append(patterns, route.pattern)
	}
	return patterns
}
