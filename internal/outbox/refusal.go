package outbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// quietRetries is how often a post is tried again before the owners are told of a refusal that may be temporary.
const quietRetries = 4

// refusalTopic is the topic of the warning that a chat refuses our messages.
func refusalTopic(address chat.Address) string { return fmt.Sprintf("refused:%s:", address) }

// handleSendFailure gives a post up if no retry can help, and otherwise sets the time of its next attempt.
func (c *Courier) handleSendFailure(ctx context.Context, post store.Post, failure error) error {
	if errors.Is(failure, chat.ErrNoSecret) {
		return c.abandon(ctx, post, store.PostDropped, chat.PostUnknown, "")
	}
	if errors.Is(failure, chat.ErrRefused) {
		return c.DB.Write(ctx, func(tx *store.Tx) error {
			if err := c.endUnsent(ctx, tx, post, store.PostFailed, chat.Undelivered, failure.Error()); err != nil {
				return err
			}
			return c.warnOfRefusal(ctx, tx, post.Chat, failure)
		})
	}
	c.Log.Info("send postponed", "kind", post.Kind, "error", failure)
	due := c.DB.Now().Add(retryDelay(post.Attempts))
	_, refusedByServer := errors.AsType[chat.RefusalCode](failure)
	return c.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.PostponePost(ctx, post.ID, due); err != nil {
			return err
		}
		if refusedByServer && post.Attempts >= quietRetries {
			return c.warnOfRefusal(ctx, tx, post.Chat, failure)
		}
		return nil
	})
}

// retryDelay doubles with each failed attempt, up to longestRetry.
func retryDelay(attempts int) time.Duration {
	const maxDoublings = 8 // More would add nothing, and many more would overflow.
	return min(firstRetry<<min(attempts, maxDoublings), longestRetry)
}

// warnOfRefusal tells the owners once for each chat, until a message has got through there. The chat that
// refused is left out, since it would refuse the notice too.
func (c *Courier) warnOfRefusal(ctx context.Context, tx *store.Tx, address chat.Address, failure error) error {
	link, err := tx.Link(ctx)
	if err != nil {
		return err
	}
	settings := c.Settings.Current()
	say := c.Warnings()
	place := say.AnotherOwner
	if listed, isListed := settings.Listed(address); isListed {
		place = `"` + listed.Name + `"`
	}
	owners := slices.DeleteFunc(settings.OwnerChats(link.Account), func(owner chat.Address) bool {
		return owner == address
	})
	_, err = c.warnChats(ctx, tx, owners, refusalTopic(address), describeRefusal(say, place, address, failure))
	return err
}

func describeRefusal(say phrase.Warnings, place string, address chat.Address, failure error) string {
	if code, hasCode := errors.AsType[chat.RefusalCode](failure); hasCode {
		place += " " + fmt.Sprintf(say.RefusalCode, int(code))
	}
	var format string
	switch {
	case !errors.Is(failure, chat.ErrRefused):
		format = say.RefusedForNow
	case address.IsGroup():
		format = say.RefusedInGroup
	default:
		format = say.RefusedDirectly
	}
	return fmt.Sprintf(format, place) + " " + say.SaidOnce
}
