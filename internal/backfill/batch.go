package backfill

import (
	"context"
	"iter"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	batchSize = 500
	// batchBytes bounds a batch's text. Indexing a text takes many times its size, until the transaction ends.
	batchBytes = 512 << 10
)

// item is an entry on its way into the history.
type item struct {
	store.Message
	// isDuplicate means that the history already has this message. That stored copy is its twin.
	isDuplicate bool
	twin        store.Candidate
}

func minuteOf(t time.Time) int64 { return t.Unix() / 60 }

// batches cuts the entries into what one transaction stores. A batch is good only until the next is asked for.
func (r *run) batches(entries iter.Seq2[chat.Entry, error]) iter.Seq2[[]item, error] {
	return func(yield func([]item, error) bool) {
		var batch []item
		size := 0
		for entry, err := range entries {
			if err != nil {
				yield(nil, err)
				return
			}
			if isFull(batch, size, entry.Time) {
				if !yield(batch, nil) {
					return
				}
				clear(batch)
				batch, size = batch[:0], 0
			}
			batch = append(batch, item{Message: r.messageOf(entry)})
			size += len(entry.Text)
		}
		yield(batch, nil)
	}
}

// isFull reports whether a batch should end before an entry of the given time. One minute's messages must be matched
// together, so a batch ends within a minute only if it has grown far too large.
func isFull(batch []item, size int, next time.Time) bool {
	if len(batch) >= 4*batchSize || size >= batchBytes {
		return true
	}
	return len(batch) >= batchSize && minuteOf(batch[len(batch)-1].Time) != minuteOf(next)
}

func (r *run) messageOf(entry chat.Entry) store.Message {
	message := store.Message{
		Group: r.group, Sender: r.members[entry.Sender], Source: chat.SourceImport, Time: entry.Time,
		Kind: entry.Kind, Text: entry.Text, Forwarded: entry.Forwarded,
	}
	if lifetime := r.timers.lifetimeOf(entry); lifetime > 0 {
		message.Expires = entry.Time.Add(lifetime)
	}
	return message
}

// addBatch stores those of a batch's messages that may be stored, and counts what became of each.
func (r *run) addBatch(ctx context.Context, tx *store.Tx, batch []item) error {
	// A member may opt out while a long import runs.
	absences, err := r.loadAbsences(ctx, tx)
	if err != nil {
		return err
	}
	for _, it := range batch {
		if it.isDuplicate {
			r.result.Duplicates++
			continue
		}
		hasExpired := !it.Expires.IsZero() && !it.Expires.After(r.DB.Now())
		if hasExpired {
			r.result.Withheld++
			r.result.Expired++
			continue
		}
		added, err := r.addMessage(ctx, tx, it.Message, absences)
		if err != nil {
			return err
		}
		if !added {
			r.result.Withheld++
			continue
		}
		r.result.Added++
		if !it.Expires.IsZero() {
			r.result.Expiring++
		}
	}
	return nil
}

// addMessage reports false for a message that may not be stored.
func (r *run) addMessage(ctx context.Context, tx *store.Tx, message store.Message, absent absences) (bool, error) {
	retention := r.Group.Bot.Retention
	isTooOld := retention > 0 && r.DB.Now().Sub(message.Time) > retention
	if isTooOld || absent.cover(message) {
		return false, nil
	}
	erased, err := r.wasErased(ctx, tx, message)
	if err != nil {
		return false, err
	}
	if erased {
		return false, nil
	}
	id, err := tx.AddImported(ctx, r.id, message)
	if err != nil {
		return false, err
	}
	return id != 0, nil
}

// wasErased reports whether a message was erased before. It also asks under the member whom a name turned out to be,
// since an attachment is known only together with its sender.
func (r *run) wasErased(ctx context.Context, tx *store.Tx, message store.Message) (bool, error) {
	erased, err := tx.WasErased(ctx, message)
	if err != nil {
		return false, err
	}
	member, found := r.memberBehind(message.Sender.ID)
	if erased || !found {
		return erased, nil
	}
	message.Sender = member
	return tx.WasErased(ctx, message)
}
