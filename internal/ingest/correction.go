package ingest

import (
	"context"
	"strings"
	"time"

	"beckon/internal/lazyregexp"
	"beckon/internal/poll"
	"beckon/internal/store"
	"beckon/internal/trigger"
	"beckon/internal/when"
)

// maxTimeWords is the length up to which a text with a time in it is taken to be only that time, as in "make it 9pm".
const maxTimeWords = 4

// opensAsCorrection matches the ways in which a correction begins. A reply to the bot needs none of them, and nor
// does a statement after a reminder or a poll.
var opensAsCorrection = lazyregexp.New(`(?i)^[\s,:.!-]*(\*[^*]+$|(` +
	`w?h?oo+ps|u+ps|sorry|actually|wait|no+|not|typo|correction|i meant?|make (it|that)|never ?mind|nvm|` +
	`(scrap|scratch|cancel|forget) (it|that)|` +
	`אופס|סליחה|בעצם|רגע|לא|טעות|תיקון|התכוונתי|עזוב|` +
	`uy|perd[oó]n|mejor|digo|oups|pardon|non|plutôt|nein|scusa|desculpa|não|ой|нет|точнее|عفوا|قصدي|لا` +
	`)($|[^\pL\pN]))`)

// clockTime matches a number that can only be an hour. A bare "two" or "2" may be anything.
var clockTime = lazyregexp.New(`(?i)\d(:\d\d| ?[ap]m\b)`)

// correctsQuestion reports whether a call that quotes no post of the bot amends its sender's last question.
// The cooldown is checked before any model is asked, so this goes by simple signs.
func (a *arrival) correctsQuestion(ctx context.Context, last store.LastQuestion) (bool, error) {
	question, found, err := a.tx.Message(ctx, last.Message)
	if err != nil {
		return false, err
	}
	text, _ := a.textWithoutTrigger()
	now := a.Time.In(a.listed.Bot.Location)
	quotesQuestion := found && a.Quote.ID != "" && a.Quote.ID == question.ExternalID
	switch {
	case quotesQuestion || opensAsCorrection.MatchString(text):
		return true, nil
	case asksForChange(text, now) || trigger.IsAcknowledgement(text):
		return false, nil
	case isOnlyATime(text, now):
		return true, nil
	}
	// The question's own words tell what it asks for while it still waits for its answer.
	followsChange := last.MadeChange || asksForChange(trigger.Strip(question.Typed(), a.listed.Bot.Triggers), now)
	return followsChange && !strings.ContainsAny(text, "?؟？"), nil
}

// asksForChange reports whether a text reads as a request for a reminder or a poll.
func asksForChange(text string, now time.Time) bool {
	_, verdict := when.Read(text, now)
	_, _, isPoll := poll.Read(text)
	return verdict != when.NotAReminder || isPoll
}

func isOnlyATime(text string, now time.Time) bool {
	_, verdict := when.ReadTime(text, now)
	return verdict == when.Understood && clockTime.MatchString(text) && len(strings.Fields(text)) <= maxTimeWords
}
