package outbox

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

func TestASpokenAnswerToACommentIsWritten(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	under := chat.Ref{ID: "ANNOUNCEMENT", Author: chat.Person{LID: "901"}}
	r.deliver(store.Post{Kind: store.PostRemark, Under: under, Voice: chat.VoiceNote{Ogg: []byte("OggS")}})
	sent := r.attempts[club]
	if len(sent) != 1 || sent[0].Under != under || sent[0].Text == "" || len(sent[0].Voice.Ogg) > 0 {
		t.Errorf("sent %+v", sent)
	}
}

func TestOnlyAnAdminsReminderMayBecomeAnAnnouncement(t *testing.T) {
	t.Parallel()
	for _, admin := range []bool{false, true} {
		r, ctx, dana := newRig(t), t.Context(), chat.Person{LID: "902", Name: "Dana"}
		var member store.Member
		r.write(func(tx *store.Tx) (err error) {
			member, err = tx.EnsureMember(ctx, dana)
			return err
		})
		r.write(func(tx *store.Tx) error {
			_, err := tx.EnsureGroup(ctx, "Book club", club)
			return err
		})
		members := []chat.Participant{{Person: dana, Admin: admin}, {Person: account(), Admin: true}}
		room := chat.Room{Address: club, AdminsOnly: true, Announcements: true, Members: members, Lifetime: time.Hour}
		r.write(func(tx *store.Tx) error { return tx.SetRoom(ctx, room) })

		r.deliver(store.Post{Kind: store.PostReminder, Member: member.ID})
		if posted := len(r.attempts[club]) > 0; posted != admin {
			t.Errorf("admin: %v; posted: %v", admin, posted)
		}
	}
}
