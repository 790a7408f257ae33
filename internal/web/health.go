package web

import (
	"encoding/json"
	"net/http"
)

func (s *Server) health(w http.ResponseWriter, r *http.Request) error {
	status, err := s.status(r.Context(), s.Settings.Current())
	if err != nil {
		s.Log.Error("the health check failed", "error", err)
		return refusal{http.StatusServiceUnavailable, "Beckon can't read its data folder. Its log says why."}
	}
	health := status.Health()
	w.Header().Set("Content-Type", "application/json")
	if !health.OK {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_ = json.NewEncoder(w).Encode(health) // It fails only if the caller has gone.
	return nil
}
