package answer

import (
	"beckon/internal/chat"
	"beckon/internal/digest"
	"beckon/internal/phrase"
	"beckon/internal/poll"
	"beckon/internal/senses"
	"beckon/internal/store"
	"beckon/internal/trigger"
	"beckon/internal/when"
)

// RouteKind is the kind of reply that a question needs.
type RouteKind string

// The kinds of route, in the order in which they are tried.
const (
	// RouteUnusable explains why the question's own voice note can't be used.
	RouteUnusable RouteKind = "unusable"
	// RouteIgnore is for a spoken "thanks", which can't be told from a question until it is transcribed.
	RouteIgnore   RouteKind = "ignore"
	RoutePoll     RouteKind = "poll"
	RouteReminder RouteKind = "reminder"
	// RouteQuote answers with the best matches from the history, where there is no model.
	RouteQuote   RouteKind = "quote"
	RouteCatchUp RouteKind = "catch-up"
	RouteModel   RouteKind = "model"
)

// Route is how to answer a question, with what was read from its text on the way.
type Route struct {
	Kind RouteKind
	// Speak means that the reply is to be a voice note.
	Speak bool

	// Each of these is set only for its own kind.
	Poll     pollRequest
	Reminder reminderRequest
	Extent   digest.Extent
}

type pollRequest struct {
	Wanted chat.Poll
	Flaw   poll.Flaw
}

type reminderRequest struct {
	Wanted  when.Reminder
	Verdict when.Verdict
	// Messages are the one that asked for the reminder and then any answer to "when?".
	Messages []store.Message
	// Lang is that of the first message.
	Lang phrase.Lang
}

// route decides how to answer. It reads nothing but the Conversation.
func route(c Conversation) Route {
	if c.MediaErr != nil {
		return Route{Kind: RouteUnusable}
	}
	if isSpokenAcknowledgement(c) {
		return Route{Kind: RouteIgnore}
	}
	// Without a chat there is nowhere to post a poll or a reminder.
	if c.isInChat() {
		if wanted, flaw, isPoll := poll.Read(c.Text); isPoll {
			return Route{Kind: RoutePoll, Poll: pollRequest{wanted, flaw}}
		}
		if reminder, isReminder := readReminder(c); isReminder {
			return Route{Kind: RouteReminder, Reminder: reminder}
		}
	}
	speak := c.CanSpeak && senses.WantsVoice(c.Text)
	if !c.HasModel {
		return Route{Kind: RouteQuote, Speak: speak}
	}
	if extent, isCatchUp := readCatchUp(c); isCatchUp {
		return Route{Kind: RouteCatchUp, Speak: speak, Extent: extent}
	}
	return Route{Kind: RouteModel, Speak: speak}
}

func isSpokenAcknowledgement(c Conversation) bool {
	// "OK" is an answer, where the bot has asked for one.
	if !senses.IsSound(c.Question) || c.Awaited != "" {
		return false
	}
	names := append([]string{c.Bot.Name}, c.Bot.Triggers...)
	return trigger.IsAcknowledgementTo(c.Question.Text, names)
}

// readReminder recognises a request for a reminder, and the answer to the bot's "when?" about one.
func readReminder(c Conversation) (reminderRequest, bool) {
	now := c.Asked.In(c.Bot.Location)
	wanted, verdict := when.Read(c.Text, now)
	if verdict != when.NotAReminder {
		return reminderRequest{wanted, verdict, []store.Message{c.Question}, c.Lang}, true
	}
	if c.Awaited != store.TopicTime || c.AwaitedFor.ID == 0 {
		return reminderRequest{}, false
	}

	wanted, verdict = when.ReadTime(c.Text, now)
	// Unless it is a reply, only a plain time answers "when?". "What's the weather tomorrow?" doesn't.
	isPlainTime := verdict == when.Understood || verdict == when.Past
	if c.Question.Quoted == 0 && !isPlainTime {
		return reminderRequest{}, false
	}
	// A reply with no time that the grammar knows may be in a language that only a model reads.
	if verdict == when.NoTime {
		verdict = when.Unclear
	}
	firstText := trigger.Strip(c.AwaitedFor.Text, c.Bot.Triggers)
	first, _ := when.Read(firstText, now)
	wanted.Subject = first.Subject
	return reminderRequest{wanted, verdict, []store.Message{c.AwaitedFor, c.Question}, phrase.Detect(firstText)}, true
}

// readCatchUp recognises a request to summarise the chat.
func readCatchUp(c Conversation) (digest.Extent, bool) {
	extent, isCatchUp := digest.ReadCatchUp(c.Text, c.Question.Time.In(c.Bot.Location))
	if !isCatchUp {
		return digest.Extent{}, false
	}
	// A bare "summarise" is about the file that it is the caption of, or the member's message that it replies to.
	isCaption := c.Question.Kind != chat.KindText && !senses.IsSound(c.Question)
	repliesToMember := c.Quoted.ID != 0 && !c.Quoted.FromBot()
	isBare := extent == digest.Extent{} && !digest.SaysMissed(c.Text)
	if isBare && (isCaption || repliesToMember) {
		return digest.Extent{}, false
	}
	return extent, true
}
