package jobs

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	channel = "beckon"
	// pingEvery is less than the wait after which the postgres package asks whether a connection is dead.
	pingEvery = 3 * time.Second
)

// Tell sends a short note to every node that listens now. A lost one is not sent again.
func (c *Cluster) Tell(ctx context.Context, topic, note string) error {
	_, err := c.pool.Exec(ctx, `SELECT pg_notify($1, $2)`, channel, topic+" "+note)
	return err
}

// Relay sends an empty note under a topic each time that a bell rings, until ctx ends.
func (c *Cluster) Relay(ctx context.Context, topic string, bell Bell) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-bell:
			_ = c.Tell(ctx, topic, "") // Its worker looks again within seconds anyway.
		}
	}
}

// Listen passes each note from any node to hear, until ctx ends. It reconnects after a failure.
func (c *Cluster) Listen(ctx context.Context, hear func(topic, note string)) {
	Run(ctx, c.log, nil, func(ctx context.Context) (time.Time, error) {
		return time.Time{}, c.listenUntilFailure(ctx, hear)
	})
}

func (c *Cluster) listenUntilFailure(ctx context.Context, hear func(topic, note string)) error {
	pooled, err := c.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	conn := pooled.Hijack()
	defer conn.Close(context.WithoutCancel(ctx))
	if _, err := conn.Exec(ctx, `LISTEN `+channel); err != nil {
		return err
	}
	for {
		notification, err := nextNotification(ctx, conn)
		if err != nil {
			return err
		}
		topic, note, _ := strings.Cut(notification.Payload, " ")
		hear(topic, note)
	}
}

// nextNotification pings while it waits, since a dead connection is as silent as one with no news.
func nextNotification(ctx context.Context, conn *pgx.Conn) (*pgconn.Notification, error) {
	for {
		waiting, cancel := context.WithTimeout(ctx, pingEvery)
		notification, err := conn.WaitForNotification(waiting)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return notification, err
		}
		if err := conn.Ping(ctx); err != nil {
			return nil, err
		}
	}
}
