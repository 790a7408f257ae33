package answer

import (
	"beckon/internal/chat"
	"beckon/internal/checklist"
	"beckon/internal/digest"
	"beckon/internal/period"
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
	RouteIgnore RouteKind = "ignore"
	// RouteOnlyInGroup refuses a change that an owner asks for in their direct chat.
	RouteOnlyInGroup RouteKind = "only-in-group"
	// RouteLearn makes a file one of the group's documents.
	RouteLearn RouteKind = "learn"
	// RouteYes and RouteNo answer the bot's question whether to make a change.
	RouteYes RouteKind = "yes"
	RouteNo  RouteKind = "no"
	// RouteCancel is "cancel the reminder", where the model that was to work out which has no tools.
	RouteCancel RouteKind = "cancel"
	// RoutePrivate refuses a reminder that the group shouldn't see.
	RoutePrivate  RouteKind = "private"
	RoutePoll     RouteKind = "poll"
	RouteReminder RouteKind = "reminder"
	// RouteList changes a list or shows it.
	RouteList RouteKind = "list"
	// RouteRemember and RouteUnnote save and remove a note, where the model has no tools.
	RouteRemember RouteKind = "remember"
	RouteUnnote   RouteKind = "unnote"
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
	Poll     chat.Poll
	Reminder reminderRequest
	List     checklist.Request
	Extent   digest.Extent
	// Note is the fact to save, or the words that name the note to remove.
	Note string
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
//
// A model with tools can do all that the grammars can, so it gets whatever they are not certain of.
func route(c Conversation) Route {
	if c.MediaErr != nil {
		return Route{Kind: RouteUnusable}
	}
	if isSpokenAcknowledgement(c) {
		return Route{Kind: RouteIgnore}
	}
	speak := c.CanSpeak && senses.WantsVoice(c.Text)
	if c.HandedOver != nil {
		extent := digest.Extent{Period: period.Span{From: c.HandedOver.From, Until: c.HandedOver.Until}}
		return Route{Kind: RouteCatchUp, Speak: c.CanSpeak && c.HandedOver.Spoken, Extent: extent}
	}
	if asksToLearn(c) {
		return Route{Kind: RouteLearn}
	}
	if c.isDirect() {
		if direct, found := routeDirect(c); found {
			return direct
		}
	}
	// Without a chat there is nowhere to post a poll or a reminder.
	if c.isInChat() {
		if effect, isEffect := routeEffect(c); isEffect {
			return effect
		}
	}
	if request, isList := readListRequest(c); isList && request.Action == checklist.Show {
		return Route{Kind: RouteList, List: request}
	}
	if !c.HasModel {
		return Route{Kind: RouteQuote, Speak: speak}
	}
	if extent, isCatchUp := readCatchUp(c); isCatchUp {
		return Route{Kind: RouteCatchUp, Speak: speak, Extent: extent}
	}
	return Route{Kind: RouteModel, Speak: speak}
}

// routeEffect recognises the requests for a change that need no model.
func routeEffect(c Conversation) (Route, bool) {
	if c.Awaited == store.TopicApproval && isYes(c.Text, c.AwaitedLang) {
		return Route{Kind: RouteYes}, true
	}
	if c.Awaited == store.TopicApproval && isSpelling(phrase.VerbNo, c.Text) {
		return Route{Kind: RouteNo}, true
	}
	if !c.HasTools && isSpelling(phrase.VerbCancel, c.Text) {
		return Route{Kind: RouteCancel}, true
	}
	if when.AsksForPrivacy(c.Text) {
		return Route{Kind: RoutePrivate}, true
	}
	wanted, _, isPoll := poll.Read(c.Text)
	if isPoll && (!c.HasTools || poll.IsCertain(c.Text)) {
		return Route{Kind: RoutePoll, Poll: wanted}, true
	}
	reminder, isReminder := readReminder(c)
	if isReminder && (!c.HasTools || isCertainReminder(c, reminder)) {
		return Route{Kind: RouteReminder, Reminder: reminder}, true
	}
	if request, isList := readListRequest(c); isList && request.Action != checklist.Show {
		return Route{Kind: RouteList, List: request}, true
	}
	return routeNote(c)
}

// mayAskForEffect reports whether a grammar sees a reminder or a poll in the question, certain or not.
func mayAskForEffect(c Conversation) bool {
	_, _, isPoll := poll.Read(c.Text)
	_, isReminder := readReminder(c)
	return isPoll || isReminder
}

// isCertainReminder reports whether the grammar has read the whole of a request.
func isCertainReminder(c Conversation, request reminderRequest) bool {
	if len(request.Messages) > 1 {
		return request.Verdict == when.Understood
	}
	// In a reply to a confirmation, "remind me at 9 to bake" may well correct the reminder before.
	if c.QuotesConfirmation {
		return false
	}
	// Without a subject, it is about what it replies to or follows up.
	if request.Wanted.Subject == "" && (c.Question.IsReply() || c.Awaited != "") {
		return false
	}
	return when.IsCertain(c.Text, c.Asked.In(c.Bot.Location))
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
	firstText := trigger.Strip(c.AwaitedFor.Typed(), c.Bot.Triggers)
	first, _ := when.Read(firstText, now)
	wanted.Subject = first.Subject
	return reminderRequest{wanted, verdict, []store.Message{c.AwaitedFor, c.Question}, c.AwaitedLang}, true
}

// readCatchUp recognises a request to summarise the chat.
func readCatchUp(c Conversation) (digest.Extent, bool) {
	asked := c.Question.Time.In(c.Bot.Location)
	extent, isCatchUp := digest.ReadCatchUp(c.Text, asked)
	if !isCatchUp {
		return digest.Extent{}, false
	}
	// A catch-up that has begun goes on, whatever has become of the tools.
	if c.HasTools && c.Queued.Steps == 0 && !digest.IsCertainCatchUp(c.Text, asked) {
		return digest.Extent{}, false
	}
	// A bare "summarise" is about the file that it is the caption of, or the member's message that it replies to.
	isCaption := c.Question.Kind != chat.KindText && !senses.IsSound(c.Question)
	repliesToMember := c.Quoted.ID != 0 && !c.Quoted.FromBot()
	isBare := extent == digest.Extent{} && !digest.SaysMissed(c.Text)
	if isBare && (isCaption || repliesToMember || c.Question.QuoteIsMissing) {
		return digest.Extent{}, false
	}
	return extent, true
}
