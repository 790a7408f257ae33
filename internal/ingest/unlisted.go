package ingest

import (
	"cmp"
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/command"
	"beckon/internal/language"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// handleUnlisted looks at a message from a chat that isn't listed. Only an owner's command counts, in
// a group or their direct chat, and nothing of it is stored.
func (a *arrival) handleUnlisted(ctx context.Context) error {
	if a.Action != chat.Create || a.Forwarded || a.isFromBot() || a.isStale() {
		return nil
	}
	link, err := a.DB.Link(ctx)
	if err != nil {
		return err
	}
	a.account = link.Account
	isOwnerChat := slices.Contains(a.settings.OwnerChats(a.account), a.Chat)
	if !isOwnerChat && !a.Chat.IsGroup() {
		return nil
	}

	text, namesBot := a.textWithoutTrigger()
	// All that an owner writes to a dedicated number is for the bot. On their own number the same chat is
	// also their notebook, so there a message needs the trigger or a "!".
	callsBot := namesBot || (isOwnerChat && !a.settings.WhatsApp.OwnNumber)
	typed, isCommand := command.Parse(text, command.Form{Called: callsBot, Direct: isOwnerChat})
	needsHint := !isCommand && isOwnerChat && callsBot
	if !isCommand && !needsHint {
		return nil
	}
	if err := a.findSender(ctx); err != nil {
		return err
	}
	if !a.isOwner() {
		return nil
	}

	return a.DB.Write(ctx, func(tx *store.Tx) error {
		a.tx = tx
		// The message isn't stored, so only its reply shows that it was delivered before.
		answered, err := tx.HasPost(ctx, a.replyCause(a.ownerChat()))
		if err != nil {
			return err
		}
		if answered {
			return nil
		}
		if needsHint {
			return a.hintAtCommands(ctx, text)
		}
		return a.runCommand(ctx, typed, store.Message{})
	})
}

// hintAtCommands answers a text in the owner's direct chat that isn't a command.
func (a *arrival) hintAtCommands(ctx context.Context, text string) error {
	lang, err := language.Choose(ctx, a.tx.Reader, a.listed.Bot, language.Request{Text: text})
	if err != nil {
		return err
	}
	return a.tellOwner(ctx, command.Reply{Direct: phrase.In(lang).Commands.OnlyCommands})
}

// findSender sets a.sender without storing anyone. The message may give only a LID, while owners are known by
// their number, so the rest is taken from the store.
func (a *arrival) findSender(ctx context.Context) error {
	known, _, err := a.DB.FindMember(ctx, a.Sender)
	if err != nil {
		return err
	}
	a.sender = known
	a.sender.LID = cmp.Or(a.Sender.LID, known.LID)
	a.sender.Phone = cmp.Or(a.Sender.Phone, known.Phone)
	return nil
}
