package daemon

import (
	"context"
	"errors"
	"os"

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
	// The lock keeps a bot from running meanwhile. It would change the pairing keys after they were copied.
	lock, err := c.lockFolder(ctx)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	target, err := store.Open(ctx, url, c.DB.Now)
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
