package jobs

import (
	"context"
	"strings"
	"time"
)

const channel = "beckon"

// Tell sends a short note to every node that listens now. A lost one is not sent again.
func (c *Cluster) Tell(ctx context.Context, topic, note string) error {
	_, err := c.pool.Exec(ctx, `SELECT pg_notify($1, $2)`, channel, topic+" "+note)
	return err
}

// Relay tells of a bell's rings under a topic, until ctx ends.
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

// Listen hears what any node tells, until ctx ends.
func (c *Cluster) Listen(ctx context.Context, hear func(topic, note string)) {
	Run(ctx, c.log, nil, func(ctx context.Context) (time.Time, error) {
		pooled, err := c.pool.Acquire(ctx)
		if err != nil {
			return time.Time{}, err
		}
		conn := pooled.Hijack()
		defer conn.Close(context.WithoutCancel(ctx))
		for _, err = conn.Exec(ctx, `LISTEN `+channel); err == nil; {
			notification, err := conn.WaitForNotification(ctx)
			if err != nil {
				return time.Time{}, err
			}
			topic, note, _ := strings.Cut(notification.Payload, " ")
			hear(topic, note)
		}
		return time.Time{}, err
	})
}
