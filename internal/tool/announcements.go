package tool

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/recall"
	"beckon/internal/store"
)

// Announcements reads what a community's admins announced, for another of its groups. It returns no comment, no call
// to the bot and nothing that the bot wrote. With a zero Group it finds nothing.
type Announcements struct {
	DB     store.Reader
	Recall *recall.Recaller
	// Group is the announcement group.
	Group chat.GroupID
	// Zone is that of the group that reads.
	Zone *time.Location
}

func (a Announcements) scope() store.Scope {
	return store.Scope{Group: a.Group, OnlyAnnouncements: true}
}

func (a Announcements) query(s Search) recall.Query {
	return recall.Query{
		Group: a.Group, Zone: a.Zone, Text: s.Text, Asker: s.Asker, Now: s.Asked, Limit: s.Limit,
		Senders: s.Senders, From: s.Span.From, Until: s.Span.Until, IsKeywords: s.IsKeywords, OnlyAnnouncements: true,
	}
}

// Latest returns the last announcements that have a text, newest first.
func (a Announcements) Latest(ctx context.Context, limit int) ([]store.Message, error) {
	if a.Group == 0 {
		return nil, nil
	}
	return a.DB.Latest(ctx, a.scope(), limit)
}

// Search returns the best matches, the best first.
func (a Announcements) Search(ctx context.Context, s Search) ([]store.Message, error) {
	if a.Group == 0 {
		return nil, nil
	}
	return a.Recall.Search(ctx, a.query(s))
}

// FollowUps returns the later announcements that may correct each of a search's hits.
func (a Announcements) FollowUps(ctx context.Context, s Search, hits []store.Message) ([][]recall.FollowUp, error) {
	if len(hits) == 0 {
		return nil, nil
	}
	return a.Recall.FollowUps(ctx, a.query(s), hits)
}

// WithFollowUps returns each of a search's hits, followed by the announcements that may correct it.
func (a Announcements) WithFollowUps(ctx context.Context, s Search, hits []store.Message) ([]store.Message, error) {
	followUps, err := a.FollowUps(ctx, s, hits)
	if err != nil {
		return nil, err
	}
	var all []store.Message
	for i, hit := range hits {
		all = appendNew(all, []store.Message{hit})
		for _, followUp := range followUps[i] {
			all = appendNew(all, []store.Message{followUp.Message})
		}
	}
	return all, nil
}

// around returns an announcement, then those after it and then those before. It returns none for any other message.
func (a Announcements) around(ctx context.Context, id chat.MessageID, reach store.Reach) ([]store.Message, error) {
	if a.Group == 0 {
		return nil, nil
	}
	found, err := a.DB.SearchableByID(ctx, a.scope(), []chat.MessageID{id})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, nil
	}
	before, after, err := a.DB.AnnouncementsAround(ctx, found[0], reach)
	if err != nil {
		return nil, err
	}
	return slices.Concat(found, after, before), nil
}
