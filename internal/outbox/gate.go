package outbox

import (
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// clearance says whether a chat may be written to at this moment.
type clearance struct {
	// refusal is empty when it may.
	refusal chat.Reason
	// group is zero for a direct chat.
	group chat.GroupID
}

// checkSend is asked just before every send, so that no row queued under older settings slips out.
func (o *Outbox) checkSend(ctx context.Context, address chat.Address, kind store.PostKind) (clearance, error) {
	cleared, err := o.checkChat(ctx, address)
	if err != nil {
		return clearance{}, err
	}
	if cleared.refusal != "" {
		return cleared, nil
	}
	off, err := o.DB.IsOff(ctx, cleared.group)
	if err != nil {
		return clearance{}, err
	}
	if off && kind != store.PostCommand {
		return clearance{refusal: chat.SwitchedOff}, nil
	}
	return cleared, nil
}

// checkChat is clear without the kill switch.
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
	barred, err := o.DB.AccountMayNotPost(ctx, address)
	if err != nil {
		return clearance{}, err
	}
	if barred {
		return clearance{refusal: chat.AdminsOnly}, nil
	}
	group, _, err := o.DB.FindGroup(ctx, listed.Name, listed.Address)
	return clearance{group: group.ID}, err
}
