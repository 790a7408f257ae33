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

// clear is asked just before every send, so that no row queued under older settings slips out.
func (o *Outbox) clear(ctx context.Context, address chat.Address, kind store.PostKind) (clearance, error) {
	settings := o.Settings.Current()
	var group store.Group
	if listed, ok := settings.Listed(address); ok {
		if !settings.Speaks(listed) {
			return clearance{refusal: chat.Observing}, nil
		}
		var err error
		if group, _, err = o.DB.FindGroup(ctx, listed.Name, listed.Address); err != nil {
			return clearance{}, err
		}
	} else if link, err := o.DB.Link(ctx); err != nil {
		return clearance{}, err
	} else if !slices.Contains(settings.OwnerChats(link.Account), address) {
		return clearance{refusal: chat.Unlisted}, nil
	}
	if off, err := o.DB.IsOff(ctx, group.ID); err != nil || off && kind != store.PostCommand {
		return clearance{refusal: chat.SwitchedOff}, err
	}
	return clearance{group: group.ID}, nil
}
