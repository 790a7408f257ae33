package answer

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/checklist"
	"beckon/internal/config"
	"beckon/internal/language"
	"beckon/internal/phrase"
	"beckon/internal/senses"
	"beckon/internal/store"
	"beckon/internal/tool"
	"beckon/internal/trigger"
)

// Conversation is all that is known about a question before it is answered. It is loaded once.
type Conversation struct {
	Bot config.Bot
	// Group is the one whose history may be read.
	Group chat.GroupID
	// AnnouncementGroup is that of Group's community if Group may read it, and else zero.
	AnnouncementGroup chat.GroupID
	// ReplyTo is the chat that gets the reply. It is empty for "beckon ask", and Queued then has only Steps.
	ReplyTo chat.Address
	// Direct is set if that chat is an owner's direct chat.
	Direct *Direct
	// Queued is the question's row in the queue, which this worker has leased.
	Queued store.Question
	// Asked is when the member called the bot. That is later than the message's own time if an edit did.
	Asked time.Time

	// Question is the member's message, and Quoted the one that it replies to, or zero.
	Question, Quoted store.Message
	// QuotesConfirmation means that Quoted is the bot's confirmation of an effect.
	QuotesConfirmation bool
	// Text is what the asker typed or said, without the trigger. A card's own words and a file's name are not in it.
	Text string
	// Lang is the language in which the bot says its own phrases to the asker.
	Lang phrase.Lang
	// MediaErr says why the question's own voice note can't be used, or is nil.
	MediaErr error

	// Awaited is what the bot had asked this member for, if anything, and AwaitedFor the message that led it to ask.
	Awaited    store.Topic
	AwaitedFor store.Message
	// AwaitedLang is the language in which the bot asked. It is empty if nothing is awaited.
	AwaitedLang phrase.Lang

	// Lists are the group's, the oldest first.
	Lists []checklist.List

	// HandedOver is set once the model has handed the question to the catch-up.
	HandedOver *store.Handover

	HasModel, HasTools, CanSpeak bool
	// IsOwner and IsAdmin are the asker's rank when the question was loaded. The commit reads it again.
	IsOwner, IsAdmin bool
}

// load reads the Conversation of a question that checkEligible has let through.
func (w *Worker) load(ctx context.Context, leased leasedQuestion) (Conversation, error) {
	c := Conversation{
		Bot:         leased.listed.Bot,
		Group:       leased.groupToRead(),
		ReplyTo:     leased.address,
		Queued:      leased.Question,
		Asked:       leased.Asked,
		Awaited:     leased.Awaited,
		AwaitedLang: leased.AwaitedLang,
		HasModel:    w.hasModel(),
	}
	var err error
	// This comes before any message is read, since it may erase the answer that the question replies to.
	if c.AnnouncementGroup, err = w.openAnnouncements(ctx, c.Group); err != nil {
		return Conversation{}, err
	}
	if c.Direct, err = w.loadDirect(ctx, leased); err != nil {
		return Conversation{}, err
	}
	c.setQuestion(leased.message)
	if c.Quoted, _, err = w.DB.Message(ctx, c.Question.Quoted); err != nil {
		return Conversation{}, err
	}
	if c.QuotesConfirmation, err = w.isConfirmation(ctx, c.Quoted); err != nil {
		return Conversation{}, err
	}
	if c.AwaitedFor, _, err = w.DB.Message(ctx, leased.AwaitedFor); err != nil {
		return Conversation{}, err
	}
	if c.IsOwner, err = isFromOwner(ctx, w.DB.Reader, w.Infer.Settings.Current(), c.Question); err != nil {
		return Conversation{}, err
	}
	if c.IsAdmin, err = isFromAdmin(ctx, w.DB.Reader, c.ReplyTo, c.Question); err != nil {
		return Conversation{}, err
	}
	if c.HasTools, err = w.hasTools(c.Bot); err != nil {
		return Conversation{}, err
	}
	if c.Lists, err = tool.ReadLists(ctx, w.DB.Reader, c.Group); err != nil {
		return Conversation{}, err
	}
	if c.HandedOver, err = w.DB.HandoverOf(ctx, leased.Question); err != nil {
		return Conversation{}, err
	}
	if c.CanSpeak, err = w.canSpeak(ctx, c); err != nil {
		return Conversation{}, err
	}
	if c.Bot.Voice && senses.IsSound(c.Question) {
		if c, err = w.transcribeQuestion(ctx, c); err != nil {
			return Conversation{}, err
		}
	}
	if err := c.chooseLanguage(ctx, w.DB.Reader); err != nil {
		return Conversation{}, err
	}
	return c, nil
}

