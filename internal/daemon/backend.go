package daemon

import (
	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/claudecli"
)

func (c *Core) openBackend(settings config.Model) model.Backend {
	return claudecli.New(settings, claudecli.Options{Environ: c.Environ, Log: c.Log})
}
