package ingest

import (
	"context"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/command"
	"beckon/internal/gap"
	"beckon/internal/phrase"
	"beckon/internal/trigger"
)

// recordThumbsDown makes a gap of the question whose answer gets a thumbs-down. It must come before the reaction is
// stored, and then dropWithdrawnGap undoes it for a reaction that was too late or may not be kept.
func (a *arrival) recordThumbsDown(ctx context.Context) error {
	if a.isPast || !strings.HasPrefix(a.Text, chat.ThumbsDown) {
		return nil
	}
	question, found, err := a.tx.QuestionAnsweredBy(ctx, a.Chat, a.Target.ID)
	if err != nil {
		return err
	}
	muted, err := a.tx.IsMuted(ctx, a.group, a.sender.ID, a.now)
	if err != nil {
		return err
	}
	if !found || muted {
		return nil
	}
	wording, isFit := gap.Wording(trigger.Strip(question.Text, a.listed.Bot.Triggers), a.Secrets())
	if !isFit {
		return nil
	}
	disliked := gap.Question{Message: question, Wording: wording, DislikedPost: a.Target.ID}
	return gap.Record(ctx, a.tx, disliked, a.sender.ID)
}

// dropWithdrawnGap is for a reaction that has been stored, and may have replaced an answer's last thumbs-down.
func (a *arrival) dropWithdrawnGap(ctx context.Context) error {
	question, found, err := a.tx.QuestionAnsweredBy(ctx, a.Chat, a.Target.ID)
	if err != nil {
		return err
	}
	if !found {
		return nil
	}
	return a.tx.EraseUndislikedGapQuestion(ctx, question.ID)
}

// mayAnswerGap reports whether a reply to a list of gaps is meant as an answer, and not as thanks or a question.
func (a *arrival) mayAnswerGap(text string) bool {
	if a.Kind != chat.KindText {
		return false
	}
	if gap.NamesAGap(text) {
		return true
	}
	isQuestion := strings.TrimRight(text, "?؟？") != text
	return !isQuestion && !trigger.IsAcknowledgement(text) && !command.LooksLikeOne(text)
}

// answerGaps acts on an owner's reply to the message that listed these gaps.
func (a *arrival) answerGaps(ctx context.Context, text string, listed []int64) error {
	lang, err := a.directLanguage(ctx, text)
	if err != nil {
		return err
	}
	reply := gap.Reply{
		Text: text, Listed: listed, Secrets: a.Secrets(), Say: phrase.In(lang), Zone: a.settings.Bot.Location,
	}
	response, err := reply.Apply(ctx, a.tx)
	if err != nil {
		return err
	}
	a.tx.OnCommit(a.Erasures.Ring)
	told := command.Reply{Direct: response.Text, Lessons: response.Notes, IsLong: true}
	if response.AsksWhich {
		told.Gaps = listed
	}
	return a.tellOwner(ctx, told)
}
