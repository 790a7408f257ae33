package answer

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/phrase"
	"beckon/internal/senses"
	"beckon/internal/store"
	"beckon/internal/storetest"
	"beckon/internal/when"
)

// circumstance changes a typed question in a group that has a model and a voice.
type circumstance func(*Conversation)

func conversation(text string, circumstances ...circumstance) Conversation {
	now := storetest.NewClock().Now()
	c := Conversation{
		Bot:     config.Bot{Name: "Claude", Triggers: []string{"@claude"}, Location: time.UTC},
		ReplyTo: bookClub, Asked: now, HasModel: true, CanSpeak: true,
	}
	c.setQuestion(store.Message{ID: 9, Time: now, Kind: chat.KindText, Text: text})
	for _, change := range circumstances {
		change(&c)
	}
	return c
}

func sentAs(kind chat.Kind) circumstance { return func(c *Conversation) { c.Question.Kind = kind } }

func withoutModel(c *Conversation) { c.HasModel = false }
func withTools(c *Conversation)    { c.HasTools = true }
func withoutVoice(c *Conversation) { c.CanSpeak = false }
func withoutChat(c *Conversation)  { c.ReplyTo = "" }

func replyingToBot(c *Conversation) {
	c.Quoted = store.Message{ID: 8}
	c.Question.Quoted = c.Quoted.ID
}

func correcting(c *Conversation) {
	replyingToBot(c)
	c.QuotesConfirmation = true
}

func replyingToMember(c *Conversation) {
	replyingToBot(c)
	c.Quoted.Sender.ID = 2
}

func askedWhen(c *Conversation) {
	c.Awaited = store.TopicTime
	c.AwaitedFor = store.Message{ID: 7, Text: "@claude תזכיר לי להשקות"}
	c.AwaitedLang = phrase.LangHebrew
}

func TestRoute(t *testing.T) {
	type given = []circumstance
	for _, c := range []struct {
		text  string
		given given
		kind  RouteKind
		speak bool
	}{
		{text: "@claude when do we meet?", kind: RouteModel},
		{text: "@claude when do we meet?", given: given{withoutModel}, kind: RouteQuote},

		{text: "@claude poll: Dinner? pizza, sushi", kind: RoutePoll},
		{text: "@claude poll: Dinner? pizza, sushi", given: given{withoutModel}, kind: RoutePoll},
		{text: "poll: Dinner? pizza, sushi", given: given{withoutChat}, kind: RouteModel},

		{text: "@claude remind us tomorrow at 8", kind: RouteReminder},
		{text: "@claude remind us tomorrow at 8", given: given{withoutModel}, kind: RouteReminder},
		{text: "@claude remind me to call Sam", kind: RouteReminder},
		{text: "@claude remind me what we decided?", kind: RouteModel},
		{text: "remind us tomorrow at 8", given: given{withoutChat}, kind: RouteModel},
		{text: "@claude tomorrow at 8", kind: RouteModel},
		{text: "@claude tomorrow at 8", given: given{askedWhen}, kind: RouteReminder},
		{text: "@claude what's the weather tomorrow?", given: given{askedWhen}, kind: RouteModel},
		{text: "pasado mañana", given: given{askedWhen, replyingToBot}, kind: RouteReminder},

		{text: "@claude what did I miss?", kind: RouteCatchUp},
		{text: "@claude what did I miss?", given: given{replyingToMember}, kind: RouteCatchUp},
		{text: "@claude what did I miss?", given: given{withoutModel}, kind: RouteQuote},
		{text: "@claude summarise", kind: RouteCatchUp},
		{text: "summarise", given: given{replyingToBot}, kind: RouteCatchUp},
		{text: "summarise", given: given{sentAs(chat.KindVoice)}, kind: RouteCatchUp},
		{text: "@claude summarise", given: given{replyingToMember}, kind: RouteModel},
		{text: "@claude summarise", given: given{sentAs(chat.KindImage)}, kind: RouteModel},
		{text: "@claude tl;dr", given: given{sentAs(chat.KindDocument)}, kind: RouteModel},
		{text: "@claude summarise yesterday", given: given{sentAs(chat.KindImage)}, kind: RouteCatchUp},

		{text: "@claude remind us tomorrow at 8 to bake", given: given{withTools}, kind: RouteReminder},
		{text: "@claude poll: Dinner? pizza, sushi", given: given{withTools}, kind: RoutePoll},
		{text: "@claude what did I miss?", given: given{withTools}, kind: RouteCatchUp},
		{text: "@claude remind me to call Sam", given: given{withTools}, kind: RouteModel},
		{text: "@claude remind me what the wifi password is", given: given{withTools}, kind: RouteModel},
		{text: "@claude remind Dad every Sunday until June", given: given{withTools}, kind: RouteModel},
		{text: "remind me tomorrow at 9 to bake", given: given{withTools, replyingToBot}, kind: RouteReminder},
		{text: "remind me tomorrow at 9 to bake", given: given{withTools, correcting}, kind: RouteModel},
		{text: "@claude remind me tomorrow at 9", given: given{withTools}, kind: RouteReminder},
		{text: "@claude remind me tomorrow at 9", given: given{withTools, replyingToMember}, kind: RouteModel},
		{text: "@claude make a poll out of those three places", given: given{withTools}, kind: RouteModel},
		{text: "@claude set up a poll and remind us to close it on Friday", given: given{withTools}, kind: RouteModel},
		{text: "@claude what did I miss about the trip?", given: given{withTools}, kind: RouteModel},
		{text: "@claude remind me privately to take my pills", given: given{withTools}, kind: RoutePrivate},
		{text: "@claude remind me privately to take my pills", given: given{withoutModel}, kind: RoutePrivate},

		{text: "Thanks, Claude.", given: given{sentAs(chat.KindVoice)}, kind: RouteIgnore},
		{text: "OK", given: given{sentAs(chat.KindVoice), askedWhen, replyingToBot}, kind: RouteReminder},
		{given: given{func(c *Conversation) { c.MediaErr = senses.ErrNoSpeech }}, kind: RouteUnusable},

		{text: "@claude when do we meet? out loud", kind: RouteModel, speak: true},
		{text: "@claude out loud, what did I miss?", kind: RouteCatchUp, speak: true},
		{text: "@claude when do we meet? out loud", given: given{withoutVoice}, kind: RouteModel},
		{text: "@claude who laughed out loud at dinner?", kind: RouteModel},
	} {
		got := route(conversation(c.text, c.given...))
		if got.Kind != c.kind || got.Speak != c.speak {
			t.Errorf("%q: got %s, speak %v; want %s, speak %v", c.text, got.Kind, got.Speak, c.kind, c.speak)
		}
	}
}

func TestTheAnswerToWhenKeepsTheFirstSubjectAndLanguage(t *testing.T) {
	got := route(conversation("tomorrow at 8pm", askedWhen, replyingToBot)).Reminder
	equal(t, "verdict", got.Verdict, when.Understood)
	equal(t, "due", got.Wanted.Due.Format(time.DateTime), "2027-03-25 20:00:00")
	equal(t, "subject", got.Wanted.Subject, "להשקות")
	equal(t, "language", got.Lang, phrase.LangHebrew)
}
