package ingest

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// noDecision is what receive returns for a message about which nothing was recorded.
const noDecision chat.Reason = ""

func account() chat.Person { return chat.Person{LID: "901", Phone: "15550100001"} }
func dana() chat.Person    { return chat.Person{LID: "902", Phone: "15550100002", Name: "Dana"} }
func omer() chat.Person    { return chat.Person{LID: "903", Phone: "15550100003", Name: "Omer"} }
func owner() chat.Person   { return chat.Person{LID: "909", Phone: "15550100009", Name: "Noa"} }

// rig is an inbox on a dedicated number, with one listed group that has no throttles.
type rig struct {
	t     *testing.T
	db    *store.DB
	clock *storetest.Clock
	inbox *Inbox
	// A test may change settings, and bot within them, at any time.
	settings *config.Settings
	bot      *config.Bot
	address  chat.Address
	group    chat.GroupID
}

// scenarios maps the name of a subtest to its body.
type scenarios map[string]func(r *rig)

// run gives each scenario its own group and settings. They share a database, because opening one is slow.
func (s scenarios) run(t *testing.T) {
	t.Parallel()
	clock := storetest.NewClock()
	db := storetest.OpenWithClock(t, clock.Now)
	for i, name := range slices.Sorted(maps.Keys(s)) {
		t.Run(name, func(t *testing.T) {
			r := &rig{t: t, db: db, clock: clock, address: chat.Address(fmt.Sprintf("1203630000%d@g.us", i))}
			r.listGroup(name)
			r.takePosts() // An earlier scenario may have left some.
			s[name](r)
		})
	}
}

func (r *rig) listGroup(name string) {
	home := config.Home(r.t.TempDir())
	r.must(os.WriteFile(home.Settings(), []byte("timezone = 'UTC'\n"), 0o600))
	live, err := config.NewLive(home, nil, nil)
	r.must(err)
	r.settings = new(*live.Current())
	r.settings.Owners = []string{owner().Phone}
	r.settings.WhatsApp = config.WhatsApp{Enabled: true}
	r.settings.Groups = []config.Group{{Name: name, Address: r.address, Bot: r.settings.Bot}}
	r.bot = &r.settings.Groups[0].Bot
	r.bot.Cooldown, r.bot.GroupCooldown = 0, 0
	r.bot.HourlyCap, r.bot.DailyCap = 0, 0
	r.bot.MaxPending = 100

	view := live.View(func(config.Settings) config.Settings { return *r.settings })
	log := slog.New(slog.DiscardHandler)
	r.inbox = &Inbox{
		Home: home, DB: r.db, Settings: view, Log: log, Outbox: &outbox.Outbox{DB: r.db, Settings: view, Log: log},
	}
	r.write(func(ctx context.Context, tx *store.Tx) error {
		r.group, err = tx.EnsureGroup(ctx, name, r.address)
		if err != nil {
			return err
		}
		return tx.SetAccount(ctx, account())
	})
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) write(change func(context.Context, *store.Tx) error) {
	r.t.Helper()
	r.must(r.db.Write(r.t.Context(), func(tx *store.Tx) error { return change(r.t.Context(), tx) }))
}

func (r *rig) setRoom(room chat.Room) {
	room.Address = r.address
	r.write(func(ctx context.Context, tx *store.Tx) error { return tx.SetRoom(ctx, room) })
}

// message writes a message in the group, a second after the last one. It is not delivered yet.
func (r *rig) message(sender chat.Person, text string) chat.Message {
	r.clock.Advance(time.Second)
	return chat.Message{
		Source: chat.SourceWhatsApp, Chat: r.address, ID: chat.NewOutgoingID(), Time: r.clock.Now(),
		Sender: sender, FromAccount: sender.Is(account()), Kind: chat.KindText, Text: text,
	}
}

func (r *rig) replyTo(quoted chat.Message, sender chat.Person, text string) chat.Message {
	reply := r.message(sender, text)
	reply.Quote = chat.Ref{ID: quoted.ID, Author: quoted.Sender}
	return reply
}

