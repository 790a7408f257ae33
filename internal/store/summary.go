package store

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"beckon/internal/chat"
)

// Position is a place in a group's history, which is ordered by time and then as stored.
type Position struct {
	Time time.Time
	ID   chat.MessageID
}

// Position is the message's place.
func (m Message) Position() Position { return Position{m.Time, m.ID} }

// Before is the place just before every message of a time.
func Before(t time.Time) Position { return Position{Time: t} }

// Compare orders two places.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(millis(p.Time), millis(other.Time)), cmp.Compare(p.ID, other.ID))
}

// Range is a run of people's messages, as they were when it was read.
type Range struct {
	First, Last Position
	Count       int
	// Checksum changes when one of the messages is edited, or swapped for another.
	Checksum int64
}

// Range is the message alone.
func (m Message) Range() Range {
	return Range{m.Position(), m.Position(), 1, int64(m.ID) + int64(chat.Fingerprint(m.Kind, m.Text)) + millis(m.Edited)%math.MaxInt32}
}

// Spans reports whether a place lies between the range's ends.
func (r Range) Spans(p Position) bool { return r.First.Compare(p) <= 0 && r.Last.Compare(p) >= 0 }

// Join adds the range that comes next.
func (r Range) Join(next Range) Range {
	if r.Count == 0 {
		return next
	}
	return Range{r.First, next.Last, r.Count + next.Count, r.Checksum + next.Checksum}
}

// SummaryKind is what a summary is for.
type SummaryKind string

// The kinds of summary.
const (
	// SummaryStage is a step toward a longer summary, which any other may reuse.
	SummaryStage   SummaryKind = "stage"
	SummaryRolling SummaryKind = "rolling"
	SummaryDigest  SummaryKind = "digest"
	// SummaryPosted has no text. It ties a post to the messages that it was made from.
	SummaryPosted SummaryKind = "posted"
)

// Summary is what a model wrote about a range. It is as untrusted as the messages, and goes with any of them.
type Summary struct {
	Group chat.GroupID
	Kind  SummaryKind
	Range
	// Level counts the rounds of summarising behind a stage, from 1.
	Level   int
	Text    string
	Created time.Time
}

const (
	membersMessagesBetween = `m.group_id = $1 AND m.member_id IS NOT NULL AND (m.sent_at, m.id) > ($2, $3) AND (m.sent_at, m.id) < ($4, $5) `
	selectSummary          = `SELECT group_id, kind, first_at, first_id, last_at, last_id, messages, seal, level, text, created_at FROM summaries `
)

func scanSummary(row scanner) (Summary, error) {
	var s Summary
	err := row.Scan(&s.Group, &s.Kind, timeOf(&s.First.Time), &s.First.ID, timeOf(&s.Last.Time), &s.Last.ID,
		&s.Count, &s.Checksum, &s.Level, &s.Text, timeOf(&s.Created))
	return s, err
}

// LatestBetween returns people's last messages between two places, newest first.
func (r Reader) LatestBetween(ctx context.Context, group chat.GroupID, after, before Position, limit int) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`WHERE `+membersMessagesBetween+`ORDER BY m.sent_at DESC, m.id DESC LIMIT $6`,
		group, millis(after.Time), after.ID, millis(before.Time), before.ID, limit)
}

// EarliestBetween returns people's first messages between two places, oldest first.
func (r Reader) EarliestBetween(ctx context.Context, group chat.GroupID, after, before Position, limit int) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`WHERE `+membersMessagesBetween+`ORDER BY m.sent_at, m.id LIMIT $6`,
		group, millis(after.Time), after.ID, millis(before.Time), before.ID, limit)
}

// CountBetween counts people's messages between two places.
func (r Reader) CountBetween(ctx context.Context, group chat.GroupID, after, before Position) (int, error) {
	return queryValue[int](ctx, r, `SELECT COUNT(*) FROM history m WHERE `+membersMessagesBetween, group, millis(after.Time), after.ID, millis(before.Time), before.ID)
}

// LatestBy returns a member's last messages before a place, newest first.
func (r Reader) LatestBy(ctx context.Context, group chat.GroupID, member chat.MemberID, before Position, limit int) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`
		WHERE m.member_id = $2 AND m.group_id = $1 AND (m.sent_at, m.id) < ($3, $4) ORDER BY m.sent_at DESC, m.id DESC LIMIT $5`,
		group, member, millis(before.Time), before.ID, limit)
}

// Intact reports whether a range still holds just the messages that it did.
func (r Reader) Intact(ctx context.Context, group chat.GroupID, span Range) (bool, error) {
	return queryValue[bool](ctx, r, `
		SELECT COUNT(*) = $6 AND COALESCE(SUM(m.id + m.digest + m.edited_at % 2147483647), 0) = $7 FROM history m WHERE `+membersMessagesBetween,
		group, millis(span.First.Time), span.First.ID-1, millis(span.Last.Time), span.Last.ID+1, span.Count, span.Checksum)
}

