package store

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/terms"
)

// evidence holds for a message m that a search may return: a person's, and no call to the bot.
const evidence = ` m.member_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM questions WHERE message_id = m.id) `

// indexTerms is what a message is found by.
func indexTerms(m Message) string { return strings.Join(terms.Index(m.Text), " ") }

// Holders returns the last stored of a group's messages that have a term, by rising ID.
// It is the one query of a search that is particular to SQLite.
func (r Reader) Holders(ctx context.Context, group chat.GroupID, term string, limit int) ([]chat.MessageID, error) {
	// Looking each message up costs far more than reading the list, so it is done only during an import.
	return r.ids(ctx, `
		SELECT t.rowid - $1 AS id FROM message_terms t
		WHERE message_terms MATCH $2 AND t.rowid > $1 AND t.rowid < $1 + (1 << 40)
			AND t.rowid - $1 NOT IN (SELECT message_id FROM questions)
			AND (NOT EXISTS (SELECT 1 FROM imports WHERE group_id = $3) OR EXISTS (SELECT 1 FROM history WHERE id = t.rowid - $1))
		ORDER BY t.rowid DESC LIMIT $4`, int64(group)<<40, `"`+term+`"`, group, limit)
}

// Scope narrows a group's history. A zero field narrows nothing.
type Scope struct {
	Group       chat.GroupID
	Sender      chat.MemberID
	From, Until time.Time
}

func (s Scope) condition() (string, []any) {
	until := int64(1 << 62)
	if !s.Until.IsZero() {
		until = millis(s.Until)
	}
	const within = ` m.group_id = $2 AND m.sent_at >= $3 AND m.sent_at < $4 `
	if s.Sender == 0 {
		return within, []any{s.Group, millis(s.From), until}
	}
	return within + `AND m.member_id = $5 `, []any{s.Group, millis(s.From), until, s.Sender}
}

// Within returns the IDs of the latest rows in a scope, rising. It reads only an index, so some may be hidden.
func (r Reader) Within(ctx context.Context, scope Scope, limit int) ([]chat.MessageID, error) {
	condition, args := scope.condition()
	return r.ids(ctx, `SELECT m.id FROM messages m WHERE`+condition+`ORDER BY m.sent_at DESC LIMIT $1`, append([]any{limit}, args...)...)
}

// Latest returns the last messages in a scope that a search may return, newest first.
func (r Reader) Latest(ctx context.Context, scope Scope, limit int) ([]Message, error) {
	condition, args := scope.condition()
	return all(ctx, r, scanMessage, selectMessage+`WHERE`+condition+`AND m.text <> '' AND`+evidence+`
		ORDER BY m.sent_at DESC, m.id DESC LIMIT $1`, append([]any{limit}, args...)...)
}

// ids reads a query's column of IDs as one value, which is several times quicker than a row for each.
func (r Reader) ids(ctx context.Context, query string, args ...any) ([]chat.MessageID, error) {
	joined, err := value[string](ctx, r, `SELECT COALESCE(string_agg(CAST(id AS TEXT), ' '), '') FROM (`+query+`) found`, args...)
	if err != nil {
		return nil, err
	}
	ids := make([]chat.MessageID, 0, strings.Count(joined, " ")+1)
	for field := range strings.FieldsSeq(joined) {
		id, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return nil, fmt.Errorf("read an ID: %w", err)
		}
		ids = append(ids, chat.MessageID(id))
	}
	slices.Sort(ids)
	return ids, nil
}

// idList writes IDs for an IN clause.
func idList(ids []chat.MessageID) string {
	list := []byte("(0")
	for _, id := range ids {
		list = strconv.AppendInt(append(list, ','), int64(id), 10)
	}
	return string(list) + ")"
}

// Evidence returns those of a group's messages with these IDs that a search may return, in no order.
func (r Reader) Evidence(ctx context.Context, group chat.GroupID, ids []chat.MessageID) ([]Message, error) {
	// The sum keeps the planner from reading the whole group through its index.
	return all(ctx, r, scanMessage, selectMessage+`WHERE m.id IN `+idList(ids)+` AND m.group_id + 0 = $1 AND`+evidence, group)
}

// Senders returns the members who have written in a group.
func (r Reader) Senders(ctx context.Context, group chat.GroupID) ([]Member, error) {
	return all(ctx, r, scanMember, selectMember+`WHERE EXISTS (SELECT 1 FROM history WHERE member_id = members.id AND group_id = $1)`, group)
}
