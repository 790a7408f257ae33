package daemon

import (
	"context"
	"sync"

	"beckon/internal/answer"
	"beckon/internal/digest"
	"beckon/internal/gap"
	"beckon/internal/jobs"
	"beckon/internal/outbox"
	"beckon/internal/phone"
	"beckon/internal/remind"
	"beckon/internal/senses"
	"beckon/internal/speech"
)

type worker struct {
	name string
	bell jobs.Bell
	work jobs.Work
}

// startWorkers runs workers until the returned function is called, which waits for them.
func (c *Core) startWorkers(ctx context.Context, workers []worker) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for _, w := range workers {
		running.Go(func() { jobs.Run(ctx, c.Log.With("worker", w.name), w.bell, w.work) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}

// newAnswerWorker builds the work that needs a model or a speech engine, which any node can do.
func (c *Core) newAnswerWorker(display outbox.Display, source senses.Source) *answer.Worker {
	answerer := c.Answerer()
	answerer.Infer.Outbox = c.outbox
	answerer.Outbox = c.outbox
	answerer.Reminders = c.ring.reminders
	engines := speech.Engines{Settings: c.Settings, Environ: c.Environ}
	answerer.Senses = &senses.Senses{Outbox: c.outbox, Source: source, Engines: engines, Questions: c.ring.questions}
	answerer.VoiceNotes = c.ring.voiceNotes
	summariser := &digest.Summariser{
		DB: c.DB, Infer: answerer.Infer, CanTranscribe: engines.CanTranscribe, VoiceNotes: c.ring.voiceNotes,
	}
	summaries := &digest.Background{Summariser: summariser, Outbox: c.outbox, Log: c.Log}
	return &answer.Worker{
		Answerer: answerer,
		Log:      c.Log,
		Presence: &outbox.Presence{Outbox: c.outbox, Display: display},
		Bell:     c.ring.questions,
		Idle:     summaries.Work,
	}
}

// workers returns the workers that run beside the link. Where there are no other nodes, it adds all the rest.
func (b *Bot) workers() []worker {
	replier := phone.Replier{Settings: b.Settings, Environ: b.Environ}
	courier := &outbox.Courier{Outbox: b.outbox, Sender: b.Link, Phone: replier}
	workers := []worker{
		{"outbox", b.heard.outbox, courier.Work},
		{"reminders", b.heard.reminders, remind.Worker{Outbox: b.outbox}.Work},
		{"gaps", nil, b.afterExpiredAreErased(gap.Reporter{Outbox: b.outbox}.Work)},
		{"forget", b.heard.erasures, b.linkJanitor().Work},
		{"numbers", b.connected, (&numberLearner{Bot: b}).work},
		{"history", b.syncParts.bell, b.syncParts.work},
		{"members", nil, b.members.work},
		{"vectors", nil, b.afterExpiredAreErased(b.vectorFiller().Work)},
		{"backup", nil, b.afterExpiredAreErased(b.backupScheduler().Work)},
		{"reindex", nil, b.Reindexer().Work},
		{"feed-watch", nil, (&feedWatch{Bot: b}).work},
		{"phone-watch", nil, b.watchPhone},
		{"budget-watch", nil, b.watchBudget},
		{"disk-watch", nil, b.watchDisk},
		{"heartbeat", nil, (&heartbeat{Core: b.Core}).work},
		{"link-status", nil, b.statuses.work},
	}
	if b.Clustered() {
		return append(workers, worker{"transfers", b.heard.transfers, b.serveTransfer})
	}
	answering := b.newAnswerWorker(b.Link, b.Link)
	workers = append(workers, b.nodeWorkers(Roles{Link: true, Work: true, Web: true}, b.Link.Hasten)...)
	workers = append(workers,
		worker{"files", nil, (&fileKeeper{Bot: b}).work},
		worker{"memory", nil, new(memoryTrimmer).work},
		worker{"hearing", b.heard.voiceNotes, b.afterExpiredAreErased(answering.Senses.Work)},
	)
	for range b.backends.Concurrency() {
		workers = append(workers, worker{"answer", b.heard.questions, b.afterExpiredAreErased(answering.Work)})
	}
	return workers
}

// nodeWorkers are those that every process runs, whether or not it has the link.
func (c *Core) nodeWorkers(roles Roles, onStorageWorking func()) []worker {
	workers := []worker{c.settingsWorker(roles.Work), c.storageWorker(onStorageWorking)}
	if roles.Work {
		workers = append(workers, worker{"leftovers", nil, (&leftoverSweeper{home: c.Home, environ: c.Environ}).work})
	}
	return workers
}
