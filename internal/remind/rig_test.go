package remind

import (
	"context"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/storetest"
	"beckon/internal/when"
)

const (
	club chat.Address = "120363000000000001@g.us"
	day               = 24 * time.Hour
)

// rig is a worker with a connected link and one group, which is in Berlin. There the clock starts on
// Wednesday 24 March 2027 at 15:10, four days before summer time.
type rig struct {
	Worker
	t     *testing.T
	clock *storetest.Clock
	// A test may change the settings at any time.
	settings *config.Settings
	bot      config.Bot
	group    chat.GroupID
	dana     store.Member
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, clock: storetest.NewClock()}
	home := config.Home(t.TempDir())
	r.must(config.AddGroup(home, "Book club", club))
	live, err := config.NewLive(home, []string{"BECKON_TIMEZONE=Europe/Berlin"}, nil)
	r.must(err)
	r.settings = new(*live.Current())
	r.bot = r.settings.Groups[0].Bot
	r.Outbox = &outbox.Outbox{
		DB:       storetest.OpenWithClock(t, r.clock.Now),
		Settings: live.View(func(config.Settings) config.Settings { return *r.settings }),
	}
	r.write(func(ctx context.Context, tx *store.Tx) error {
		r.group, err = tx.EnsureGroup(ctx, "Book club", club)
		if err != nil {
			return err
		}
		r.dana, err = tx.EnsureMember(ctx, chat.Person{LID: "902", Name: "Dana"})
		return err
	})
	r.setLink(chat.LinkConnected)
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) write(change func(context.Context, *store.Tx) error) {
	r.t.Helper()
	r.must(r.DB.Write(r.t.Context(), func(tx *store.Tx) error { return change(r.t.Context(), tx) }))
}

func (r *rig) setLink(state chat.LinkState) {
	r.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.SetLinkStatus(ctx, chat.LinkStatus{State: state}, tx.Now())
	})
}

// ask stores a message by Dana, which disappears at expires unless that is zero, and the reminder that it asks for.
func (r *rig) ask(text string, expires time.Time) store.Message {
	r.t.Helper()
	wanted, verdict := when.Read(text, r.clock.Now().In(r.bot.Location))
	if verdict != when.Understood {
		r.t.Fatalf("%q is read as %v", text, verdict)
	}
	message := store.Message{
		Group: r.group, Sender: r.dana, Source: chat.SourceWhatsApp, ExternalID: chat.NewOutgoingID(),
		Time: r.clock.Now(), Kind: chat.KindText, Text: text, Expires: expires,
	}
	r.write(func(ctx context.Context, tx *store.Tx) (err error) {
		message.ID, err = tx.AddMessage(ctx, message)
		if err != nil {
			return err
		}
		reminder := New(wanted, phrase.For(text))
		reminder.Group = r.group
		reminder.Member = r.dana
		reminder.Message = message.ID
		_, err = tx.AddReminder(ctx, reminder)
		return err
	})
	return message
}

// dueTimeOf is when the reminder that a message asked for is next due in Berlin, or "" if there is none.
func (r *rig) dueTimeOf(message store.Message) string {
	r.t.Helper()
	reminder, found, err := r.DB.ReminderFor(r.t.Context(), message.ID)
	r.must(err)
	if !found {
		return ""
	}
	return reminder.Due.In(r.bot.Location).Format("Jan 2 15:04")
}
