package store

import (
	"context"
	"time"
)

// Loss counts what the present database holds and a backup doesn't.
type Loss struct {
	Messages, Lessons, Reminders int
}

// LossFrom compares a backup, after CarryOver, with the present database.
func (r Reader) LossFrom(ctx context.Context, present Reader) (Loss, error) {
	messages, err := r.countMissingMessages(ctx, present)
	if err != nil {
		return Loss{}, err
	}
	lessons, err := r.countMissingCreations(ctx, present, `SELECT id, created_at FROM lessons`)
	if err != nil {
		return Loss{}, err
	}
	reminders, err := r.countMissingCreations(ctx, present, `SELECT id, created_at FROM reminders`)
	if err != nil {
		return Loss{}, err
	}
	return Loss{Messages: messages, Lessons: lessons, Reminders: reminders}, nil
}

// countMissingMessages compares by time and fingerprint, which imported messages have too.
func (r Reader) countMissingMessages(ctx context.Context, present Reader) (int, error) {
	type mark struct{ sent, fingerprint int64 }
	scan := func(row scanner) (mark, error) {
		var m mark
		err := row.Scan(&m.sent, &m.fingerprint)
		return m, err
	}
	const query = `SELECT sent_at, digest FROM history WHERE expires_at = 0 OR expires_at > $1`
	now := millis(r.Now())
	restored, err := queryAll(ctx, r, scan, query, now)
	if err != nil {
		return 0, err
	}
	held, err := queryAll(ctx, present, scan, query, now)
	if err != nil {
		return 0, err
	}
	return countMissing(held, restored), nil
}

func (r Reader) countMissingCreations(ctx context.Context, present Reader, query string) (int, error) {
	restored, err := queryAll(ctx, r, scanCreation, query)
	if err != nil {
		return 0, err
	}
	held, err := queryAll(ctx, present, scanCreation, query)
	if err != nil {
		return 0, err
	}
	return countMissing(held, restored), nil
}

// countMissing counts the values of held that have no counterpart of their own in restored.
func countMissing[T comparable](held, restored []T) int {
	unmatched := map[T]int{}
	for _, value := range restored {
		unmatched[value]++
	}
	missing := 0
	for _, value := range held {
		if unmatched[value] == 0 {
			missing++
		} else {
			unmatched[value]--
		}
	}
	return missing
}

// Contents is the size of a history.
type Contents struct {
	Messages int
	// Latest is the time of the last message, or zero.
	Latest time.Time
}

// Contents counts the messages of all groups.
func (r Reader) Contents(ctx context.Context) (Contents, error) {
	scan := func(row scanner) (Contents, error) {
		var c Contents
		err := row.Scan(&c.Messages, timeOf(&c.Latest))
		return c, err
	}
	contents, _, err := queryOne(ctx, r, scan, `SELECT COUNT(*), MAX(sent_at) FROM history`)
	return contents, err
}
