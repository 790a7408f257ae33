package remind

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// wantPosts runs the worker twice and empties the outbox. It checks the texts, without the prefix, and returns
// the posts.
func (r *rig) wantPosts(want ...string) []store.Post {
	r.t.Helper()
	for range 2 {
		_, err := r.Work(r.t.Context())
		r.must(err)
	}
	var posts []store.Post
	var got []string
	for {
		post, found, err := r.DB.NextPost(r.t.Context())
		r.must(err)
		if !found {
			break
		}
		posts = append(posts, post)
		got = append(got, strings.TrimPrefix(post.Text, r.bot.Prefix))
		r.write(func(ctx context.Context, tx *store.Tx) error { return tx.EndPost(ctx, post, store.PostSent) })
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("posted %q, want %q", got, want)
	}
	return posts
}

func TestAReminderIsPostedOnceWhenItIsDue(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	asked := r.ask("remind us in 10 minutes to leave", time.Time{})
	next, err := r.Work(t.Context())
	r.must(err)
	if wait := next.Sub(r.clock.Now()); wait != 10*time.Minute {
		t.Errorf("the worker sleeps for %v", wait)
	}
	r.wantPosts()

	r.clock.Advance(10*time.Minute + lateAfter)
	post := r.wantPosts("@Dana ⏰ Reminder: leave")[0]
	if post.Chat != club || post.Member != r.dana.ID || post.Quoted != asked.ID || post.Kind != store.PostReminder {
		t.Errorf("posted %+v", post)
	}
	if due := r.dueTimeOf(asked); due != "" {
		t.Errorf("it is due again on %s", due)
	}
}

func TestMissedRepeatsArePostedOnceAndKeepTheirLocalTime(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	asked := r.ask("remind us every day at 20:00 to water the plants", time.Time{})
	r.clock.Advance(5 * day)
	r.wantPosts("@Dana ⏰ Reminder: water the plants\n(Late: it was due Wednesday 24 March 2027 at 20:00.)")
	if due := r.dueTimeOf(asked); due != "Mar 29 20:00" {
		t.Errorf("it is next due on %s", due)
	}
	r.clock.Advance(3*time.Hour + 50*time.Minute)
	r.wantPosts("@Dana ⏰ Reminder: water the plants")
}

func TestADueReminderWaitsUntilItCanBeSent(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ask("remind us in 10 minutes to leave", time.Time{})
	r.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.SetOffUntil(ctx, r.group, tx.Now().Add(time.Hour))
	})
	r.clock.Advance(30 * time.Minute)
	r.wantPosts()
	r.clock.Advance(30 * time.Minute)

	r.setLink(chat.LinkConnecting)
	r.wantPosts()
	r.setLink(chat.LinkConnected)

	r.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.SetRoom(ctx, chat.Room{Address: club, AdminsOnly: true})
	})
	r.wantPosts()
	r.write(func(ctx context.Context, tx *store.Tx) error { return tx.SetRoom(ctx, chat.Room{Address: club}) })

	listed := r.settings.Groups
	r.settings.Groups = nil
	r.wantPosts()
	r.settings.Groups = listed
	r.wantPosts("@Dana ⏰ Reminder: leave\n(Late: it was due Wednesday 24 March 2027 at 15:20.)")
}

func TestAReminderQuotesNoMessageThatIsAboutToDisappear(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ask("remind us in 10 minutes to leave", r.clock.Now().Add(time.Hour))
	lasting := r.ask("remind us in 10 minutes to lock up", r.clock.Now().Add(day))
	r.clock.Advance(10 * time.Minute)
	posts := r.wantPosts("@Dana ⏰ Reminder: leave", "@Dana ⏰ Reminder: lock up")
	if posts[0].Quoted != 0 || posts[1].Quoted != lasting.ID {
		t.Errorf("posted %+v", posts)
	}
}

func TestAReminderThatWasCancelledSinceItWasReadIsNotPosted(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	reminder, _, err := r.DB.ReminderFor(t.Context(), r.ask("remind us in 10 minutes to leave", time.Time{}).ID)
	r.must(err)
	r.write(func(ctx context.Context, tx *store.Tx) error {
		if _, err := tx.CancelReminder(ctx, reminder.ID); err != nil {
			return err
		}
		return r.queue(ctx, tx, reminder, destination{club, r.bot}, reminder.Due)
	})
	r.wantPosts()
}
