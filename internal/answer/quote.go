package answer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"beckon/internal/markup"
	"beckon/internal/note"
	"beckon/internal/recall"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

const (
	maxQuotes     = 3
	maxQuoteChars = 300
	// maxQuotedAnnouncements come after the group's own messages.
	maxQuotedAnnouncements = 2
	maxQuotedNotes         = 2
	// maxCorrections is how many further quotes may follow one that they seem to correct.
	maxCorrections = 2
)

// draftQuotes answers without a model, with the best matches as they were written. Notes come first.
func (a *Answerer) draftQuotes(ctx context.Context, c Conversation) (Draft, error) {
	hits, err := a.messagesToQuote(ctx, c)
	if err != nil {
		return Draft{}, err
	}
	notes, err := a.DB.Lessons(ctx, c.Group, store.LessonNote)
	if err != nil {
		return Draft{}, err
	}
	notes = note.Answering(notes, c.searchText())
	notes = notes[:min(len(notes), maxQuotedNotes)]
	// A note's own request would only say it again.
	hits = slices.DeleteFunc(hits, func(hit store.Message) bool {
		return slices.ContainsFunc(notes, func(n store.Lesson) bool { return n.Request == hit.ID })
	})
	announced, err := a.announcementsToQuote(ctx, c)
	if err != nil {
		return Draft{}, err
	}
	hits = append(hits, announced...)
	passages, err := a.passagesToQuote(ctx, c)
	if err != nil {
		return Draft{}, err
	}
	count := len(notes) + len(passages) + len(hits)
	if count == 0 {
		return draftNothingFound(c), nil
	}
	// The heading gets as much of the reply as each quote does.
	quoteChars := min(maxQuoteChars, c.Bot.MaxReplyChars/(max(maxQuotes, count)+1))
	lines := []string{c.say().Quoting}
	for _, n := range notes {
		lines = append(lines, "> "+markup.Cut(note.Describe(n, c.Bot.Location, c.say().Notes), quoteChars))
	}
	lessons := notes
	for _, passage := range passages {
		lines = append(lines, quotePassage(c, passage, quoteChars))
		lessons = append(lessons, passage.Document)
	}
	for i, hit := range hits {
		if i == len(hits)-len(announced) {
			lines = append(lines, c.say().FromAnnouncements)
		}
		date := hit.Time.In(c.Bot.Location).Format(time.DateOnly)
		text := hit.TextIn(c.Bot.Location)
		if hit.Preview != "" {
			text += " [" + hit.Preview + "]"
		}
		if hit.Transcript != "" {
			text += " [" + hit.Transcript + "]"
		}
		text = markup.Cut(strings.Join(strings.Fields(text), " "), quoteChars)
		lines = append(lines, fmt.Sprintf("> %s, %s: %s", hit.Sender.Label(), date, text))
	}
	draft := Draft{Text: ownWords(c, strings.Join(lines, "\n")), Repeats: hits, RepeatsLessons: lessons}
	if len(lessons) == 0 {
		draft.IsUnanswered, err = areAllGapQuestions(ctx, a.DB.Reader, hits)
	}
	return draft, err
}

// messagesToQuote returns the best matches, each followed by its latest corrections. It finds nothing in a group
// whose recall is switched off.
func (a *Answerer) messagesToQuote(ctx context.Context, c Conversation) ([]store.Message, error) {
	if !c.Bot.Recall {
		return nil, nil
	}
	history, search := a.history(c), c.searchFor(c.searchText(), maxQuotes)
	hits, err := history.Search(ctx, search)
	if err != nil {
		return nil, err
	}
	followUps, err := history.FollowUps(ctx, search, hits)
	if err != nil {
		return nil, err
	}
	return withCorrections(hits, followUps), nil
}

// announcementsToQuote is messagesToQuote for the announcements of the group's community.
func (a *Answerer) announcementsToQuote(ctx context.Context, c Conversation) ([]store.Message, error) {
	if !c.Bot.Recall {
		return nil, nil
	}
	announcements, search := a.announcements(c), c.searchFor(c.searchText(), maxQuotedAnnouncements)
	hits, err := announcements.Search(ctx, search)
	if err != nil {
		return nil, err
	}
	followUps, err := announcements.FollowUps(ctx, search, hits)
	if err != nil {
		return nil, err
	}
	return withCorrections(hits, followUps), nil
}

// withCorrections returns each hit followed by its latest corrections, and each message once.
func withCorrections(hits []store.Message, followUps [][]recall.FollowUp) []store.Message {
	var quotes []store.Message
	for i, hit := range hits {
		for _, m := range append([]store.Message{hit}, latestCorrections(hit, followUps[i])...) {
			if !hasMessage(quotes, m) {
				quotes = append(quotes, m)
			}
		}
	}
	return quotes
}

// latestCorrections chooses the follow-ups that are worth quoting, oldest first. No model sorts them out, so they
// must look like corrections, or be replies to the hit that say more than thanks.
func latestCorrections(hit store.Message, followUps []recall.FollowUp) []store.Message {
	var corrections, replies []store.Message
	for _, followUp := range followUps {
		switch {
		case followUp.Text == "" || trigger.IsAcknowledgement(followUp.Text):
		case followUp.LooksLikeCorrection:
			corrections = append(corrections, followUp.Message)
		case followUp.Quoted == hit.ID:
			replies = append(replies, followUp.Message)
		}
	}
	if len(corrections) == 0 {
		corrections = replies
	}
	slices.SortFunc(corrections, func(a, b store.Message) int { return a.Position().Compare(b.Position()) })
	return corrections[max(0, len(corrections)-maxCorrections):]
}