// ReadThrough returns the highest ID among the messages that a range held when it was read, so that any with a
// higher one came later. It returns zero if the IDs don't tell the two apart.
func (r Reader) ReadThrough(ctx context.Context, group chat.GroupID, span Range) (chat.MessageID, error) {
	return queryValue[chat.MessageID](ctx, r, `
		SELECT CASE WHEN SUM(seal) = $7 THEN MAX(id) ELSE 0 END FROM (
			SELECT m.id, m.id + m.digest + m.edited_at % 2147483647 AS seal FROM history m WHERE `+membersMessagesBetween+`
			ORDER BY m.id LIMIT CAST($6 AS BIGINT)) earliest`,
		group, millis(span.First.Time), span.First.ID-1, millis(span.Last.Time), span.Last.ID+1, span.Count, span.Checksum)
}

// ErrSummaryOutdated refuses a summary, or a post of one, whose messages have changed since the model read them.
var ErrSummaryOutdated = errors.New("the summary's messages have changed")

// AddSummary stores a summary, or returns ErrSummaryOutdated. A group has only one rolling summary.
func (tx *Tx) AddSummary(ctx context.Context, s Summary) error { return tx.addSummary(ctx, s, "") }

func (tx *Tx) addSummary(ctx context.Context, s Summary, post string) error {
	// What was erased while the model read it must not live on in a summary.
	intact, err := tx.Intact(ctx, s.Group, s.Range)
	if err != nil {
		return err
	}
	if !intact {
		return ErrSummaryOutdated
	}
	if s.Kind == SummaryRolling {
		if err := tx.exec(ctx, `DELETE FROM summaries WHERE group_id = $1 AND kind = 'rolling'`, s.Group); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `
		INSERT INTO summaries (group_id, kind, first_at, first_id, last_at, last_id, messages, seal, level, text, post_id, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`,
		s.Group, s.Kind, millis(s.First.Time), s.First.ID, millis(s.Last.Time), s.Last.ID, s.Count, s.Checksum, s.Level, s.Text, post, millis(tx.Now()))
}

// StagesEnding returns the stages that begin after a place and end from one time to another, the widest first.
func (r Reader) StagesEnding(
	ctx context.Context, group chat.GroupID, after Position, from, to time.Time,
) ([]Summary, error) {
	return queryAll(ctx, r, scanSummary, selectSummary+`
		WHERE group_id = $1 AND kind = 'stage' AND (first_at, first_id) > ($2, $3) AND last_at >= $4 AND last_at <= $5
		ORDER BY messages DESC, level DESC`, group, millis(after.Time), after.ID, millis(from), millis(to))
}

// RollingSummary returns a group's running summary, if it has one.
func (r Reader) RollingSummary(ctx context.Context, group chat.GroupID) (Summary, bool, error) {
	return queryOne(ctx, r, scanSummary, selectSummary+`WHERE group_id = $1 AND kind = 'rolling'`, group)
}

// Digests returns the stored digests that reach into a period, newest first.
func (r Reader) Digests(ctx context.Context, group chat.GroupID, from, until time.Time, limit int) ([]Summary, error) {
	return queryAll(ctx, r, scanSummary, selectSummary+`
		WHERE group_id = $1 AND kind = 'digest' AND last_at >= $2 AND first_at < $3 ORDER BY last_at DESC, id DESC LIMIT $4`,
		group, millis(from), millis(until), limit)
}

// dropSummariesOf removes what was made from a message, and returns the posts among that.
func (tx *Tx) dropSummariesOf(ctx context.Context, m Message) ([]string, error) {
	if m.FromBot() {
		return nil, nil
	}
	posts, err := queryAll(ctx, tx.Reader, scanColumn[string], `
		DELETE FROM summaries WHERE group_id = $1 AND last_at >= $2 AND (last_at, last_id) >= ($2, $3) AND (first_at, first_id) <= ($2, $3)
		RETURNING post_id`, m.Group, millis(m.Time), m.ID)
	return slices.DeleteFunc(posts, func(post string) bool { return post == "" }), err
}

// DropStages removes the stages and the rolling summary that a period runs into, since they lack
// what has just been added there.
func (tx *Tx) DropStages(ctx context.Context, group chat.GroupID, from, to time.Time) error {
	return tx.exec(ctx, `DELETE FROM summaries WHERE group_id = $1 AND last_at > $2 AND first_at <= $3 AND kind IN ('stage', 'rolling')`,
		group, millis(from), millis(to))
}