func (r *rig) editOf(original chat.Message, sender chat.Person, text string) chat.Message {
	edit := r.message(sender, text)
	edit.Action = chat.Edit
	edit.Target = chat.Ref{ID: original.ID, Author: original.Sender}
	return edit
}

func (r *rig) deleteOf(original chat.Message, sender chat.Person) chat.Message {
	deletion := r.editOf(original, sender, "")
	deletion.Action = chat.Delete
	return deletion
}

// receive delivers a message, and returns the reason that was recorded for it.
func (r *rig) receive(message chat.Message) chat.Reason {
	r.t.Helper()
	before, err := r.db.Decisions(r.t.Context(), r.group, 1000)
	r.must(err)
	r.must(r.inbox.Receive(r.t.Context(), message))
	after, err := r.db.Decisions(r.t.Context(), r.group, 1000)
	r.must(err)
	if len(after) == len(before) {
		return noDecision
	}
	return after[0].Reason
}

// decides delivers a message, checks the reason that was recorded, and returns the message.
func (r *rig) decides(want chat.Reason, message chat.Message) chat.Message {
	r.t.Helper()
	if got := r.receive(message); got != want {
		r.t.Errorf("%q: decided %q, want %q", message.Text, got, want)
	}
	return message
}

// botSays sends a post as the answer path and the courier would. With a topic, it awaits Dana's reply.
func (r *rig) botSays(text string, awaits store.Topic) chat.Message {
	r.t.Helper()
	r.write(func(ctx context.Context, tx *store.Tx) error {
		post := store.Post{Cause: chat.NewOutgoingID(), Kind: store.PostAnswer, Chat: r.address, Text: text}
		if err := tx.AddPost(ctx, post, tx.Now()); err != nil {
			return err
		}
		if awaits == "" {
			return nil
		}
		member, err := tx.EnsureMember(ctx, dana())
		if err != nil {
			return err
		}
		return tx.AwaitReply(ctx, r.group, member.ID, awaits, phrase.LangEnglish, post.Cause, tx.Now())
	})
	return r.takeReply(r.address, text)
}

// takePosts empties the outbox, and returns what was in it.
func (r *rig) takePosts() []store.Post {
	r.t.Helper()
	var posts []store.Post
	for {
		post, found, err := r.db.NextPost(r.t.Context())
		r.must(err)
		if !found {
			return posts
		}
		posts = append(posts, post)
		r.write(func(ctx context.Context, tx *store.Tx) error { return tx.EndPost(ctx, post, store.PostSent) })
	}
}

// takeReply wants exactly one post in the outbox, for this chat and with these words. It returns it as a message.
func (r *rig) takeReply(to chat.Address, words string) chat.Message {
	r.t.Helper()
	posts := r.takePosts()
	if len(posts) != 1 || posts[0].Chat != to || !strings.Contains(posts[0].Text, words) {
		r.t.Fatalf("the outbox has %+v, want one post to %s with %q", posts, to, words)
	}
	return chat.Message{ID: posts[0].ExternalID, Sender: account(), Text: posts[0].Text}
}

func (r *rig) wantNoPosts() {
	r.t.Helper()
	if posts := r.takePosts(); len(posts) > 0 {
		r.t.Errorf("the outbox has %+v, want nothing", posts)
	}
}

func (r *rig) wantHistory(want ...string) {
	r.t.Helper()
	messages, err := r.db.MessagesSince(r.t.Context(), r.group, 0, 1000)
	r.must(err)
	var got []string
	for _, message := range messages {
		got = append(got, message.Text)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the history is %q, want %q", got, want)
	}
}

// wantQuestions checks how many questions wait for an answer.
func (r *rig) wantQuestions(want int) {
	r.t.Helper()
	got, err := r.db.CountQuestions(r.t.Context(), r.group, store.QuestionOpen)
	r.must(err)
	if got != want {
		r.t.Errorf("%d questions wait, want %d", got, want)
	}
}
