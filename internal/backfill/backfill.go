// Package backfill adds an export's messages to a group's history, all of them or none. They never
// pass through ingest's decisions, so no imported text can call the bot.
package backfill

import (
	"context"
	"errors"
	"iter"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

const (
	batchSize = 500
	// SQLite has no queue for writers. A waiting one looks again after up to half of what it has waited,
	// and at least every 100 ms, so the lock must stay free for that long.
	shortestPause, longestPause = 30 * time.Millisecond, 110 * time.Millisecond
)

// Export is a file that has been checked.
type Export struct {
	Senders     []chat.Person
	First, Last time.Time
	Entries     iter.Seq2[chat.Entry, error]
}

// Importer imports into one group. Only one may run on a database at a time.
type Importer struct {
	DB    *store.DB
	Group config.Group
	// Shared has it pause between transactions, for a running bot.
	Shared bool
	// Progress is told how many more entries have been dealt with.
	Progress func(entries int)
}

// Result counts what became of the entries. Its JSON is a public interface.
type Result struct {
	Added      int `json:"added"`
	Duplicates int `json:"duplicates"`
	// Withheld are those that were erased before, opted out, or past the retention period.
	Withheld int `json:"withheld"`
}

// run is one import under way.
type run struct {
	Importer
	id      store.ImportID
	group   chat.GroupID
	members map[chat.Person]store.Member
	twins   twinFinder
	result  Result
}

// Import changes nothing that can be seen unless it returns nil.
func (i Importer) Import(ctx context.Context, export Export) (Result, error) {
	if err := i.discardUnpublished(ctx); err != nil {
		return Result{}, err
	}
	r := &run{Importer: i, members: map[chat.Person]store.Member{}}
	if err := i.DB.Write(ctx, func(tx *store.Tx) error { return r.begin(ctx, tx, export) }); err != nil {
		return Result{}, err
	}
	err := r.addAll(ctx, export.Entries)
	if err == nil {
		err = r.write(ctx, func(tx *store.Tx) error {
			if r.result.Added > 0 {
				if err := tx.DropStages(ctx, r.group, export.First, export.Last); err != nil {
					return err
				}
			}
			return errors.Join(r.twins.tieNames(ctx, tx), tx.PublishImport(ctx, r.id))
		})
	}
	if err != nil {
		// What this doesn't get to stays hidden, for the next import or the bot to remove.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
		defer cancel()
		_ = i.discardUnpublished(ctx)
		return Result{}, err
	}
	return r.result, nil
}

func (i Importer) discardUnpublished(ctx context.Context) error {
	for {
		id, err := i.DB.AbandonedImport(ctx, store.Forever())
		if err != nil || id == 0 {
			return err
		}
		began := time.Now()
		if err := i.DB.Write(ctx, func(tx *store.Tx) error { return tx.DiscardImport(ctx, id) }); err != nil {
			return err
		}
		i.makeWay(ctx, began)
	}
}

func (r *run) begin(ctx context.Context, tx *store.Tx, export Export) (err error) {
	if r.group, err = tx.EnsureGroup(ctx, r.Group.Name, r.Group.Address); err != nil {
		return err
	}
	speakers, err := tx.Speakers(ctx, r.group)
	if err != nil {
		return err
	}
	r.twins = newTwinFinder()
	for _, sender := range export.Senders {
		if r.members[sender], err = r.member(ctx, tx, speakers, sender); err != nil {
			return err
		}
		r.twins.named[r.members[sender].ID] = true
	}
	if r.twins.first, r.twins.last, err = tx.Span(ctx, r.group); err != nil {
		return err
	}
	r.id, err = tx.BeginImport(ctx, r.group, export.Last, time.Now())
	return err
}

func (r *run) member(ctx context.Context, tx *store.Tx, speakers []store.Speaker, sender chat.Person) (store.Member, error) {
	if sender.HasAccount() {
		return tx.EnsureMember(ctx, sender)
	}
	if namesake, found := store.Namesake(speakers, sender.Name); found {
		if err := tx.TieName(ctx, r.group, sender.Name, namesake.ID); err != nil {
			return store.Member{}, err
		}
	}
	return tx.EnsureNamedMember(ctx, r.group, sender.Name)
}

func (r *run) addAll(ctx context.Context, entries iter.Seq2[chat.Entry, error]) error {
	var batch []store.Message
	for entry, err := range entries {
		if err != nil {
			return err
		}
		// A minute's messages are matched together, unless there is no end to them.
		if n := len(batch); n >= 4*batchSize || n >= batchSize && !sameMinute(batch[n-1].Time, entry.Time) {
			if err := r.add(ctx, batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
		batch = append(batch, store.Message{
			Group: r.group, Sender: r.members[entry.Sender], Source: chat.SourceImport, Time: entry.Time, Kind: entry.Kind, Text: entry.Text,
		})
	}
	return r.add(ctx, batch)
}

func (r *run) add(ctx context.Context, batch []store.Message) error {
	defer r.Progress(len(batch))
	fresh, err := r.twins.withoutTwins(ctx, r.DB.Reader, r.id, batch)
	if r.result.Duplicates += len(batch) - len(fresh); err != nil {
		return err
	}
	defer r.makeWay(ctx, time.Now())
	return r.write(ctx, func(tx *store.Tx) error {
		for _, message := range fresh {
			added, err := r.addOne(ctx, tx, message)
			switch {
			case err != nil:
				return err
			case added:
				r.result.Added++
			default:
				r.result.Withheld++
			}
		}
		return nil
	})
}

func (r *run) addOne(ctx context.Context, tx *store.Tx, message store.Message) (bool, error) {
	if retention := r.Group.Bot.Retention; retention > 0 && time.Since(message.Time) > retention {
		return false, nil
	}
	if erased, err := tx.WasErased(ctx, message); err != nil || erased {
		return false, err
	}
	id, err := tx.AddImported(ctx, r.id, message)
	return id != 0, err
}

func (r *run) write(ctx context.Context, change func(*store.Tx) error) error {
	return r.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.TouchImport(ctx, r.id, time.Now()); err != nil {
			return err
		}
		return change(tx)
	})
}

// makeWay pauses after a transaction that began at a given time.
func (i Importer) makeWay(ctx context.Context, began time.Time) {
	if i.Shared {
		select {
		case <-ctx.Done():
		case <-time.After(min(max(time.Since(began)/2, shortestPause), longestPause)):
		}
	}
}
