package answer

import (
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/community"
	"beckon/internal/store"
	"beckon/internal/tool"
)

const (
	latestAnnouncements, matchingAnnouncements = 3, 5
	// announcementTokens is the most that announcements take of the first request.
	announcementTokens = 2500
)

// announcements gives the reading of the announcements that the conversation's group may draw on.
func (a *Answerer) announcements(c Conversation) tool.Announcements {
	return tool.Announcements{DB: a.DB.Reader, Recall: a.Recall, Group: c.AnnouncementGroup, Zone: c.Bot.Location}
}

// openAnnouncements returns the announcement group that a group may read, or zero. First it erases the group's answers
// that repeat announcements which it may no longer read, since the janitor may not have got to them yet.
func (a *Answerer) openAnnouncements(ctx context.Context, reader chat.GroupID) (chat.GroupID, error) {
	settings := a.Infer.Settings.Current()
	for {
		readership, hasEnded, err := community.EndedReadership(ctx, a.DB.Reader, settings, reader)
		if err != nil {
			return 0, err
		}
		if !hasEnded {
			return community.ReadBy(ctx, a.DB.Reader, settings, reader)
		}
		err = a.DB.Write(ctx, func(tx *store.Tx) error { return tx.EraseAnnouncementPosts(ctx, readership) })
		if err != nil {
			return 0, err
		}
	}
}

// checkAnnouncementsOpen returns errChanged if the group may no longer read the announcements that it could when the
// question was loaded, and errErasing while some of them are being forgotten.
func (a *Answerer) checkAnnouncementsOpen(ctx context.Context, db store.Reader, c Conversation) error {
	if c.AnnouncementGroup == 0 {
		return nil
	}
	current, err := community.ReadBy(ctx, db, a.Infer.Settings.Current(), c.Group)
	if err != nil {
		return err
	}
	if current != c.AnnouncementGroup {
		return errChanged
	}
	erasing, err := db.HasForgotten(ctx, c.AnnouncementGroup)
	if err != nil {
		return err
	}
	if erasing {
		return errErasing
	}
	return nil
}

// readAnnouncements returns the best matches for the question and the latest announcements in turn, so that a small
// window still gets one of each. A group whose own recall is off searches nothing, and gets only the latest.
func (a *Answerer) readAnnouncements(ctx context.Context, c Conversation, searchText string) ([]store.Message, error) {
	if c.AnnouncementGroup == 0 {
		return nil, nil
	}
	announcements := a.announcements(c)
	latest, err := announcements.Latest(ctx, latestAnnouncements)
	if err != nil {
		return nil, err
	}
	if !c.Bot.Recall {
		return latest, nil
	}
	search := c.searchFor(searchText, matchingAnnouncements)
	hits, err := announcements.Search(ctx, search)
	if err != nil {
		return nil, err
	}
	matching, err := announcements.WithFollowUps(ctx, search, hits)
	if err != nil {
		return nil, err
	}
	return takeInTurn(matching, latest), nil
}

// takeInTurn takes the first message of each list, then the second of each, and so on, and each message once.
func takeInTurn(lists ...[]store.Message) []store.Message {
	var merged []store.Message
	for place := range len(slices.Concat(lists...)) {
		for _, list := range lists {
			if place < len(list) && !hasMessage(merged, list[place]) {
				merged = append(merged, list[place])
			}
		}
	}
	return merged
}

// addAnnouncements shows announcements in at most a third of the budget, and none in more than half of that.
func (b *promptBuilder) addAnnouncements(announcements []store.Message) {
	if len(announcements) == 0 {
		return
	}
	allowed := max(0, min(b.budget/3, announcementTokens))
	left := allowed
	var taken []placedLine
	for _, m := range announcements {
		// One token is for the line break.
		line := b.lines.Line(m, min(lineTokens, int(allowed/2)-1))
		if left.Take(line) {
			b.markShown(m)
			taken = append(taken, placedLine{m.Position(), line})
		}
	}
	b.data.Announcements = inChatOrder(taken)
	b.budget -= allowed - left
}
