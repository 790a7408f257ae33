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
	// VoiceNotes wakes the one that transcribes.
	VoiceNotes jobs.Bell
}

// arrival is a message on its way through one transaction.
type arrival struct {
	*Inbox
	chat.Message
	// Outbox stands in for the Inbox's, so that no reply to a comment can become an announcement.
	Outbox   outbox.Thread
	tx       *store.Tx
	now      time.Time
	settings *config.Settings
	listed   config.Group
	isListed bool
	// isPast marks history, which is stored and never acted on.
	isPast  bool
	group   chat.GroupID
	account chat.Person
	sender  store.Member
	// optedOut means that the message is not stored.
	optedOut bool
}

// Receive has committed the message and the decision about it when it returns nil, and only then
// may the source be told that the message arrived. It may be given a message twice.
func (in *Inbox) Receive(ctx context.Context, message chat.Message) error {
	// Senders write these, and one too long for an index could never be stored, nor any message behind it.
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
	a := &arrival{Inbox: in, Message: message, now: in.DB.Now(), settings: settings}
	a.placeUnder(message.Under)
	a.listed, a.isListed = settings.Listed(message.Chat)
	if !a.isListed {
		a.listed.Bot = settings.Bot
	}
	return a
}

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
	case chat.UnreadableComment:
		return a.noteUnreadableComment(ctx)
	default:
		return a.applyCreate(ctx)
	}
}

func (a *arrival) identifySender(ctx context.Context) error {
	link, err := a.tx.Link(ctx)
	if err != nil {
		return err
	}
	a.account = link.Account
	if a.group, err = a.tx.EnsureGroup(ctx, a.listed.Name, a.listed.Address); err != nil {
		return err
	}
	a.sender, err = a.ensureMember(ctx, a.Sender)
	// A name may be tied to an account, but showing it is no proof of that account.
	if !a.Sender.HasAccount() {
		a.sender.Person = chat.Person{Name: a.Sender.Name}
	}
	return err
}

func (a *arrival) ensureMember(ctx context.Context, person chat.Person) (store.Member, error) {
	person.Name = markup.Cut(strings.Join(strings.Fields(person.Name), " "), maxNameChars)
	if !person.HasAccount() {
		return a.tx.EnsureNamedMember(ctx, a.group, person.Name)
	}
	return a.tx.EnsureMember(ctx, person)
}

func (a *arrival) applyCreate(ctx context.Context) error {
	if echo, err := a.isEcho(ctx); err != nil || echo {
		return err
	}
	message, err := a.asStored(ctx)
	if err != nil {
		return err
	}
	if message.ID, err = a.addToHistory(ctx, message); err != nil {
		return err
	}
	if message.ID == 0 {
		if a.optedOut, err = a.isNewWhileOptedOut(ctx); err != nil || !a.optedOut {
			return err
		}
	}
	return a.decide(ctx, message)
}

// isNewWhileOptedOut reports whether this is the first delivery of a message by a member who opted
// out. Its ID alone is kept, so that a command in it runs once.
func (a *arrival) isNewWhileOptedOut(ctx context.Context) (bool, error) {
	if out, err := a.tx.IsOptedOut(ctx, a.group, a.sender.ID); err != nil || !out {
		return false, err
	}
	if _, stored, err := a.tx.FindMessage(ctx, a.group, a.ID, a.sender.ID); err != nil || stored {
		return false, err
	}
	return a.tx.BlockMessageID(ctx, a.group, a.ID, a.sender.ID)
}

// isEcho recognises one of the bot's own messages coming back.
func (a *arrival) isEcho(ctx context.Context) (bool, error) {
	if !a.FromAccount {
		return false, nil
	}
	return a.tx.IsOwnPost(ctx, a.Chat, a.ID)
}

// asStored is the message as history keeps it.
func (a *arrival) asStored(ctx context.Context) (store.Message, error) {
	text, err := a.textWithNames(ctx)
	if err != nil {
		return store.Message{}, err
	}
	quoted, _, err := a.findReferenced(ctx, a.Quote)
	message := store.Message{
		Group: a.group, Sender: a.sender, Source: a.Source, ExternalID: a.ID,
		Time: a.Time, Kind: a.Kind, Text: text, Quoted: quoted.ID, Forwarded: a.Forwarded,
	}
	if a.Lifetime > 0 {
		message.Expires = a.Time.Add(a.Lifetime)
	}
	return message, err
}

// findReferenced finds what a reference points at in our own history, since its sender could forge the rest.
func (a *arrival) findReferenced(ctx context.Context, ref chat.Ref) (store.Message, bool, error) {
	if ref.ID == "" {
		return store.Message{}, false, nil
	}
	author, _, err := a.tx.FindMember(ctx, ref.Author)
	if err != nil {
		return store.Message{}, false, err
	}
	return a.tx.FindMessage(ctx, a.group, ref.ID, author.ID)
}
