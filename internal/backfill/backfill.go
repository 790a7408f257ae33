// Package backfill adds an export's messages to a group's history, all of them or none. They never
// pass through ingest's decisions, so no imported text can call the bot.
package backfill

import (
	"context"
	"iter"
	"math"
	"time"

	"beckon/internal/chat"
	"beckon/internal/clock"
	"beckon/internal/config"
	"beckon/internal/store"
)

const (
	// SQLite has no queue for writers. A waiting one looks again after up to half of what it has waited,
	// and at least every 100 ms, so the lock must stay free for that long.
	shortestPause = 30 * time.Millisecond
	longestPause  = 110 * time.Millisecond
	// touchInterval is how often an import that is only reading shows that it is alive.
	touchInterval = 10 * time.Second
	// A failed import removes at most cleanUpBatches of its messages, so that stopping a long one takes only seconds.
	cleanUpBatches = 50
	// cleanUpTimeout is for a database that has stopped answering.
	cleanUpTimeout = 2 * time.Minute
)

// Export is a file that has been checked.
type Export struct {
	Senders []chat.Person
	// SelfChosen are the senders' names that are their own choice, and not the exporting phone's.
	SelfChosen  []string
	First, Last time.Time
	// Entries may be read twice.
	Entries iter.Seq2[chat.Entry, error]
}

// Importer imports into one group. Only one may run on a database at a time.
type Importer struct {
	DB    *store.DB
	Group config.Group
	// Shared means that a running bot uses the database too, so the import pauses between transactions.
	Shared bool
	// Progress is told how many more entries have been dealt with.
	Progress func(entries int)
}

// Result counts what became of the entries. Its JSON is a public interface.
type Result struct {
	Added      int `json:"added"`
	Duplicates int `json:"duplicates"`
	// Withheld are those that were erased before, opted out, past the retention period, or have disappeared.
	Withheld int `json:"withheld"`
}

// Report is a Result with what disappearing timers did to it. Its JSON is a public interface.
type Report struct {
	Result
	// Expired are those of the withheld whose disappearing timer has run out.
	Expired int `json:"expired"`
	// Expiring are those of the added whose disappearing timer is running.
	Expiring int `json:"expiring"`
}

// run is one import under way.
type run struct {
	Importer
	id      store.ImportID
	group   chat.GroupID
	touched time.Time
	// first and last span the history as the import began.
	first, last time.Time
	timers      timerRecord

	// members has the member that each of the file's senders was as the import began, and isSender has their IDs.
	members  map[chat.Person]store.Member
	isSender map[chat.MemberID]bool
	// bareNames are the senders who were only a name, by store.NameKey.
	bareNames map[string]chat.MemberID
	// shownAs maps a member to the file's sender who is, or has the name of, that member.
	shownAs map[chat.MemberID]chat.MemberID
	// ties has the member whom a bare name turned out to be. They are merged when the import is published.
	ties map[chat.MemberID]store.Member
	// likelyTies is ties for the self-chosen names. Those are never merged, but the member's wishes hold for them.
	likelyTies map[chat.MemberID]store.Member

	result Report
}

// Import adds an export's messages. Nothing that it changes can be seen unless it succeeds. A name that it ties to a
// member may have earlier messages which that member wants erased, so the janitor should run afterwards.
func (i Importer) Import(ctx context.Context, export Export) (Report, error) {
	if err := i.discardUnpublished(ctx, math.MaxInt); err != nil {
		return Report{}, err
	}
	r := &run{
		Importer:   i,
		members:    map[chat.Person]store.Member{},
		isSender:   map[chat.MemberID]bool{},
		bareNames:  map[string]chat.MemberID{},
		shownAs:    map[chat.MemberID]chat.MemberID{},
		ties:       map[chat.MemberID]store.Member{},
		likelyTies: map[chat.MemberID]store.Member{},
	}
	if err := i.DB.Write(ctx, func(tx *store.Tx) error { return r.begin(ctx, tx, export) }); err != nil {
		return Report{}, err
	}
	if err := r.complete(ctx, export); err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpTimeout)
		defer cancel()
		// What this leaves stays hidden, for the next import or the bot to remove.
		_ = i.discardUnpublished(ctx, cleanUpBatches)
		return Report{}, err
	}
	return r.result, nil
}

