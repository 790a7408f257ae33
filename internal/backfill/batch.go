package backfill

import (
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
	// isDuplicate is set once twin has been found.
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

// isFull keeps a minute's messages together, so that they are matched together, unless there is no end to them.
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
