package outbox

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// Thread is the Outbox for the posts that one message causes. If that message is a comment, whatever is
// posted in its chat goes under the same announcement, even if it quotes nothing.
type Thread struct {
	*Outbox
	Chat chat.Address
	// Under has an empty ID unless the message is a comment.
	Under chat.Ref
}

// Add queues a post as part of a transaction.
func (t Thread) Add(ctx context.Context, tx *store.Tx, post store.Post) error {
	if post.Chat == t.Chat {
		post.Under = t.Under
	}
	return t.Outbox.Add(ctx, tx, post)
}

// announcementAbove returns the announcement that a post goes under. Its ID is empty for a plain post.
func (c *Courier) announcementAbove(ctx context.Context, post store.Post) (chat.Ref, error) {
	if post.Under.ID != "" || post.Quoted == 0 {
		return post.Under, nil
	}
	return c.DB.CommentedOn(ctx, post.Quoted)
}

// announcesForAMember reports whether a message would go to a whole community at the request of someone
// who may only comment there.
func (c *Courier) announcesForAMember(ctx context.Context, message chat.Outgoing) (bool, error) {
	asker := message.Quote.Author
	if !asker.HasAccount() {
		asker = message.Mention
	}
	if message.Under.ID != "" || !asker.HasAccount() {
		return false, nil
	}
	return c.DB.MayOnlyComment(ctx, message.Chat, asker)
}
