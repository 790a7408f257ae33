package modeltest

import (
	"fmt"
	"net/http"
)

// ActAsOllama adds Ollama's own API. As there, a model shows its window only once a request has loaded it.
func (s *Server) ActAsOllama(window int) {
	s.mux.HandleFunc("GET /api/version", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"version":"0.15.0"}`)
	})
	s.mux.HandleFunc("GET /api/ps", func(w http.ResponseWriter, _ *http.Request) {
		loaded := `{"name":"embedder:latest","context_length":512}`
		if requests := s.Requests(); len(requests) > 0 {
			name := requests[len(requests)-1].Model + ":latest"
			loaded += fmt.Sprintf(`,{"name":%q,"context_length":%d}`, name, window)
		}
		fmt.Fprintf(w, `{"models":[%s]}`, loaded)
	})
}
