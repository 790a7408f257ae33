package remind

import (
	"context"
	"slices"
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
		reminder := New(wanted, phrase.In(phrase.Detect(text)))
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
	reminders, err := r.DB.RemindersAskedBy(r.t.Context(), message.ID)
	r.must(err)
	if len(reminders) == 0 {
		return ""
	}
	return reminders[0].Due.In(r.bot.Location).Format("Jan 2 15:04")
}

// say stores a message by a member. It is also a question if it calls the bot.
func (r *rig) say(sender store.Member, text string, callsBot bool) store.Message {
	r.t.Helper()
	message := store.Message{
		Group: r.group, Sender: sender, Source: chat.SourceWhatsApp, ExternalID: chat.NewOutgoingID(),
		Time: r.clock.Now(), Kind: chat.KindText, Text: text,
	}
	r.write(func(ctx context.Context, tx *store.Tx) (err error) {
		message.ID, err = tx.AddMessage(ctx, message)
		if err != nil {
			return err
		}
		if !callsBot {
			return nil
		}
		question := store.Question{Group: r.group, Message: message.ID, Asked: message.Time}
		return tx.AddQuestion(ctx, question, sender.ID, store.QuestionAnswered, tx.Now())
	})
	return message
}

func (r *rig) omer() (omer store.Member) {
	r.write(func(ctx context.Context, tx *store.Tx) (err error) {
		omer, err = tx.EnsureMember(ctx, chat.Person{LID: "903", Name: "Omer"})
		return err
	})
	return omer
}

// set stores a reminder as the model would for a request. It is due tomorrow at 15:10.
func (r *rig) set(request store.Message, reminder store.Reminder, sources ...store.Message) store.Reminder {
	r.t.Helper()
	reminder.Group = r.group
	reminder.Member = request.Sender
	reminder.Message = request.ID
	reminder.Due = r.clock.Now().Add(day)
	r.write(func(ctx context.Context, tx *store.Tx) (err error) {
		reminder.ID, err = tx.AddReminder(ctx, reminder)
		if err != nil {
			return err
		}
		return tx.AddReminderSources(ctx, reminder, sources)
	})
	return reminder
}

// amend changes the first reminder as a later message by Dana would, and returns that message.
func (r *rig) amend(text string, change func(*store.Reminder)) store.Message {
	r.t.Helper()
	message := r.say(r.dana, text, true)
	r.write(func(ctx context.Context, tx *store.Tx) error {
		reminder, _, err := tx.Reminder(ctx, 1)
		r.must(err)
		change(&reminder)
		r.must(tx.ChangeReminder(ctx, reminder))
		return tx.AddReminderSources(ctx, reminder, []store.Message{message})
	})
	return message
}

// edit gives a message another text as ingest does, and queues what its author is told.
func (r *rig) edit(message store.Message, text string) {
	r.t.Helper()
	r.write(func(ctx context.Context, tx *store.Tx) error {
		r.must(tx.EditMessage(ctx, message, text, tx.Now()))
		outcomes, err := ApplyEdit(ctx, tx, r.bot, Edit{Message: message, Before: message.Text, After: text}, tx.Now())
		for _, outcome := range outcomes {
			r.must(outcome.Queue(ctx, tx, outbox.Thread{Outbox: r.Outbox, Chat: club}, r.bot.Prefix, message))
		}
		return err
	})
}

// wantPending checks the pending reminders, each as its time and its subject.
func (r *rig) wantPending(want ...string) {
	r.t.Helper()
	reminders, err := r.DB.Reminders(r.t.Context(), r.group)
	r.must(err)
	var got []string
	for _, reminder := range reminders {
		got = append(got, reminder.Due.In(r.bot.Location).Format("Jan 2 15:04 ")+reminder.Subject)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("pending: got %q, want %q", got, want)
	}
}
