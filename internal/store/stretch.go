package store

import (
	"context"
	"slices"

	"beckon/internal/chat"
)

// Stretch is a part of a group's history.
type Stretch struct {
	Group chat.GroupID
	// Senders, if set, leaves out everyone else's messages, and the bot's.
	Senders []chat.MemberID
	// After and Before are both outside the stretch. A zero Before leaves it open.
	After, Before Position
	Limit         int
}

// Stretch returns the first messages of a stretch, oldest first, and counts all that it has.
func (r Reader) Stretch(ctx context.Context, s Stretch) (messages []Message, total int, err error) {
	s.Limit = max(0, s.Limit)
	// The index gives one sender's messages in order. Those of several would all have to be read and sorted.
	for _, sender := range eachOrAnyone(s.Senders) {
		some, count, err := r.stretchOfSender(ctx, s, sender)
		if err != nil {
			return nil, 0, err
		}
		messages = append(messages, some...)
		total += count
	}
	slices.SortFunc(messages, func(a, b Message) int { return a.Position().Compare(b.Position()) })
	return messages[:min(len(messages), s.Limit)], total, nil
}

// eachOrAnyone returns each of some senders once, or only Anyone if there are none.
func eachOrAnyone(senders []chat.MemberID) []chat.MemberID {
	if len(senders) == 0 {
		return []chat.MemberID{Anyone}
	}
	return slices.Compact(slices.Sorted(slices.Values(senders)))
}

// condition is the condition for a message m of the stretch by one sender, who may be Anyone. The group is the
// first argument that it adds.
func (s Stretch) condition(args *arguments, sender chat.MemberID) string {
	end := s.Before
	if end.Time.IsZero() {
		end = Before(Forever())
	}
	condition := `m.group_id = ` + args.add(s.Group) +
		` AND (m.sent_at, m.id) > (` + args.add(millis(s.After.Time)) + `, ` + args.add(s.After.ID) + `)` +
		` AND (m.sent_at, m.id) < (` + args.add(millis(end.Time)) + `, ` + args.add(end.ID) + `)`
	if sender != Anyone {
		// With "=", both planners may walk through everyone's messages by time to find a quiet member's. With a list,
		// and the order from stretchOrder, only the index by member fits.
		member := args.add(sender)
		condition += ` AND m.member_id IN (` + member + `, ` + member + `)`
	}
	return condition
}

// direction is the way in which a stretch is read.
type direction string

const (
	oldestFirst direction = ` ASC`
	newestFirst direction = ` DESC`
)

// stretchOrder is the ORDER BY clause that goes with a stretch's condition for the same sender.
func stretchOrder(sender chat.MemberID, way direction) string {
	byPosition := `m.sent_at` + string(way) + `, m.id` + string(way)
	if sender == Anyone {
		return ` ORDER BY ` + byPosition
	}
	return ` ORDER BY m.member_id` + string(way) + `, ` + byPosition
}

func (r Reader) stretchOfSender(ctx context.Context, s Stretch, sender chat.MemberID) ([]Message, int, error) {
	var args arguments
	where := ` WHERE ` + s.condition(&args, sender)
	// Counting reads only an index, unless an import is under way whose hidden messages must be left out.
	count, err := queryValue[int](ctx, r, `
		SELECT CASE WHEN EXISTS (SELECT 1 FROM imports WHERE group_id = $1)
			THEN (SELECT COUNT(*) FROM history m`+where+`)
			ELSE (SELECT COUNT(*) FROM messages m`+where+`) END`, args...)
	if err != nil {
		return nil, 0, err
	}
	query := selectMessage + where + stretchOrder(sender, oldestFirst) + args.limit(s.Limit)
	messages, err := queryAll(ctx, r, scanMessage, query, args...)
	return messages, count, err
}
