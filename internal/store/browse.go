package store

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
)

// nearIDs is how far from an erased message's ID a neighbour is looked for. All groups draw on the same IDs, so
// without a limit the search could read every other group's messages.
const nearIDs = 500

// isUnexpired is the condition for a message m whose timer hasn't run out. The sweep that erases it comes a little
// later.
func isUnexpired(args *arguments, now time.Time) string {
	return `(m.expires_at = 0 OR m.expires_at > ` + args.add(millis(now)) + `)`
}

// FirstUnexpired returns the first messages of a stretch, oldest first. It doesn't count the rest, so it takes the
// same time however long the stretch is.
func (r Reader) FirstUnexpired(ctx context.Context, s Stretch, now time.Time) ([]Message, error) {
	messages, err := r.unexpiredOfEachSender(ctx, s, now, oldestFirst)
	if err != nil {
		return nil, err
	}
	return messages[:min(len(messages), s.Limit)], nil
}

// LastUnexpired is FirstUnexpired for the last messages of a stretch. They too come oldest first.
func (r Reader) LastUnexpired(ctx context.Context, s Stretch, now time.Time) ([]Message, error) {
	messages, err := r.unexpiredOfEachSender(ctx, s, now, newestFirst)
	if err != nil {
		return nil, err
	}
	return messages[max(0, len(messages)-s.Limit):], nil
}

// unexpiredOfEachSender takes up to the limit from each sender in one direction, and returns all oldest first.
func (r Reader) unexpiredOfEachSender(ctx context.Context, s Stretch, now time.Time, way direction) ([]Message, error) {
	var messages []Message
	for _, sender := range eachOrAnyone(s.Senders) {
		var args arguments
		query := selectMessage + `WHERE ` + s.condition(&args, sender) + ` AND ` + isUnexpired(&args, now) +
			stretchOrder(sender, way) + args.limit(s.Limit)
		some, err := queryAll(ctx, r, scanMessage, query, args...)
		if err != nil {
			return nil, err
		}
		messages = append(messages, some...)
	}
	slices.SortFunc(messages, func(a, b Message) int { return a.Position().Compare(b.Position()) })
	return messages, nil
}

// UnexpiredByID returns those of a group's messages that have these IDs, the bot's included.
func (r Reader) UnexpiredByID(
	ctx context.Context, group chat.GroupID, ids []chat.MessageID, now time.Time,
) (map[chat.MessageID]Message, error) {
	args := argumentsAfterIDs()
	// The "+ 0" keeps the planner from reading the whole group through its index.
	query := selectMessage + `WHERE m.id IN` + idPlaceholders + `AND m.group_id + 0 = ` + args.add(group) + `
		AND ` + isUnexpired(&args, now)
	messages, err := queryAllByID(ctx, r, scanMessage, query, ids, args)
	if err != nil {
		return nil, err
	}
	byID := make(map[chat.MessageID]Message, len(messages))
	for _, m := range messages {
		byID[m.ID] = m
	}
	return byID, nil
}

// UnexpiredNear returns a group's message with this ID, or else the one that was stored closest to it.
func (r Reader) UnexpiredNear(
	ctx context.Context, group chat.GroupID, id chat.MessageID, now time.Time,
) (Message, bool, error) {
	var args arguments
	query := selectMessage + `WHERE m.id BETWEEN ` + args.add(id-nearIDs) + ` AND ` + args.add(id+nearIDs) + `
		AND m.group_id + 0 = ` + args.add(group) + ` AND ` + isUnexpired(&args, now) + `
		ORDER BY ABS(m.id - ` + args.add(id) + `), m.id LIMIT 1`
	return queryOne(ctx, r, scanMessage, query, args...)
}
