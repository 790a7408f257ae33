package answer

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/ingest"
	"beckon/internal/jobs"
	"beckon/internal/model"
	"beckon/internal/outbox"
	"beckon/internal/recall"
	"beckon/internal/remind"
	"beckon/internal/senses"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

const bookClub chat.Address = "120363000000000001@g.us"

const ownerPhone = "15550100001"

// rig is a bot in one group, on a real database and a fixed clock. It is also that bot's model, its
// link and its speech engines.
type rig struct {
	// spokenIn is the language of the last voice note.
	spokenIn string
	*Worker
	t       *testing.T
	clock   *storetest.Clock
	home    config.Home
	inbox   *ingest.Inbox
	courier *outbox.Courier
	said    int

	// reply is the model. Unless a test sets it, it answers "OK".
	reply    func(model.Request) (model.Reply, error)
	requests []model.Request
	sent     []chat.Outgoing
}

// newRig takes lines for the settings file. Those before any heading are under [bot].
func newRig(t *testing.T, settingsLines ...string) *rig {
	t.Parallel()
	r := &rig{t: t, clock: storetest.NewClock()}
	r.modelSays("OK")
	home := config.Home(t.TempDir())
	r.home = home
	text := "timezone = \"UTC\"\nowners = [\"+" + owner().Phone + "\"]\n[bot]\ncooldown = \"0s\"\nprefix = \"\"\n" + strings.Join(settingsLines, "\n") + "\n"
	r.must(os.WriteFile(home.Settings(), []byte(text), 0o600))
	r.must(config.AddGroup(home, "Book club", bookClub))
	settings, err := config.NewLive(home, nil, nil)
	r.must(err)

	db, log := storetest.OpenWithClock(t, r.clock.Now), slog.New(slog.DiscardHandler)
	out := &outbox.Outbox{DB: db, Settings: settings, Log: log}
	backends := infer.NewBackends(settings, func(config.Model) model.Backend { return r })
	r.inbox = &ingest.Inbox{DB: db, Settings: settings, Log: log, Outbox: out, Secrets: r.Secrets}
	r.courier = &outbox.Courier{Outbox: out, Sender: r}
	r.Worker = &Worker{
		Answerer: &Answerer{
			DB:     db,
			Infer:  &infer.Caller{DB: db, Settings: settings, Log: log, Backends: backends, Outbox: out},
			Recall: &recall.Recaller{DB: db},
			Senses: &senses.Senses{Outbox: out, Source: r, Engines: r},
			Outbox: out,
		},
		Log:      log,
		Presence: &outbox.Presence{Outbox: out, Display: r},
		Idle:     func(context.Context) (time.Time, error) { return time.Time{}, nil },
	}
	r.inbox.Secrets = r.Infer.Secrets
	r.write(func(tx *store.Tx) error { return tx.SetAccount(t.Context(), chat.Person{Phone: ownerPhone}) })
	r.write(func(tx *store.Tx) error {
		return tx.SetLinkStatus(t.Context(), chat.LinkStatus{State: chat.LinkConnected}, tx.Now())
	})
	return r
}

func (r *rig) Complete(_ context.Context, request model.Request) (model.Reply, error) {
	r.requests = append(r.requests, request)
	return r.reply(request)
}

func (*rig) Prepare(model.Setup) {}
func (*rig) Secrets() []string   { return nil }
func (*rig) Close() error        { return nil }

func (r *rig) Send(_ context.Context, post chat.Outgoing) error {
	r.sent = append(r.sent, post)
	return nil
}

func (*rig) Show(context.Context, chat.Address, chat.Activity) error { return nil }

// Download takes a message's pointer for the file itself, and Transcribe a sound for its words.
func (*rig) Download(_ context.Context, pointer []byte, _ int64) ([]byte, error) { return pointer, nil }

func (*rig) CanTranscribe() bool { return true }

func (*rig) Transcribe(_ context.Context, sound []byte, _ []string) (string, error) {
	return string(sound), nil
}

func (r *rig) Speak(_ context.Context, text, language string) (chat.VoiceNote, error) {
	r.spokenIn = language
	return chat.VoiceNote{Ogg: []byte(text), Seconds: 1}, nil
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) write(change func(*store.Tx) error) {
	r.t.Helper()
	r.must(r.DB.Write(r.t.Context(), change))
}

func (r *rig) modelSays(text string) {
	r.reply = func(model.Request) (model.Reply, error) { return model.Reply{Text: text}, nil }
}

// message is a text by Dana, a second after the one before. It is not yet received.
func (r *rig) message(text string) chat.Message {
	r.said++
	r.clock.Advance(time.Second)
	return chat.Message{
		Source: chat.SourceWhatsApp, Chat: bookClub, ID: fmt.Sprint("M", r.said), Time: r.clock.Now(),
		Sender: chat.Person{Phone: "15550100002", Name: "Dana"}, Kind: chat.KindText, Text: text,
	}
}

func (r *rig) receive(message chat.Message) chat.Message {
	r.t.Helper()
	r.must(r.inbox.Receive(r.t.Context(), message))
	return message
}

func (r *rig) says(text string) chat.Message { return r.receive(r.message(text)) }

func (r *rig) repliesTo(target chat.Message, text string) {
	reply := r.message(text)
	reply.Quote = chat.Ref{ID: target.ID, Author: target.Sender}
	r.receive(reply)
}

func (r *rig) sends(kind chat.Kind, file []byte, caption string) chat.Message {
	message := r.message(caption)
	message.Kind = kind
	message.Media = file
	return r.receive(message)
}

// changes edits or deletes one of Dana's messages.
func (r *rig) changes(target chat.Message, action chat.Action, text string) {
	change := r.message(text)
	change.Action = action
	change.Target = chat.Ref{ID: target.ID}
	r.receive(change)
}

// run answers what is waiting, and returns what is then sent.
func (r *rig) run() []chat.Outgoing {
	r.t.Helper()
	r.sent = nil
	r.must(jobs.Drain(r.t.Context(), r.clock.Now, r.Work))
	r.must(jobs.Drain(r.t.Context(), r.clock.Now, remind.Worker{Outbox: r.Outbox}.Work))
	r.must(jobs.Drain(r.t.Context(), r.clock.Now, r.courier.Work))
	return r.sent
}

// onlyPost is run for a test that expects one post, to anyone.
func (r *rig) onlyPost() chat.Outgoing {
	r.t.Helper()
	sent := r.run()
	if len(sent) != 1 {
		r.t.Fatalf("sent %d posts: %+v", len(sent), sent)
	}
	return sent[0]
}

func (r *rig) lastPrompt() string { return r.requests[len(r.requests)-1].Prompt }

func (r *rig) group() chat.GroupID {
	group, _, err := r.DB.FindGroup(r.t.Context(), "Book club", bookClub)
	r.must(err)
	return group.ID
}

func (r *rig) reminders() []store.Reminder {
	reminders, err := r.DB.Reminders(r.t.Context(), store.AllGroups)
	r.must(err)
	return reminders
}

func contains(t *testing.T, text, wanted string) {
	t.Helper()
	if !strings.Contains(text, wanted) {
		t.Errorf("%q is missing from:\n%s", wanted, text)
	}
}

func lacks(t *testing.T, text, unwanted string) {
	t.Helper()
	if strings.Contains(text, unwanted) {
		t.Errorf("%q should not be in:\n%s", unwanted, text)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
