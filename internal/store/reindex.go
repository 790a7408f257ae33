package store

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/clock"
	"beckon/internal/terms"
)

// A batch of a rebuild ends at any of these limits, so that its transaction doesn't hold up a message. It always
// takes at least one message.
const (
	reindexBatchSize  = 500
	reindexBatchBytes = 256 << 10
	reindexBatchTime  = 100 * time.Millisecond
)

// IndexState says how far the stored messages have been given the terms of terms.Version.
type IndexState struct {
	// IsOutdated means that the messages after RebuiltTo may still have an earlier version's terms.
	IsOutdated bool
	RebuiltTo  chat.MessageID

	version     int
	lastMessage chat.MessageID
}

// Percent estimates how much of an outdated index has been rebuilt.
func (s IndexState) Percent() int {
	// The last messages may have been erased since the last batch.
	return int(min(100*s.RebuiltTo/max(s.lastMessage, 1), 99))
}

// IndexState reads how the search index stands.
func (r Reader) IndexState(ctx context.Context) (IndexState, error) {
	scan := func(row scanner) (IndexState, error) {
		var s IndexState
		err := row.Scan(&s.version, &s.RebuiltTo, &s.IsOutdated, &s.lastMessage)
		return s, err
	}
	state, _, err := queryOne(ctx, r, scan, `
		SELECT version, rebuilt_to, is_complete = 0, (SELECT COALESCE(MAX(id), 0) FROM messages) FROM search_index`)
	if err != nil {
		return IndexState{}, err
	}
	switch {
	case state.version < terms.Version:
		// What was rebuilt for an earlier version must be rebuilt again.
		state.IsOutdated = true
		state.RebuiltTo = 0
	case state.version > terms.Version:
		// A newer Beckon has begun a rebuild since this one opened the database, and this one would undo it.
		state.IsOutdated = false
	}
	return state, nil
}

// checkIndexVersion refuses a newer Beckon's index, to which this one would add terms that no rebuild replaces.
// A database without messages has nothing to rebuild, so it gets the current version at once.
func (db *DB) checkIndexVersion(ctx context.Context) error {
	// The migrations have opened the writer's connection, so this needs no other.
	onWriter := Reader{conn: db.writer, postgres: db.postgres, clock: db.clock}
	state, err := onWriter.IndexState(ctx)
	if err != nil {
		return err
	}
	if state.version > terms.Version {
		return fmt.Errorf("a newer Beckon wrote it (search index %d; this one reads up to %d), so update Beckon",
			state.version, terms.Version)
	}
	if state.IsOutdated && state.lastMessage == 0 {
		return db.Write(ctx, func(tx *Tx) error { return tx.ReindexBatch(ctx) })
	}
	return nil
}

// ReindexBatch gives the next messages of an outdated index their current terms, and records how far it got.
//
// It reads the messages in the transaction that writes their terms, so no edit or erasure comes in between. It goes
// from the first message to the last, and so it also reaches those that an older Beckon stores during an upgrade.
func (tx *Tx) ReindexBatch(ctx context.Context) error {
	elapsed := clock.Stopwatch()
	state, err := tx.IndexState(ctx)
	if err != nil {
		return err
	}
	if !state.IsOutdated {
		return nil
	}
	batch, err := tx.nextToReindex(ctx, state.RebuiltTo)
	if err != nil {
		return err
	}
	rebuiltTo := state.RebuiltTo
	for _, m := range batch {
		if err := tx.reindex(ctx, m); err != nil {
			return err
		}
		rebuiltTo = m.ID
		if elapsed() > reindexBatchTime {
			break
		}
	}
	isComplete := rebuiltTo >= state.lastMessage
	// The documents' passages come after the messages.
	if isComplete {
		if isComplete, err = tx.reindexPassages(ctx); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `UPDATE search_index SET version = $1, rebuilt_to = $2, is_complete = $3`,
		terms.Version, rebuiltTo, isComplete)
}

// indexedMessage is a message's ID and words, with the terms that are stored for it.
type indexedMessage struct {
	Message
	storedTerms string
}

func (tx *Tx) reindex(ctx context.Context, m indexedMessage) error {
	current := indexTerms(m.Message)
	if current == m.storedTerms {
		return nil
	}
	// Setting any other column, such as the text, would have the triggers take this for an edit.
	return tx.exec(ctx, `UPDATE messages SET terms = $2 WHERE id = $1`, m.ID, current)
}

// nextToReindex reads a batch of the messages after an ID. It includes the hidden ones of an unfinished import,
// which may yet be published.
func (r Reader) nextToReindex(ctx context.Context, after chat.MessageID) ([]indexedMessage, error) {
	last, err := r.endOfReindexBatch(ctx, after)
	if err != nil {
		return nil, err
	}
	scan := func(row scanner) (indexedMessage, error) {
		var m indexedMessage
		err := row.Scan(&m.ID, &m.Text, &m.Preview, &m.Transcript, &m.storedTerms)
		return m, err
	}
	return queryAll(ctx, r, scan, `
		SELECT id, text, preview, transcript, terms FROM messages WHERE id > $1 AND id <= $2 ORDER BY id`, after, last)
}

// endOfReindexBatch returns the ID of a batch's last message. It reads only sizes, so long texts take no memory.
func (r Reader) endOfReindexBatch(ctx context.Context, after chat.MessageID) (chat.MessageID, error) {
	return queryValue[chat.MessageID](ctx, r, `
		SELECT COALESCE(MAX(id), 0) FROM (
			SELECT id, SUM(size) OVER (ORDER BY id) - size AS size_before FROM (
				SELECT id, octet_length(text) + octet_length(preview) + octet_length(transcript) AS size
				FROM messages WHERE id > $1 ORDER BY id LIMIT CAST($2 AS BIGINT)) sized) summed
		WHERE size_before < $3`, after, reindexBatchSize, reindexBatchBytes)
}
