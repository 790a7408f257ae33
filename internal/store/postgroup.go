package store

import (
	"context"

	"beckon/internal/chat"
)

// inAnyGroup lets a query that looks for a message m by its external ID use the index, which begins with the group.
const inAnyGroup = `m.group_id IN (SELECT id FROM groups)`

// groupOfPost returns the group whose history has, or will have, our copy of a post. That needn't be the group of
// the messages that it repeats: an answer may repeat a community's announcement. It returns the likely group if
// nothing shows another.
func (r Reader) groupOfPost(ctx context.Context, post string, likely chat.GroupID) (chat.GroupID, error) {
	// The outbox's rows are pruned, and a poll is stored as its asker's message, so each of the three is needed.
	return queryValue[chat.GroupID](ctx, r, `
		SELECT COALESCE(
			(SELECT g.id FROM outbox o JOIN groups g ON g.address = o.address WHERE o.external_id = $1),
			(SELECT group_id FROM poll_askers WHERE post_id = $1),
			(SELECT MIN(m.group_id) FROM messages m
				WHERE `+inAnyGroup+` AND m.external_id = $1 AND m.member_id IS NULL),
			$2)`, post, likely)
}
