package answer

import (
	"beckon/internal/model"
	"beckon/internal/prompts"
	"beckon/internal/transcript"
)

const (
	// spareHeadingTokens is for counts of several digits, and for line breaks.
	spareHeadingTokens = 8
	// wholeHistoryTokens is for the sentence that tells a model with tools that a search would find nothing more.
	wholeHistoryTokens = 30
)

// spendOnHeadings takes the template's own words out of the budget. It measures them by filling the template with an
// empty line for each section that this prompt may have, so a small window pays for no other.
func (b *promptBuilder) spendOnHeadings(
	parsed *prompts.Parsed, c Conversation, found promptContext, documents documentContext, attached attachments,
) error {
	hasFiles := len(attached.files) > 0 || len(attached.heard) > 0
	outline := b.data
	outline.Notes = emptyLineIf(len(found.notes) > 0)
	outline.MoreNotes = len(found.notes)
	outline.Lists = emptyLineIf(len(c.Lists) > 0)
	outline.ItemsLeftOut = len(c.Lists)
	outline.DocumentNames = spaceIf(len(documents.all) > 0)
	outline.Senders = spaceIf(len(found.senders) > 0)
	outline.Pinned = emptyLineIf(len(found.pins.Messages) > 0)
	outline.UnseenPins = found.pins.Missing + len(found.pins.Messages)
	outline.Passages = emptyLineIf(len(documents.hits) > 0)
	outline.Recalled = emptyLineIf(len(found.passages) > 0 || len(found.older) > 0)
	outline.Summary = spaceIf(found.summary.Count > 0)
	outline.Recent = emptyLineIf(len(found.recent) > 0)
	outline.Announcements = emptyLineIf(len(found.announcements) > 0)
	outline.Reminders = emptyLineIf(len(found.reminders) > 0)
	outline.MoreReminders = len(found.reminders)
	outline.EarlierTurns = emptyLineIf(c.isDirect() && len(c.Direct.Turns) > 0)
	// The words about a missing quote are longer than those around one that is shown.
	outline.IsReply = c.Question.IsReply()
	outline.Documents = emptyLineIf(hasFiles)
	outline.Attached = hasFiles

	headings, err := prompts.FillFrom(parsed, templates, "question.tmpl", outline)
	if err != nil {
		return err
	}
	b.budget -= transcript.TokenBudget(model.Tokens(headings) + spareHeadingTokens)
	if c.HasTools {
		b.budget -= wholeHistoryTokens
	}
	return nil
}

func emptyLineIf(isPresent bool) []string {
	if isPresent {
		return []string{""}
	}
	return nil
}

func spaceIf(isPresent bool) string {
	if isPresent {
		return " "
	}
	return ""
}
