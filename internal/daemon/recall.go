package daemon

import (
	"beckon/internal/recall"
	"beckon/internal/store"
)

// Recaller searches the histories in db.
func (c *Core) Recaller(db *store.DB) *recall.Recaller { return &recall.Recaller{DB: db} }
