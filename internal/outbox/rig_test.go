package outbox

import (
	"cmp"
	"context"
	"log/slog"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

const club chat.Address = "120363000000000001@g.us"

func account() chat.Person { return chat.Person{Phone: "15550100001"} }

// refusingChats is a Sender for which some chats fail.
type refusingChats struct {
	failures map[chat.Address]error
	attempts map[chat.Address][]chat.Outgoing
}

func (s *refusingChats) Send(_ context.Context, message chat.Outgoing) error {
	s.attempts[message.Chat] = append(s.attempts[message.Chat], message)
	return s.failures[message.Chat]
}

type rig struct {
	*refusingChats
	t       *testing.T
	courier *Courier
	clock   *storetest.Clock
	// A test may change the settings at any time.
	settings *config.Settings
	group    chat.GroupID
	noa, avi chat.Address
}

func newRig(t *testing.T) *rig {
	r := &rig{
		refusingChats: &refusingChats{failures: map[chat.Address]error{}, attempts: map[chat.Address][]chat.Outgoing{}},
		t:             t, noa: chat.PhoneAddress("15550100008"), avi: chat.PhoneAddress("15550100009"),
	}
	home := config.Home(t.TempDir())
	r.must(config.Init(home, config.PresetCommunity, nil))
	r.must(config.AddGroup(home, "Book club", club))
	r.must(config.Set(home, "owners", []string{"+15550100008", "+15550100009"}))
	live, err := config.NewLive(home, nil, func(error) {})
	r.must(err)
	r.settings = new(*live.Current())
	view := live.View(func(config.Settings) config.Settings { return *r.settings })
	r.clock = storetest.NewClock()
	outbox := &Outbox{DB: storetest.OpenWithClock(t, r.clock.Now), Settings: view, Log: slog.New(slog.DiscardHandler)}
	r.courier = &Courier{Outbox: outbox, Sender: r.refusingChats}
	r.write(func(tx *store.Tx) error {
		r.group, err = tx.EnsureGroup(t.Context(), "Book club", club)
		if err != nil {
			return err
		}
		return tx.SetAccount(t.Context(), account())
	})
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) write(change func(*store.Tx) error) {
	r.t.Helper()
	r.must(r.courier.DB.Write(r.t.Context(), change))
}

// queue adds a post that expires in an hour. Unless the post says otherwise, it says "hi" to the group.
func (r *rig) queue(post store.Post) {
	r.t.Helper()
	post.Cause = chat.NewOutgoingID()
	post.Chat = cmp.Or(post.Chat, club)
	post.Text = cmp.Or(post.Text, "hi")
	post.Expires = r.clock.Now().Add(time.Hour)
	r.write(func(tx *store.Tx) error { return r.courier.Add(r.t.Context(), tx, post) })
}

// deliver queues a post, and runs the courier more often than it needs, with no wait between.
func (r *rig) deliver(post store.Post) {
	r.t.Helper()
	ctx := r.t.Context()
	r.clock.Advance(time.Second) // Two warnings on one topic are told apart by their time.
	r.queue(post)
	for range 3 * quietRetries {
		_, err := r.courier.Work(ctx)
		r.must(err)
		waiting, found, err := r.courier.DB.NextPost(ctx)
		r.must(err)
		if found && waiting.Chat == club {
			r.write(func(tx *store.Tx) error { return tx.HastenPosts(ctx) })
		}
	}
}
