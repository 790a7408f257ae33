package store_test

import (
	"strings"
	"testing"
	"time"

	"beckon/internal/store"
)

// drain ends every post in the order in which the outbox gives them, and returns their causes.
func (r *rig) drain() string {
	r.t.Helper()
	var causes []string
	for post := r.nextPost(); post.ID != 0; post = r.nextPost() {
		causes = append(causes, post.Cause)
		r.markSent(post)
	}
	return strings.Join(causes, " ")
}

func (r *rig) postponeNextPost() store.Post {
	r.t.Helper()
	post := r.nextPost()
	r.write(func(tx *store.Tx) error { return tx.PostponePost(r.ctx, post.ID, r.Now().Add(time.Minute)) })
	return post
}

func TestAPostponedPostHoldsUpOnlyItsOwnQueue(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.queue(store.Post{Cause: "first"})
	r.queue(store.Post{Cause: "second"})
	r.queue(store.Post{Cause: "elsewhere", Chat: "1002@g.us"})
	r.queue(store.Post{Cause: "reminder", Kind: store.PostReminder})
	r.queue(store.Post{Cause: "notice", Kind: store.PostNotice})
	r.postponeNextPost()
	expect(t, "the order", r.drain(), "elsewhere reminder notice first second")
}

func TestARetriedPostKeepsItsMessageID(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.queue(store.Post{Cause: "first"})
	r.queue(store.Post{Cause: "elsewhere", Chat: "1002@g.us"})
	tried := r.postponeNextPost()
	r.write(func(tx *store.Tx) error { return tx.HastenPosts(r.ctx) })
	again := r.nextPost()
	expect(t, "the message ID", again.ExternalID, tried.ExternalID)
	expect(t, "attempts", again.Attempts, 1)
}

func TestACauseIsPostedOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.queue(store.Post{Cause: "answer", Text: "at eight"})
	r.queue(store.Post{Cause: "answer", Text: "at nine"})
	expect(t, "the text", r.nextPost().Text, "at eight")
	expect(t, "the posts", r.drain(), "answer")

	r.queue(store.Post{Cause: "answer", Text: "at ten"})
	expect(t, "the posts after it was sent", r.drain(), "")
	expect(t, "the text that the outbox keeps", strings.Join(texts(t, r.raw, `SELECT text FROM outbox`), ""), "")
}
