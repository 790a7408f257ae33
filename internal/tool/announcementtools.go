package tool

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

const (
	announcementsPerQuery = 4
	// Announcements are longer and further apart than messages, so fewer are read around one.
	announcementsBefore, announcementsAfter = 3, 6

	announcementsHeading = "From the community's announcement group, which is another chat, oldest first:\n"
)

// roomForAnnouncements is the part of a search's result that the group's own messages leave free.
func (s *Session) roomForAnnouncements() transcript.TokenBudget {
	if s.Announcements.Group == 0 {
		return 0
	}
	return s.roomForResult() / 3
}

// searchAnnouncements runs a search's queries on the announcements too, and returns the lines to add to its result.
func (s *Session) searchAnnouncements(ctx context.Context, search Search, queries []string) ([]string, error) {
	search.Limit = announcementsPerQuery
	var rankings [][]store.Message
	for _, query := range queries {
		search.Text = markup.Cut(query, maxQueryChars)
		hits, err := s.Announcements.Search(ctx, search)
		if err != nil {
			return nil, err
		}
		rankings = append(rankings, hits)
	}
	hits := interleave(rankings)
	if len(hits) == 0 {
		return nil, nil
	}
	found, err := s.Announcements.WithFollowUps(ctx, search, hits)
	if err != nil {
		return nil, err
	}
	page := &page{lines: s.Lines, budget: s.roomForAnnouncements()}
	for _, m := range found {
		if !s.wasShown(m.ID) && !page.add(m, LineTokens) {
			break
		}
	}
	ownOutcome := s.outcome
	lines := s.show(page)
	s.outcome = fmt.Sprintf("%s, and %d from the announcements", ownOutcome, len(page.placed))
	notes := []string{"Among the community's announcements, the queries " + s.describeHits(hits)}
	if lines != "" {
		notes = append(notes, announcementsHeading+lines)
	}
	return notes, nil
}

// readAroundAnnouncement shows an announcement in full, and then those nearest to it. With senders, it shows only
// theirs beside it. It reports false if the ID is not an announcement's.
func (s *Session) readAroundAnnouncement(
	ctx context.Context, id number, senders []chat.MemberID,
) (model.ToolResult, bool, error) {
	reach := store.Reach{Before: announcementsBefore, After: announcementsAfter}
	found, err := s.Announcements.around(ctx, chat.MessageID(id), reach)
	if err != nil {
		return model.ToolResult{}, false, err
	}
	if len(found) == 0 {
		return model.ToolResult{}, false, nil
	}
	page := s.newPage()
	if err := page.addAround(found[0], found[1:], senders); err != nil {
		return model.ToolResult{}, false, err
	}
	return model.ToolResult{Text: announcementsHeading + s.show(page)}, true, nil
}

// announcerNamed returns the author of an announcement that the model was shown, by the name on its line. They may
// never have written in this group.
func (s *Session) announcerNamed(name string) (store.Member, bool) {
	member, found := s.Lines.MemberLabelled(name)
	hasAnnounced := func(m store.Message) bool { return m.Group == s.Announcements.Group && m.Sender.ID == member.ID }
	return member, found && slices.ContainsFunc(s.Shown, hasAnnounced)
}
