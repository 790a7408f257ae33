package tool

import (
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/recall"
	"beckon/internal/store"
	"beckon/internal/storetest"
	"beckon/internal/when"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// addMessage stores a message by Dana in the group of a name.
func addMessage(t testing.TB, db *store.DB, group string, kind chat.Kind, text string) store.Message {
	ctx := t.Context()
	m := store.Message{Source: chat.SourceWhatsApp, Time: db.Now(), Kind: kind, Text: text}
	must(t, db.Write(ctx, func(tx *store.Tx) (err error) {
		if m.Group, err = tx.EnsureGroup(ctx, group, ""); err != nil {
			return err
		}
		if m.Sender, err = tx.EnsureMember(ctx, chat.Person{Phone: "15550100002", Name: "Dana"}); err != nil {
			return err
		}
		m.ID, err = tx.AddMessage(ctx, m)
		return err
	}))
	return m
}

func TestNoReadLeavesItsGroup(t *testing.T) {
	ctx, db := t.Context(), storetest.OpenWithClock(t, storetest.NewClock().Now)
	var foreign, own store.Message
	for _, kind := range []chat.Kind{chat.KindText, chat.KindPoll, chat.KindText} {
		own = addMessage(t, db, "Book club", kind, "the plumber comes")
		foreign = addMessage(t, db, "Family", kind, "the plumber is private")
	}
	addMessage(t, db, "Book club", chat.KindText, "and later")
	addMessage(t, db, "Family", chat.KindText, "and later in private")
	history := History{DB: db.Reader, Recall: &recall.Recaller{DB: db}, Group: own.Group, Zone: time.UTC}

	// The places are those of the other group's message, as if a model had made one up.
	for name, read := range map[string]func() ([]store.Message, error){
		"Search": func() ([]store.Message, error) {
			return history.Search(ctx, Search{Text: "private plumber", Asked: db.Now(), Limit: 10})
		},
		"Latest": func() ([]store.Message, error) { return history.Latest(ctx, 10) },
		"Before": func() ([]store.Message, error) { return history.Before(ctx, foreign.Position(), 10) },
		"After":  func() ([]store.Message, error) { return history.After(ctx, foreign.Position(), 10) },
		"Passages": func() ([]store.Message, error) {
			passages, err := history.Passages(ctx, Search{}, []store.Message{own, foreign}, 2)
			return slices.Concat(passages[0][1:], passages[1][1:]), err
		},
		"Polls": func() ([]store.Message, error) { return history.Polls(ctx, 10) },
		"Day": func() ([]store.Message, error) {
			day, err := history.Day(ctx, db.Now().Truncate(24*time.Hour), 10)
			return day.Messages, err
		},
	} {
		messages, err := read()
		must(t, err)
		if len(messages) == 0 {
			t.Errorf("%s found nothing", name)
		}
		for _, m := range messages {
			if m.Group != own.Group {
				t.Errorf("%s returned %q", name, m.Text)
			}
		}
	}
}

func TestAReminderIsSetOnlyWithinTheAskersRightsAndLimits(t *testing.T) {
	ctx, db := t.Context(), storetest.OpenWithClock(t, storetest.NewClock().Now)
	message := addMessage(t, db, "Book club", chat.KindText, "remind me")
	for _, step := range []struct {
		openTo    config.Who
		isOwner   bool
		says      string
		reminders int
	}{
		{config.Nobody, true, "switched off", 0},
		{config.Owners, false, "only the bot's owners", 0},
		{config.Owners, true, "Reminder set", 1},
		{config.Anyone, false, "already have 1", 1},
	} {
		bot := config.Bot{Reminders: step.openTo, MaxReminders: 1, Location: time.UTC}
		asker := Asker{Bot: bot, Message: message, IsOwner: step.isOwner}
		effect := SetReminder{Wanted: when.Reminder{Due: db.Now().Add(time.Hour), Subject: "bake"}}
		confirmation, err := effect.Refusal(ctx, db.Reader, asker)
		must(t, err)
		if confirmation == "" {
			must(t, db.Write(ctx, func(tx *store.Tx) error {
				applied, err := effect.Apply(ctx, Commit{Tx: tx, Asker: asker})
				confirmation = applied.Text
				return err
			}))
		}
		count, err := db.CountReminders(ctx, message.Group, message.Sender.ID)
		must(t, err)
		if !strings.Contains(confirmation, step.says) || count != step.reminders {
			t.Errorf("%+v: it said %q, and there are %d", step, confirmation, count)
		}
	}
}
