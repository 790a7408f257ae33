package daemon

import (
	"context"
	"errors"
	"os"
	"time"

	"beckon/internal/postgres"
	"beckon/internal/store"
	"beckon/internal/whatsapp"
)

// MoveTo copies this installation's history and link to an empty PostgreSQL database, and changes nothing here.
func (c *Core) MoveTo(ctx context.Context, url string) ([]store.Moved, error) {
	switch {
	case c.Clustered():
		return nil, errors.New("this installation is on PostgreSQL already; pg_dump moves it between servers")
	case !postgres.IsURL(url):
		return nil, errors.New("--to must be a URL such as postgres://beckon@db.example.org/beckon")
	}
	// Keys that went on being used here would be out of date there.
	lock, err := c.lockFolder(ctx)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	target, err := store.Open(ctx, url, time.Now)
	if err != nil {
		return nil, err
	}
	defer target.Close()
	if err := whatsapp.Prepare(ctx, url); err != nil {
		return nil, err
	}
	files := []string{c.Home.Database()}
	if _, err := os.Stat(c.Home.WhatsApp()); err == nil {
		files = append(files, c.Home.WhatsApp())
	}
	return target.MoveIn(ctx, files...)
}
