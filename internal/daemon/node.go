package daemon

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"beckon/internal/jobs"
	"beckon/internal/postgres"
)

// Roles are what one of several nodes does.
type Roles struct{ Link, Work, Web bool }

// RunNode serves as one of the nodes on a PostgreSQL database, until ctx ends or the link is lost for good.
func (c *Core) RunNode(ctx context.Context, roles Roles) error {
	if err := c.refuseBackupsOnPostgres(); err != nil {
		return err
	}
	cluster, err := jobs.OpenCluster(ctx, c.location, c.Log)
	if err != nil {
		return err
	}
	defer cluster.Close()
	parts, ctx := errgroup.WithContext(ctx)
	// A node opens the link anew after an outage of the database, so it has nothing to do when storage works again.
	onStorageWorking := func() {}
	stopWorkers := c.startWorkers(ctx, c.nodeWorkers(roles, onStorageWorking))
	defer stopWorkers()
	for topic, bell := range c.ring.forLink() {
		go cluster.Relay(ctx, topic, bell)
	}
	questions, voiceNotes := c.nodeQueues(cluster, roles)
	parts.Go(func() error { return cluster.Dispatch(ctx, questions, voiceNotes) })
	if roles.Link {
		parts.Go(func() error { return c.standBy(ctx, cluster) })
	}
	if roles.Web {
		serve := c.prepareDashboard(ctx)
		parts.Go(func() error { return serve(ctx) })
	}
	c.Log.Info("node started", "link", roles.Link, "work", roles.Work, "web", roles.Web)
	return parts.Wait()
}

// nodeQueues returns the queues that the nodes share. Any node adds to them, and one with the work role also
// has workers for them.
func (c *Core) nodeQueues(cluster *jobs.Cluster, roles Roles) (questions, voiceNotes jobs.Queue) {
	questions = jobs.Queue{Name: "answer", Bell: c.ring.questions}
	voiceNotes = jobs.Queue{Name: "hearing", Bell: c.ring.voiceNotes}
	if !roles.Work {
		return questions, voiceNotes
	}
	link := remoteLink{c, cluster}
	answering := c.newAnswerWorker(link, link)
	answering.Idle = c.summariseOnOneNode(answering.Idle)
	questions.Work = c.afterExpiredAreErased(answering.Work)
	questions.Workers = c.backends.Concurrency()
	voiceNotes.Work = c.transcribeOnOneNode(c.afterExpiredAreErased(answering.Senses.Work))
	voiceNotes.Workers = 1
	return questions, voiceNotes
}

// summariseOnOneNode takes the lock, which costs a connection, only if some group has such work.
func (c *Core) summariseOnOneNode(work jobs.Work) jobs.Work {
	locked := c.withClusterLock(postgres.Summaries, work)
	return func(ctx context.Context) (time.Time, error) {
		if !c.Settings.Current().WorksUnasked() {
			return work(ctx)
		}
		return locked(ctx)
	}
}

// transcribeOnOneNode takes the lock only while a voice note waits.
func (c *Core) transcribeOnOneNode(work jobs.Work) jobs.Work {
	locked := c.withClusterLock(postgres.Hearing, work)
	return func(ctx context.Context) (time.Time, error) {
		_, found, err := c.DB.NextUnheard(ctx, c.DB.Now())
		if err != nil {
			return time.Time{}, err
		}
		if !found {
			return time.Time{}, nil
		}
		return locked(ctx)
	}
}

// withClusterLock makes work run on one node at a time, and the others skip it. It is for work that has no
// lease, where two nodes would otherwise pay for the same call.
func (c *Core) withClusterLock(key postgres.Key, work jobs.Work) jobs.Work {
	return func(ctx context.Context) (next time.Time, err error) {
		lock, err := postgres.TryLock(ctx, c.location, key)
		if errors.Is(err, postgres.ErrTaken) {
			return time.Time{}, nil
		}
		if err != nil {
			return time.Time{}, err
		}
		defer lock.Release()
		return work(ctx)
	}
}
