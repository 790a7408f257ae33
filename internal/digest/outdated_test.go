package digest_test

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/digest"
	"beckon/internal/infer"
	"beckon/internal/jobs"
	"beckon/internal/model"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

// editor is a model during whose first call a member edits a message.
type editor struct {
	noteTaker
	edit  func()
	calls int
}

func (e *editor) Complete(context.Context, model.Request) (model.Reply, error) {
	e.calls++
	if e.calls > 1 {
		return model.Reply{Text: "fresh"}, nil
	}
	e.edit()
	return model.Reply{Text: "outdated"}, nil
}

// editsDuringFirstCall fills the last two days with messages, and has the newest from before a time edited.
func (r *room) editsDuringFirstCall(before time.Time) *editor {
	ctx := r.Context()
	var target store.Message
	r.must(r.DB.Write(ctx, func(tx *store.Tx) error {
		dana, err := tx.EnsureMember(ctx, chat.Person{Phone: "15550100002", Name: "Dana"})
		r.must(err)
		for hours := 47; hours > 0; hours-- {
			m := store.Message{
				Group: r.group, Sender: dana, Source: chat.SourceWhatsApp, Kind: chat.KindText, Text: "the garden",
				Time: time.Now().Add(-time.Duration(hours) * time.Hour).Truncate(time.Second),
			}
			m.ID, err = tx.AddMessage(ctx, m)
			r.must(err)
			if m.Time.Before(before) {
				target = m
			}
		}
		return nil
	}))
	e := &editor{edit: func() {
		r.must(r.DB.Write(ctx, func(tx *store.Tx) error { return tx.EditMessage(ctx, target, "the shed", tx.Now()) }))
	}}
	r.Infer.Backends = infer.NewBackends(r.Infer.Settings, func(config.Model) model.Backend { return e })
	return e
}

func (r *room) workInBackground() {
	log := slog.New(slog.DiscardHandler)
	out := &outbox.Outbox{DB: r.DB, Settings: r.Infer.Settings, Log: log}
	background := &digest.Background{Summariser: r.Summariser, Outbox: out, Log: log}
	r.must(jobs.Drain(r.Context(), time.Now, background.Work))
}

func (r *room) wantOneFreshDigest() {
	r.Helper()
	digests, err := r.DB.Digests(r.Context(), r.group, time.Time{}, store.Forever(), 10)
	r.must(err)
	if len(digests) != 1 || !strings.HasSuffix(digests[0].Text, "fresh") {
		r.Errorf("the digests are %+v", digests)
	}
}

const gardenGroup = "[whatsapp]\nenabled = false\n[[groups]]\nname = \"Garden\"\n"

func TestADigestOnRequestIsMadeAgainAfterAnEdit(t *testing.T) {
	r := newRoom(t, "")
	r.editsDuringFirstCall(time.Now())
	_, err := r.Digest(r.Context(), digest.Job{Bot: r.bot, Group: r.group, Before: store.Before(store.Forever())})
	r.must(err)
	r.wantOneFreshDigest()
}

func TestAScheduledDigestIsMadeAgainAfterAnEdit(t *testing.T) {
	r := newRoom(t, "timezone = \"UTC\"\n[bot]\ndigest = \"daily\"\ndigest_to = \"stored\"\n"+gardenGroup)
	slot := r.bot.Digest.Slots().Last(time.Now().UTC())
	r.editsDuringFirstCall(slot)
	dayBefore := slot.AddDate(0, 0, -1)
	r.must(r.DB.Write(r.Context(), func(tx *store.Tx) error {
		return tx.SetDigestRun(r.Context(), r.group, store.DigestRun{Slot: dayBefore, Covered: dayBefore})
	}))
	r.workInBackground()
	r.wantOneFreshDigest()
}

func TestARunningSummaryIsNotSavedAfterAnEdit(t *testing.T) {
	r := newRoom(t, "[bot]\nrolling_summary = true\n"+gardenGroup)
	editor := r.editsDuringFirstCall(time.Now().Add(-30 * time.Hour))
	r.workInBackground()
	summary, saved, err := r.DB.RollingSummary(r.Context(), r.group)
	r.must(err)
	if saved || editor.calls != 1 {
		t.Errorf("after %d calls the summary is %+v", editor.calls, summary)
	}
}
