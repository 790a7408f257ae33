// Package ingest is the one way in for a message, whatever its source.
package ingest

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/jobs"
	"beckon/internal/markup"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

const (
	maxTextChars = 65536
	maxNameChars = 64
	maxIDBytes   = 128
)

// Inbox stores messages and decides which of them get an answer.
type Inbox struct {
	Home     config.Home
	DB       *store.DB
	Settings *config.Live
	Log      *slog.Logger
	Outbox   *outbox.Outbox
	// Questions wakes the workers that answer, and Erasures the one that scrubs.
	Questions jobs.Bell
	Erasures  jobs.Bell
	// VoiceNotes wakes the worker that transcribes.
	VoiceNotes jobs.Bell
	// Secrets returns the strings that no note may hold.
	Secrets func() []string
}

// arrival is a message on its way through one transaction.
type arrival struct {
	*Inbox
	chat.Message
	// Outbox hides the Inbox's own, so that no reply to a comment can be posted as an announcement.
	Outbox   outbox.Thread
	tx       *store.Tx
	now      time.Time
	settings *config.Settings
	listed   config.Group
	isListed bool
	// isPast marks a message from a sync part, which is stored and never acted on.
	isPast  bool
	group   chat.GroupID
	account chat.Person
	sender  store.Member
	// optedOut means that the sender has opted out, so the message is not stored.
	optedOut bool
	// turn counts the sender's follow-ups in a row, this message included. It is 0 for a fresh question.
	turn int
}

// Receive stores a message and decides about it. Both are committed when it returns nil, and only then
// may the source be told that the message arrived. It may be given a message twice.
func (in *Inbox) Receive(ctx context.Context, message chat.Message) error {
	// The sender's app chooses these IDs. One that is too long for an index would fail at every delivery,
	// and so hold up all the messages behind it.
	if max(len(message.ID), len(message.Target.ID), len(message.Under.ID)) > maxIDBytes {
		return nil
	}
	a := newArrival(in, message, in.Settings.Current())
	if !a.isListed {
		return a.handleUnlisted(ctx)
	}
	return in.DB.Write(ctx, func(tx *store.Tx) error {
		a.tx = tx
		return a.apply(ctx)
	})
}

func newArrival(in *Inbox, message chat.Message, settings *config.Settings) *arrival {
	message.Text = markup.Cut(message.Text, maxTextChars)
	message.Caption = markup.Cut(message.Caption, maxTextChars)
	message.Preview = markup.Cut(message.Preview, chat.MaxPreviewChars)
	if len(message.Album) > maxIDBytes {
		message.Album = ""
	}
	a := &arrival{Inbox: in, Message: message, now: in.DB.Now(), settings: settings}
	a.placeUnder(message.Under)
	a.listed, a.isListed = settings.Listed(message.Chat)
	if !a.isListed {
		a.listed.Bot = settings.Bot
	}
	return a
}

// apply does in the transaction whatever the message's action asks for.
func (a *arrival) apply(ctx context.Context) error {
	if err := a.identifySender(ctx); err != nil {
		return err
	}
	switch a.Action {
	case chat.Edit:
		return a.applyEdit(ctx)
	case chat.Delete:
		return a.applyDelete(ctx)
	case chat.Vote:
		return a.applyVote(ctx)
	case chat.Pin, chat.Unpin:
		return a.applyPin(ctx)
	case chat.Keep, chat.Unkeep:
		return a.applyKeep(ctx)
	case chat.React:
		return a.applyReaction(ctx)
	case chat.AnswerEvent:
		return a.applyEventAnswer(ctx)
	case chat.AddOption:
		return a.applyAddedOption(ctx)
	case chat.AnnounceAlbum:
		return a.applyAlbumHeader(ctx)
	case chat.UnreadableComment:
		return a.noteUnreadableComment(ctx)
	default:
		return a.applyCreate(ctx)
	}
}

// identifySender sets the arrival's account, group and sender. It stores the last two if they are new.
func (a *arrival) identifySender(ctx context.Context) error {
	link, err := a.tx.Link(ctx)
	if err != nil {
		return err
	}
	a.account = link.Account
	a.group, err = a.tx.EnsureGroup(ctx, a.listed.Name, a.listed.Address)
	if err != nil {
		return err
	}
	a.sender, err = a.ensureMember(ctx, a.Sender)
	if err != nil {
		return err
	}
	// The store may have tied this name to an account. Anyone can take a name, so the sender doesn't get that
	// account's rights.
	if !a.Sender.HasAccount() {
		a.sender.Person = chat.Person{Name: a.Sender.Name}
	}
	return nil
}

// ensureMember finds or stores a person: by their account if it is known, and otherwise by their name in this group.
func (a *arrival) ensureMember(ctx context.Context, person chat.Person) (store.Member, error) {
	person.Name = markup.Cut(strings.Join(strings.Fields(person.Name), " "), maxNameChars)
	if !person.HasAccount() {
		return a.tx.EnsureNamedMember(ctx, a.group, person.Name)
	}
	return a.tx.EnsureMember(ctx, person)
}

func (a *arrival) isOwner() bool { return a.settings.IsOwner(a.sender.Person, a.account) }

// isAdmin reports whether the sender's account is an admin of the chat now.
func (a *arrival) isAdmin(ctx context.Context) (bool, error) {
	return a.tx.IsAdmin(ctx, a.Chat, a.sender.Person)
}

// isStale reports whether the message arrived too late to be answered.
func (a *arrival) isStale() bool { return a.now.Sub(a.Time) > a.listed.Bot.StaleAfter }