// discardUnpublished removes the hidden messages of every import that did not finish, in at most so many batches.
func (i Importer) discardUnpublished(ctx context.Context, batches int) error {
	for range batches {
		id, err := i.DB.AbandonedImport(ctx, store.Forever())
		if err != nil {
			return err
		}
		if id == 0 {
			return nil
		}
		elapsed := clock.Stopwatch()
		if err := i.DB.Write(ctx, func(tx *store.Tx) error { return tx.DiscardImport(ctx, id) }); err != nil {
			return err
		}
		i.pauseForOtherWriters(ctx, elapsed())
	}
	return nil
}

// begin records the group, the file's senders and the start of the import.
func (r *run) begin(ctx context.Context, tx *store.Tx, export Export) error {
	var err error
	r.group, err = tx.EnsureGroup(ctx, r.Group.Name, r.Group.Address)
	if err != nil {
		return err
	}
	for _, sender := range export.Senders {
		if err := r.addSender(ctx, tx, sender); err != nil {
			return err
		}
	}
	for _, name := range export.SelfChosen {
		if err := tx.MarkSelfChosen(ctx, r.group, name); err != nil {
			return err
		}
	}
	r.first, r.last, err = tx.Span(ctx, r.group)
	if err != nil {
		return err
	}
	r.touched = r.DB.Now()
	r.id, err = tx.BeginImport(ctx, r.group, export.Last, r.touched)
	return err
}

// complete takes an import from its beginning to its publication.
func (r *run) complete(ctx context.Context, export Export) error {
	var err error
	r.timers, err = loadTimerRecord(ctx, r.DB.Reader, r.group)
	if err != nil {
		return err
	}
	if err := r.identifyNames(ctx, export); err != nil {
		return err
	}
	twins := r.newTwinFinder()
	for batch, err := range r.batches(export.Entries) {
		if err != nil {
			return err
		}
		if err := twins.match(ctx, batch); err != nil {
			return err
		}
		elapsed := clock.Stopwatch()
		if err := r.write(ctx, func(tx *store.Tx) error { return r.addBatch(ctx, tx, batch) }); err != nil {
			return err
		}
		r.Progress(len(batch))
		r.pauseForOtherWriters(ctx, elapsed())
	}
	return r.write(ctx, func(tx *store.Tx) error { return r.publish(ctx, tx, export) })
}

func (r *run) newTwinFinder() *twinFinder {
	return &twinFinder{
		db: r.DB.Reader, group: r.group, ownImport: r.id, first: r.first, last: r.last, shownAs: r.shownAs,
		minutes: map[int64]*storedMinute{},
	}
}

// publish makes the import's messages visible, and merges each tied name into its member.
func (r *run) publish(ctx context.Context, tx *store.Tx, export Export) error {
	if r.result.Added > 0 {
		if err := tx.DropStages(ctx, r.group, export.First, export.Last); err != nil {
			return err
		}
	}
	for name, member := range r.ties {
		if err := tx.MergeMember(ctx, name, member.ID); err != nil {
			return err
		}
	}
	return tx.PublishImport(ctx, r.id)
}

// write runs a transaction of the import, unless that has been discarded.
func (r *run) write(ctx context.Context, change func(*store.Tx) error) error {
	r.touched = r.DB.Now()
	return r.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.TouchImport(ctx, r.id, r.touched); err != nil {
			return err
		}
		return change(tx)
	})
}

// keepAlive shows that an import which is only reading still runs, so that the janitor doesn't discard it.
func (r *run) keepAlive(ctx context.Context) error {
	if r.DB.Now().Sub(r.touched) < touchInterval {
		return ctx.Err()
	}
	return r.write(ctx, func(*store.Tx) error { return nil })
}

// pauseForOtherWriters leaves the database free for a moment, after a transaction that took a given time.
func (i Importer) pauseForOtherWriters(ctx context.Context, took time.Duration) {
	if !i.Shared {
		return
	}
	pause := min(max(took/2, shortestPause), longestPause)
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
}
