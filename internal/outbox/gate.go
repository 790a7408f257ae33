package outbox

import (
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// clearance says whether a chat may be written to at this moment.
type clearance struct {
	// refusal is the reason why the chat may not be written to, or empty.
	refusal chat.Reason
	// group is zero for a direct chat, unless the post answers a question there.
	group chat.GroupID
}

// checkSend finds out whether a post of this kind may go to the chat now. It runs just before every send,
// because the settings and the kill switch may have changed since the post was queued.
func (o *Outbox) checkSend(ctx context.Context, address chat.Address, kind store.PostKind) (clearance, error) {
	cleared, err := o.checkChat(ctx, address)
	if err != nil {
		return clearance{}, err
	}
	if cleared.refusal != "" {
		return cleared, nil
	}
	off, err := o.isSwitchedOffFor(ctx, cleared.group, kind)
	if err != nil {
		return clearance{}, err
	}
	if off {
		return clearance{refusal: chat.SwitchedOff}, nil
	}
	return cleared, nil
}

// isSwitchedOffFor reports whether a switch holds back a kind of post. The reply to a command passes the switches that
// its sender may use.
func (o *Outbox) isSwitchedOffFor(ctx context.Context, group chat.GroupID, kind store.PostKind) (bool, error) {
	switch kind {
	case store.PostCommand:
		return false, nil
	case store.PostAdminCommand:
		return o.DB.IsOffByOwner(ctx, group)
	default:
		return o.DB.IsOff(ctx, group)
	}
}

// checkChat is checkSend without the kill switch. It lets through an owner's direct chat, and a listed group
// that isn't merely observed and in which the account may post.
func (o *Outbox) checkChat(ctx context.Context, address chat.Address) (clearance, error) {
	settings := o.Settings.Current()
	listed, isListed := settings.Listed(address)
	if !isListed {
		link, err := o.DB.Link(ctx)
		if err != nil {
			return clearance{}, err
		}
		if !slices.Contains(settings.OwnerChats(link.Account), address) {
			return clearance{refusal: chat.Unlisted}, nil
		}
		return clearance{}, nil
	}
	if !settings.MaySend(listed) {
		return clearance{refusal: chat.Observing}, nil
	}
	mayNotPost, err := o.DB.AccountMayNotPost(ctx, address)
	if err != nil {
		return clearance{}, err
	}
	if mayNotPost {
		return clearance{refusal: chat.AdminsOnly}, nil
	}
	group, _, err := o.DB.FindGroup(ctx, listed.Name, listed.Address)
	if err != nil {
		return clearance{}, err
	}
	return clearance{group: group.ID}, nil
}
