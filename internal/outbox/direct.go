package outbox

import (
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// ReasonForDirectSilence says why a question about a group may not be answered in a direct chat now, or is empty.
// The group's mode doesn't matter, since nothing is posted there.
func ReasonForDirectSilence(
	ctx context.Context, db store.Reader, settings *config.Settings, direct chat.Address, about chat.GroupID,
) (chat.Reason, error) {
	link, err := db.Link(ctx)
	if err != nil {
		return "", err
	}
	if !slices.Contains(settings.OwnerChats(link.Account), direct) {
		return chat.NotAnOwner, nil
	}
	group, err := db.Group(ctx, about)
	if err != nil {
		return "", err
	}
	if _, isListed := settings.ListedAs(group.Name, group.Address); !isListed {
		return chat.Unlisted, nil
	}
	off, err := db.IsOff(ctx, about)
	if err != nil {
		return "", err
	}
	if off {
		return chat.SwitchedOff, nil
	}
	return "", nil
}

// checkPost is checkSend for a post. The reply to a question in a direct chat goes by the group that it is about.
func (o *Outbox) checkPost(ctx context.Context, post store.Post) (clearance, error) {
	if !post.Chat.IsDirect() {
		return o.checkSend(ctx, post.Chat, post.Kind)
	}
	about, err := o.DB.GroupAskedAbout(ctx, post.Quoted)
	if err != nil {
		return clearance{}, err
	}
	if about.ID == 0 {
		return o.checkSend(ctx, post.Chat, post.Kind)
	}
	refusal, err := ReasonForDirectSilence(ctx, o.DB.Reader, o.Settings.Current(), post.Chat, about.ID)
	if err != nil {
		return clearance{}, err
	}
	direct, err := o.DB.DirectChat(ctx, post.Chat)
	if err != nil {
		return clearance{}, err
	}
	return clearance{refusal: refusal, group: direct}, nil
}
