package web

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"beckon/internal/control"
)

// healthTimeout is how long a health check waits for the database.
const healthTimeout = 3 * time.Second

func (s *Server) handleHealth(w http.ResponseWriter, r *http.Request) error {
	health := s.ReadHealth(r.Context())
	w.Header().Set("Content-Type", "application/json")
	if !health.OK {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_ = json.NewEncoder(w).Encode(health) // It fails only if the caller has gone.
	return nil
}

// ReadHealth reads the status and tests a write, both at once. It returns within healthTimeout, even if the
// database hangs.
func (s *Server) ReadHealth(ctx context.Context) control.Health {
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	stored := make(chan control.Health, 1)
	go func() { stored <- s.storedHealth(ctx) }()
	probeErr := s.DB.Probe(ctx)
	// If only writing is stuck, the status has been read and ctx has ended too. The select below would
	// then pick at random, so look for the status first.
	if len(stored) > 0 {
		health := <-stored
		return health.WithStorage(probeErr)
	}
	select {
	case health := <-stored:
		return health.WithStorage(probeErr)
	case <-ctx.Done():
		return control.UnknownHealth().WithStorage(probeErr)
	}
}

func (s *Server) storedHealth(ctx context.Context) control.Health {
	status, err := s.readStatus(ctx, s.Settings.Current())
	if err != nil {
		s.Log.Error("the health check failed", "error", err)
		return control.UnknownHealth()
	}
	return status.Health()
}
