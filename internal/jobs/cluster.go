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
	// sweepEvery is how often a working node looks for work unasked, in case a ring was lost or a worker died.
	sweepEvery = 2 * time.Second
	// jobTimeout is above the longest work: an answer may transcribe, call the model several times and speak,
	// and each of those may be given an hour. With no timeout, River would never clear a killed worker's jobs.
	jobTimeout  = 12 * time.Hour
	rescueAfter = jobTimeout + time.Hour
	maxAttempts = 3
	keepJobs    = 10 * time.Minute
	stopWithin  = 10 * time.Second
	closeWithin = 2 * time.Second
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

// wakeJob says only which queue's work to do, so no chat text is ever in River's tables.
type wakeJob struct {
	Queue string `json:"queue"`
}

func (wakeJob) Kind() string { return "wake" }

func (w wakeJob) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: w.Queue} }

// Cluster carries rings and work between the nodes on one PostgreSQL database.
type Cluster struct {
	pool *pgxpool.Pool
	log  *slog.Logger
}

// OpenCluster connects to the database and brings River's tables up to date.
func OpenCluster(ctx context.Context, url string, log *slog.Logger) (*Cluster, error) {
	pool, err := postgres.OpenNative(ctx, url, 6)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, url, pool); err != nil {
		pool.Close()
		return nil, fmt.Errorf("prepare the job queue: %w", err)
	}
	return &Cluster{pool: pool, log: log}, nil
}

func migrate(ctx context.Context, url string, pool *pgxpool.Pool) error {
	lock, err := postgres.AwaitLock(ctx, url, postgres.Migration)
	if err != nil {
		return err
	}
	defer lock.Release()
	quiet := &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)}
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), quiet)
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// Close closes the connections, and must be called after all work has ended.
// It doesn't wait long for connections that have gone silent.
func (c *Cluster) Close() {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		c.pool.Close()
	}()
	select {
	case <-closed:
	case <-time.After(closeWithin):
	}
}

// Dispatch turns each queue's rings into jobs, and works those that have Work, until ctx ends.
func (c *Cluster) Dispatch(ctx context.Context, queues ...Queue) error {
	config := c.riverConfig(queues)
	client, err := river.NewClient(riverpgxv5.New(c.pool), config)
	if err != nil {
		return fmt.Errorf("set up the job queue: %w", err)
	}
	working := len(config.Queues) > 0
	if working {
		if err := client.Start(ctx); err != nil {
			return fmt.Errorf("start the job queue: %w", err)
		}
	}
	for _, q := range queues {
		go c.keepAddingJobs(ctx, client, q)
	}
	<-ctx.Done()
	if working {
		select {
		case <-client.Stopped():
		case <-time.After(stopWithin):
		}
	}
	return nil
}

func (c *Cluster) riverConfig(queues []Queue) *river.Config {
	config := &river.Config{
		Logger:                      slog.New(warningsOnly{c.log.Handler()}),
		FetchCooldown:               5 * time.Millisecond,
		MaxAttempts:                 maxAttempts,
		JobTimeout:                  jobTimeout,
		RescueStuckJobsAfter:        rescueAfter,
		CompletedJobRetentionPeriod: keepJobs,
		DiscardedJobRetentionPeriod: keepJobs,
		Workers:                     river.NewWorkers(),
		Queues:                      map[string]river.QueueConfig{},
	}
	worked := map[string]Queue{}
	for _, q := range queues {
		if q.Work != nil {
			worked[q.Name] = q
			config.Queues[q.Name] = river.QueueConfig{MaxWorkers: q.Workers}
		}
	}
	if len(worked) == 0 {
		config.Queues = nil
	}
	river.AddWorker(config.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[wakeJob]) error {
		q := worked[job.Args.Queue]
		next, err := runWithRecover(ctx, q.Work)
		if err != nil {
			return err
		}
		// What is due later is left to the sweep.
		if !next.IsZero() && !next.After(time.Now()) {
			q.Bell.Ring()
		}
		return nil
	}))
	return config
}

// keepAddingJobs adds a job for each ring until ctx ends. A working node also adds one every sweepEvery, since
// River's own periodic jobs would pause whenever its leader died.
func (c *Cluster) keepAddingJobs(ctx context.Context, client *river.Client[pgx.Tx], q Queue) {
	var sweep <-chan time.Time
	if q.Work != nil {
		sweep = time.Tick(sweepEvery)
	}
	for {
		if err := c.addJob(ctx, client, q.Name); err != nil {
			if ctx.Err() != nil {
				return
			}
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

// addJob adds a job to a queue, unless two are waiting. Jobs are all alike, so one more would add nothing.
func (c *Cluster) addJob(ctx context.Context, client *river.Client[pgx.Tx], queue string) error {
	const countWaiting = `
		SELECT COUNT(*) FROM (SELECT 1 FROM river_job WHERE queue = $1 AND state = 'available' LIMIT 2) found`
	var waiting int
	if err := c.pool.QueryRow(ctx, countWaiting, queue).Scan(&waiting); err != nil {
		return err
	}
	if waiting >= 2 {
		return nil
	}
	_, err := client.Insert(ctx, wakeJob{Queue: queue}, nil)
	return err
}

// warningsOnly drops the lines that River logs about each job.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn
}