// setQuestion sets the question, and the text that follows from it.
func (c *Conversation) setQuestion(question store.Message) {
	c.Question = question
	c.Text = c.withoutAddressing(question.Typed())
}

// withoutAddressing takes the trigger out of a question. In a direct chat it also takes out the words that only say
// which group is meant, since no grammar or search can use them.
func (c Conversation) withoutAddressing(text string) string {
	text = trigger.Strip(text, c.Bot.Triggers)
	if c.isDirect() {
		return config.WithoutGroupName(text, c.Direct.GroupName)
	}
	return text
}

// chooseLanguage sets Lang, once the question has its text.
func (c *Conversation) chooseLanguage(ctx context.Context, db store.Reader) error {
	var err error
	c.Lang, err = language.Choose(ctx, db, c.Bot, language.Request{Group: c.Group, Text: c.Text, Asked: c.AwaitedLang})
	return err
}

func isFromOwner(
	ctx context.Context, db store.Reader, settings *config.Settings, question store.Message,
) (bool, error) {
	// A notification shows only a name, which anyone can take.
	if question.Source == chat.SourcePhone {
		return false, nil
	}
	link, err := db.Link(ctx)
	if err != nil {
		return false, err
	}
	return settings.IsOwner(question.Sender.Person, link.Account), nil
}

// isFromAdmin reports whether a question's sender is an admin of the chat now.
func isFromAdmin(ctx context.Context, db store.Reader, address chat.Address, question store.Message) (bool, error) {
	// A notification shows only a name, which anyone can take.
	if question.Source == chat.SourcePhone {
		return false, nil
	}
	return db.IsAdmin(ctx, address, question.Sender.Person)
}

func (w *Worker) isConfirmation(ctx context.Context, m store.Message) (bool, error) {
	if m.ID == 0 || !m.FromBot() {
		return false, nil
	}
	origin, err := w.DB.PostOrigin(ctx, m.ExternalID)
	if err != nil {
		return false, err
	}
	return strings.HasSuffix(origin.Cause, confirmationCause), nil
}

// canSpeak reports whether the reply could be sent as a voice note.
func (w *Worker) canSpeak(ctx context.Context, c Conversation) (bool, error) {
	if !c.Bot.Voice || c.isDirect() || c.Question.Source != chat.SourceWhatsApp || w.Senses.Engines == nil {
		return false, nil
	}
	announcement, err := w.DB.CommentedOn(ctx, c.Question.ID)
	if err != nil {
		return false, err
	}
	// A comment under an announcement can only be text.
	return announcement.ID == "", nil
}

// transcribeQuestion gives a spoken question its text, or else a MediaErr.
func (w *Worker) transcribeQuestion(ctx context.Context, c Conversation) (Conversation, error) {
	stopTyping := w.Presence.Show(ctx, c.ReplyTo, chat.Typing)
	defer stopTyping()
	transcribed, err := w.transcribe(ctx, c.Bot, c.Question)
	if errors.Is(err, chat.ErrOffline) {
		return Conversation{}, err
	}
	if err != nil {
		c.MediaErr = err
		return c, nil
	}
	c.setQuestion(transcribed)
	return c, nil
}

// searchText is the question without its trigger. Unlike Text, it has a card's own words and a file's name.
func (c Conversation) searchText() string { return c.withoutAddressing(c.Question.Text) }

// isInChat is false for "beckon ask".
func (c Conversation) isInChat() bool { return c.ReplyTo != "" }

// say is the bot's own phrases in the asker's language.
func (c Conversation) say() phrase.Table { return phrase.In(c.Lang) }

// asker is the member for whom an effect is made.
func (c Conversation) asker() tool.Asker {
	return tool.Asker{Bot: c.Bot, Message: c.Question, IsOwner: c.IsOwner, IsAdmin: c.IsAdmin, Lang: c.Lang}
}

// newPost starts a post that answers the question. Each question has one cause, so a question that
// is worked twice is still answered once.
func (c Conversation) newPost(now time.Time) store.Post {
	// An answer that quotes its question still makes sense late. One that is typed on the phone doesn't.
	freshFrom := now
	if c.Question.Source == chat.SourcePhone {
		freshFrom = c.Asked
	}
	return store.Post{
		Cause:    fmt.Sprintf("question:%d", c.Queued.ID),
		Chat:     c.ReplyTo,
		Quoted:   c.Question.ID,
		Decision: c.Queued.Decision,
		Expires:  freshFrom.Add(c.Bot.StaleAfter),
	}
}
