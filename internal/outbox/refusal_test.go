package outbox

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

const club chat.Address = "120363000000000001@g.us"

// refusingChats is a Sender for which some chats fail.
type refusingChats struct {
	failures map[chat.Address]error
	attempts map[chat.Address][]string
}

func (s *refusingChats) Send(_ context.Context, message chat.Outgoing) error {
	s.attempts[message.Chat] = append(s.attempts[message.Chat], message.Text)
	return s.failures[message.Chat]
}

type refusalRig struct {
	*refusingChats
	t        *testing.T
	courier  *Courier
	noa, avi chat.Address
}

func newRefusalRig(t *testing.T) *refusalRig {
	r := &refusalRig{
		refusingChats: &refusingChats{failures: map[chat.Address]error{}, attempts: map[chat.Address][]string{}},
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
	r.write(func(tx *store.Tx) error { return tx.SetAccount(t.Context(), chat.Person{Phone: "15550100001"}) })
	return r
}

func (r *refusalRig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *refusalRig) write(change func(*store.Tx) error) {
	r.t.Helper()
	r.must(r.courier.DB.Write(r.t.Context(), change))
}

// post queues a row for the group, and gives the courier more turns than it needs, with no wait between.
func (r *refusalRig) post(kind store.PostKind) {
	r.t.Helper()
	ctx := r.t.Context()
	post := store.Post{Cause: chat.NewOutgoingID(), Kind: kind, Chat: club, Text: "hi", Expires: time.Now().Add(time.Hour)}
	r.write(func(tx *store.Tx) error { return r.courier.Add(ctx, tx, post) })
	for range 3 * quietRetries {
		_, err := r.courier.Work(ctx)
		r.must(err)
		// A row that is retried waits behind the others, as it would for its due time.
		waiting, found, err := r.courier.DB.NextPost(ctx)
		r.must(err)
		if found && waiting.Chat == club {
			r.write(func(tx *store.Tx) error { return tx.HastenPosts(ctx) })
		}
	}
}

func (r *refusalRig) wantNotices(owner chat.Address, count int, words string) {
	r.t.Helper()
	notices := r.attempts[owner]
	if len(notices) != count || count > 0 && !strings.Contains(notices[count-1], words) {
		r.t.Errorf("the notices are %q, want %d that end in one with %q", notices, count, words)
	}
}

func refusedWith(code chat.RefusalCode) error { return fmt.Errorf("%w: %w", chat.ErrRefused, code) }

func TestARefusalIsToldAgainOnlyAfterAMessageGotThrough(t *testing.T) {
	r := newRefusalRig(t)
	r.failures[club] = refusedWith(420)
	r.post(store.PostRemark)
	r.failures[club] = nil
	r.post(store.PostReaction)
	r.failures[club] = refusedWith(403)
	r.post(store.PostRemark)
	r.wantNotices(r.noa, 1, `"Book club" (code 420)`)

	r.failures[club] = nil
	r.post(store.PostRemark)
	r.failures[club] = refusedWith(479)
	r.post(store.PostRemark)
	r.wantNotices(r.noa, 2, "code 479")
}

func TestOwnersChatsThatRefuseStartNoLoop(t *testing.T) {
	r := newRefusalRig(t)
	for _, address := range []chat.Address{club, r.noa, r.avi} {
		r.failures[address] = refusedWith(463)
	}
	r.post(store.PostRemark)
	r.wantNotices(r.noa, 2, "another owner")
	r.wantNotices(r.avi, 2, "another owner")
}

func TestARefusalThatMayPassIsToldWhenItLasts(t *testing.T) {
	r := newRefusalRig(t)
	r.failures[club] = chat.ErrOffline
	r.post(store.PostRemark)
	r.wantNotices(r.noa, 0, "")

	r = newRefusalRig(t)
	r.failures[club] = chat.RefusalCode(429)
	r.post(store.PostRemark)
	r.wantNotices(r.noa, 1, "I keep trying")
}

func TestAMissingSecretIsNoRefusal(t *testing.T) {
	r := newRefusalRig(t)
	r.failures[club] = fmt.Errorf("%w: %w", chat.ErrRefused, chat.ErrNoSecret)
	r.post(store.PostRemark)
	r.wantNotices(r.noa, 0, "")
	if len(r.attempts[club]) != 1 {
		t.Errorf("%d attempts", len(r.attempts[club]))
	}
}
