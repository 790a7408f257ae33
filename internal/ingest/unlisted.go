package ingest

import (
	"cmp"
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/command"
	"beckon/internal/store"
)

// handleUnlisted looks at a message from a chat that isn't listed. Outside the owners' direct chats, only an owner's
// command in a group counts, and nothing of it is stored.
func (a *arrival) handleUnlisted(ctx context.Context) error {
	link, err := a.DB.Link(ctx)
	if err != nil {
		return err
	}
	a.account = link.Account
	if slices.Contains(a.settings.OwnerChats(a.account), a.Chat) {
		return a.handleOwnerChat(ctx)
	}
	if !a.Chat.IsGroup() || a.Action != chat.Create || a.Forwarded || a.isFromBot() || a.isStale() {
		return nil
	}

	text, namesBot := a.textWithoutTrigger()
	typed, isCommand := command.Parse(text, command.Form{Called: namesBot})
	if !isCommand {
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
		return a.runCommand(ctx, typed, store.Message{})
	})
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
