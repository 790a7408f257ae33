package ingest

import (
	"context"
	"fmt"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

// maxMistypedNameWords is the length up to which a text that names no group is taken for an attempt to.
const maxMistypedNameWords = 3

// askWhichGroup asks an owner which group their question is about.
func (a *arrival) askWhichGroup(ctx context.Context, question chat.MessageID, lang phrase.Lang, cause string) error {
	var names strings.Builder
	for _, group := range a.settings.Groups {
		names.WriteString("\n- " + group.Name)
	}
	post := a.newReply(a.Chat, fmt.Sprintf(phrase.In(lang).Direct.WhichGroup, names.String()), maxReportChars)
	post.Cause = cause
	post.Kind = store.PostRemark
	post.Quoted = question
	if err := a.Outbox.Add(ctx, a.tx, post); err != nil {
		return err
	}
	return a.tx.AwaitReply(ctx, a.group, a.sender.ID, store.TopicGroup, lang, cause, a.now)
}

// answersWhichGroup reports whether a text is meant as a group's name, and not as another question. A name alone
// needs no trigger, since the bot has asked for it and it isn't stored.
func (a *arrival) answersWhichGroup(text string, callsBot bool) bool {
	if a.Kind != chat.KindText {
		return false
	}
	if _, rest, found := a.settings.GroupNamedIn(text); found {
		return !trigger.HasWords(rest)
	}
	isShort := len(strings.Fields(text)) <= maxMistypedNameWords
	return callsBot && isShort && !strings.ContainsAny(text, "!?؟？") && !trigger.IsAcknowledgement(text)
}

// completeDirectQuestion queues the question that waited for its group, or asks again if the text names none.
func (a *arrival) completeDirectQuestion(ctx context.Context, awaited store.AwaitedReply, text string) error {
	// The name isn't stored, and a second delivery of it must not become a question.
	isNew, err := a.tx.BlockMessageID(ctx, a.group, a.ID, a.sender.ID)
	if err != nil {
		return err
	}
	if !isNew {
		return nil
	}
	listed, _, found := a.settings.GroupNamedIn(text)
	if !found {
		cause := a.causeOncePerMinute(fmt.Sprint("which-group:", awaited.Question))
		return a.askWhichGroup(ctx, awaited.Question, awaited.Lang, cause)
	}
	about, err := a.tx.EnsureGroup(ctx, listed.Name, listed.Address)
	if err != nil {
		return err
	}
	if err := a.tx.EndAwaitedReply(ctx, a.group, a.sender.ID); err != nil {
		return err
	}
	a.tx.OnCommit(a.Questions.Ring)
	return a.tx.QueueQuestionAbout(ctx, awaited.Question, about, a.Time)
}
