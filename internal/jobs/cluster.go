package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"beckon/internal/postgres"
)

const (
	// sweepEvery is how soon work is found whose ring was lost, or whose worker died.
	sweepEvery = 2 * time.Second
	// A job holds no state, so a rescued one that was merely slow does no harm.
	rescueAfter = 15 * time.Minute
	maxAttempts = 3
	keepJobs    = 10 * time.Minute
	stopWithin  = 10 * time.Second
)

// Queue is work that River hands to one node at a time.
type Queue struct {
	Name string
	// Bell is rung by whoever commits a row for it.
	Bell Bell
	// Work is nil on a node that only adds to the queue.
	Work    Work
	Workers int
}

// wake is a job that says only which queue's work to do, so no chat text is ever in River's tables.
type wake struct {
	Queue string `json:"queue"`
}

func (wake) Kind() string { return "wake" }

func (w wake) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: w.Queue} }

// Cluster carries rings and work between the nodes on one PostgreSQL database.
type Cluster struct {
	pool *pgxpool.Pool
	log  *slog.Logger
}

// OpenCluster brings River's tables up to date.
func OpenCluster(ctx context.Context, url string, log *slog.Logger) (*Cluster, error) {
	pool, err := postgres.OpenNative(ctx, url, 6)
	if err != nil {
		return nil, err
	}
	turn, err := postgres.AwaitLock(ctx, url, postgres.Migration)
	if err == nil {
		defer turn.Release()
		var migrator *rivermigrate.Migrator[pgx.Tx]
		if migrator, err = rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)}); err == nil {
			_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		}
	}
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("prepare the job queue: %w", err)
	}
	return &Cluster{pool: pool, log: log}, nil
}

// Close comes after all else has ended.
func (c *Cluster) Close() { c.pool.Close() }

// Dispatch turns each queue's rings into jobs, and works those that have Work, until ctx ends.
func (c *Cluster) Dispatch(ctx context.Context, queues ...Queue) error {
	config := &river.Config{
		Logger: slog.New(warningsOnly{c.log.Handler()}), FetchCooldown: 5 * time.Millisecond, MaxAttempts: maxAttempts,
		JobTimeout: -1, RescueStuckJobsAfter: rescueAfter, CompletedJobRetentionPeriod: keepJobs, DiscardedJobRetentionPeriod: keepJobs,
		Workers: river.NewWorkers(), Queues: map[string]river.QueueConfig{},
	}
	works := map[string]Queue{}
	for _, q := range queues {
		if q.Work != nil {
			works[q.Name], config.Queues[q.Name] = q, river.QueueConfig{MaxWorkers: q.Workers}
		}
	}
	river.AddWorker(config.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[wake]) error {
		q := works[job.Args.Queue]
		next, err := attempt(ctx, q.Work)
		// What is due later is left to the sweep, and what failed to River.
		if err == nil && !next.IsZero() && !next.After(time.Now()) {
			q.Bell.Ring()
		}
		return err
	}))
	if len(works) == 0 {
		config.Queues = nil
	}
	client, err := river.NewClient(riverpgxv5.New(c.pool), config)
	if err == nil && len(works) > 0 {
		err = client.Start(ctx)
	}
	if err != nil {
		return fmt.Errorf("start the job queue: %w", err)
	}
	for _, q := range queues {
		go c.enqueue(ctx, client, q)
	}
	if <-ctx.Done(); len(works) > 0 {
		select {
		case <-client.Stopped():
		case <-time.After(stopWithin):
		}
	}
	return nil
}

// enqueue adds a job for a ring and, on a working node, now and then. River's own periodic jobs would
// pause whenever its leader died.
func (c *Cluster) enqueue(ctx context.Context, client *river.Client[pgx.Tx], q Queue) {
	var sweep <-chan time.Time
	if q.Work != nil {
		sweep = time.Tick(sweepEvery)
	}
	for {
		// Jobs are all alike, so while some wait for a worker, one more adds nothing.
		var waiting int
		err := c.pool.QueryRow(ctx, `SELECT COUNT(*) FROM (SELECT 1 FROM river_job WHERE queue = $1 AND state = 'available' LIMIT 2) found`,
			q.Name).Scan(&waiting)
		if err == nil && waiting < 2 {
			_, err = client.Insert(ctx, wake{q.Name}, nil)
		}
		if err != nil && ctx.Err() == nil {
			c.log.Warn("a job could not be added", "queue", q.Name, "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-q.Bell:
		case <-sweep:
		}
	}
}

// warningsOnly drops River's account of each job.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn
}
