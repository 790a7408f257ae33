package outbox

import (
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
	t        *testing.T
	courier  *Courier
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
	settings, err := config.NewLive(home, nil, func(error) {})
	r.must(err)
	outbox := &Outbox{DB: storetest.Open(t), Settings: settings, Log: slog.New(slog.DiscardHandler)}
	r.courier = &Courier{Outbox: outbox, Sender: r.refusingChats}
	r.write(func(tx *store.Tx) error { return tx.SetAccount(t.Context(), account()) })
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

// deliver queues a row for the group, and gives the courier more turns than it needs, with no wait between.
func (r *rig) deliver(post store.Post) {
	r.t.Helper()
	ctx := r.t.Context()
	post.Cause, post.Chat, post.Text, post.Expires = chat.NewOutgoingID(), club, "hi", time.Now().Add(time.Hour)
	r.write(func(tx *store.Tx) error { return r.courier.Add(ctx, tx, post) })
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
