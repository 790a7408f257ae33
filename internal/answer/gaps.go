package answer

import (
	"context"
	"strings"

	"beckon/internal/gap"
	"beckon/internal/lazyregexp"
	"beckon/internal/store"
)

// unansweredMark is what a model without tools ends its reply with, where one with tools would use ask_organisers.
const unansweredMark = "[UNANSWERED]"

// writtenUnansweredMark matches the mark as models write it: with emphasis, or alone on a line without its brackets.
var writtenUnansweredMark = lazyregexp.New(
	"[*_`]*\\\\?\\[(?i:unanswered)\\\\?\\][*_`]*|(?m:^[*_`]*UNANSWERED[*_`.]*$)")

// cutUnansweredMark returns a model's text without the mark, and reports whether it had one.
func cutUnansweredMark(text string) (rest string, found bool) {
	if !writtenUnansweredMark.MatchString(text) {
		return text, false
	}
	return strings.TrimSpace(writtenUnansweredMark.ReplaceAllString(text, "")), true
}

// draftNothingFound says that the history doesn't have the answer.
func draftNothingFound(c Conversation) Draft {
	return Draft{Text: ownWords(c, c.say().NothingFound), IsUnanswered: true}
}

// areAllGapQuestions reports whether a search found only that others have asked in vain before.
func areAllGapQuestions(ctx context.Context, db store.Reader, hits []store.Message) (bool, error) {
	for _, hit := range hits {
		isGapQuestion, err := db.IsGapQuestion(ctx, hit.ID)
		if err != nil {
			return false, err
		}
		if !isGapQuestion {
			return false, nil
		}
	}
	return true, nil
}

// recordUnanswered makes a gap of a question in a group, in the asker's own words.
func (w *Worker) recordUnanswered(ctx context.Context, tx *store.Tx, c Conversation) error {
	if c.isDirect() {
		return nil
	}
	// The question is read again, since an edit may have taken words out of it meanwhile.
	var err error
	if c.Question, _, err = tx.Message(ctx, c.Question.ID); err != nil {
		return err
	}
	wording, isFit := gap.Wording(c.searchText(), w.Infer.Secrets())
	if !isFit {
		return nil
	}
	return gap.Record(ctx, tx, gap.Question{Message: c.Question, Wording: wording}, c.Question.Sender.ID)
}
