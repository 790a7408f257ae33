package tool

import (
	"context"
	"slices"
	"time"

	"beckon/internal/calendar"
	"beckon/internal/chat"
	"beckon/internal/period"
	"beckon/internal/recall"
	"beckon/internal/store"
)

const (
	// The answer to what a message asks is more likely to follow it than to come before.
	neighboursBefore, neighboursAfter = 1, 2
	// neighbourGap is the silence that ends a conversation.
	neighbourGap = 12 * time.Hour
	// followedHits is how many of the best hits come with the later messages that may correct them.
	followedHits = 8

	maxDigestsOfDay  = 20
	maxMessagesOfDay = 20000
)

// History reads the messages of one group, and of no other.
type History struct {
	DB     store.Reader
	Recall *recall.Recaller
	Group  chat.GroupID
	// Zone is the group's, in which days and periods are read.
	Zone *time.Location
}

// Search is what to look for in a History.
type Search struct {
	// Text is a question or some words. It may name a sender or a period.
	Text string
	// Asker is who "I" stands for in the text, or zero. Asked is what "today" stands for.
	Asker chat.MemberID
	Asked time.Time
	Limit int
	// Senders and Span leave out every other message, if they are set.
	Senders []chat.MemberID
	Span    period.Span
	// WithCalls finds what members told the bot too, apart from the Question that is being answered.
	WithCalls bool
	Question  chat.MessageID
	// IsKeywords is as in recall.Query.
	IsKeywords bool
}

// Search returns the best matches, the best first.
func (h History) Search(ctx context.Context, s Search) ([]store.Message, error) {
	return h.Recall.Search(ctx, h.query(s))
}

// FollowUps returns the later messages that may correct each of a search's hits.
func (h History) FollowUps(ctx context.Context, s Search, hits []store.Message) ([][]recall.FollowUp, error) {
	return h.Recall.FollowUps(ctx, h.query(s), hits)
}

func (h History) query(s Search) recall.Query {
	return recall.Query{
		Group: h.Group, Zone: h.Zone, Text: s.Text, Asker: s.Asker, Now: s.Asked, Limit: s.Limit,
		Senders: s.Senders, From: s.Span.From, Until: s.Span.Until, WithCalls: s.WithCalls, Question: s.Question,
		IsKeywords: s.IsKeywords,
	}
}

// Passages returns each of a search's hits, followed by what should be read with it. The best few get the messages
// that may correct them, and then the first withNeighbours get their neighbours. A message may be in several passages.
func (h History) Passages(
	ctx context.Context, s Search, hits []store.Message, withNeighbours int,
) ([][]store.Message, error) {
	passages := make([][]store.Message, len(hits))
	for i, hit := range hits {
		passages[i] = []store.Message{hit}
	}
	followUps, err := h.FollowUps(ctx, s, hits[:min(len(hits), followedHits)])
	if err != nil {
		return nil, err
	}
	for i, ofHit := range followUps {
		for _, followUp := range ofHit {
			passages[i] = append(passages[i], followUp.Message)
		}
	}
	neighbours, err := h.neighbours(ctx, hits[:min(len(hits), withNeighbours)])
	if err != nil {
		return nil, err
	}
	for i, ofHit := range neighbours {
		passages[i] = append(passages[i], ofHit...)
	}
	return passages, nil
}

// Latest returns the group's last messages, oldest first.
func (h History) Latest(ctx context.Context, limit int) ([]store.Message, error) {
	return h.Before(ctx, store.Before(store.Forever()), limit)
}

// Before returns the last messages before a place, oldest first.
func (h History) Before(ctx context.Context, place store.Position, limit int) ([]store.Message, error) {
	return h.DB.MessagesBefore(ctx, h.messageAt(place), limit)
}

// After returns the first messages after a place, oldest first.
func (h History) After(ctx context.Context, place store.Position, limit int) ([]store.Message, error) {
	return h.DB.MessagesAfter(ctx, h.messageAt(place), limit)
}

func (h History) messageAt(place store.Position) store.Message {
	return store.Message{Group: h.Group, Time: place.Time, ID: place.ID}
}

// neighbours returns the messages of the same conversation that stand next to each hit: first those after it,
// which matter more, and then those before.
func (h History) neighbours(ctx context.Context, hits []store.Message) ([][]store.Message, error) {
	ids := make([]chat.MessageID, len(hits))
	for i, hit := range hits {
		ids[i] = hit.ID
	}
	all, err := h.DB.Beside(ctx, h.Group, ids, neighboursBefore, neighboursAfter)
	if err != nil {
		return nil, err
	}
	neighbours := make([][]store.Message, len(hits))
	for i, hit := range hits {
		at := slices.IndexFunc(all, func(m store.Message) bool { return m.ID == hit.ID })
		if at < 0 {
			continue // The hit has just been erased.
		}
		after := all[at+1 : min(len(all), at+1+neighboursAfter)]
		before := all[max(0, at-neighboursBefore):at]
		isFar := func(m store.Message) bool { return m.Time.Sub(hit.Time).Abs() > neighbourGap }
		neighbours[i] = slices.DeleteFunc(slices.Concat(after, before), isFar)
	}
	return neighbours, nil
}

// Polls returns the group's latest polls, newest first.
func (h History) Polls(ctx context.Context, limit int) ([]store.Message, error) {
	return h.DB.Polls(ctx, h.Group, limit)
}

// RunningSummary returns the group's running summary, or zero if it has none.
func (h History) RunningSummary(ctx context.Context) (store.Summary, error) {
	summary, _, err := h.DB.RollingSummary(ctx, h.Group)
	return summary, err
}

// Day is what is stored about one day.
type Day struct {
	Digests []store.Summary
	// Messages are the last of those that no digest was made from, oldest first. Omitted counts the earlier ones.
	Messages []store.Message
	Omitted  int
}

// Day reads the day that has a date, with at most limit messages.
func (h History) Day(ctx context.Context, date time.Time, limit int) (Day, error) {
	start := calendar.Moment(date, h.Zone)
	end := calendar.Moment(date.AddDate(0, 0, 1), h.Zone)
	digests, err := h.DB.Digests(ctx, h.Group, start, end, maxDigestsOfDay)
	if err != nil {
		return Day{}, err
	}
	messages, err := h.DB.LatestBetween(ctx, h.Group, store.Before(start), store.Before(end), maxMessagesOfDay)
	if err != nil {
		return Day{}, err
	}
	unread, err := h.notReadBy(ctx, digests, messages)
	if err != nil {
		return Day{}, err
	}
	shown := unread[:min(len(unread), limit)]
	slices.Reverse(shown)
	return Day{Digests: digests, Messages: shown, Omitted: len(unread) - len(shown)}, nil
}

// notReadBy leaves the messages that no digest was made from. One may lie within a digest's range, if it was
// imported, delivered or transcribed later.
func (h History) notReadBy(
	ctx context.Context, digests []store.Summary, messages []store.Message,
) ([]store.Message, error) {
	for _, digest := range digests {
		through, err := h.DB.ReadThrough(ctx, h.Group, digest.Range)
		if err != nil {
			return nil, err
		}
		gained, err := h.DB.HasGainedTranscript(ctx, h.Group, digest.Range)
		if err != nil {
			return nil, err
		}
		messages = slices.DeleteFunc(messages, func(m store.Message) bool {
			mayBeTranscribedLater := gained && m.HasTranscript()
			return m.ID <= through && digest.Spans(m.Position()) && !mayBeTranscribedLater
		})
	}
	return messages, nil
}
