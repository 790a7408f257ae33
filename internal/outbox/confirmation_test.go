package outbox

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

func (r *rig) wantTexts(want ...string) {
	r.t.Helper()
	var got []string
	for _, attempt := range r.attempts[club] {
		got = append(got, attempt.Text)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("tried to send %q, want %q", got, want)
	}
}

func TestAConfirmationWaitsWhileOffAndThenJoinsTheHistoryAsText(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	long := strings.Repeat("Reminder set. ", 500)
	r.write(func(tx *store.Tx) error { return tx.SetOffUntil(t.Context(), r.group, tx.Now().Add(48*time.Hour)) })
	r.queue(store.Post{Kind: store.PostConfirmation, Text: long, Voice: chat.VoiceNote{Ogg: []byte("sound")}})
	r.queue(store.Post{Kind: store.PostCommand, Text: "Off."})
	r.work()
	r.wantTexts("Off.")

	r.clock.Advance(48 * time.Hour)
	r.work()
	r.wantTexts("Off.", long)
	history, err := r.courier.DB.OwnMessagesSince(t.Context(), r.group, time.Time{})
	r.must(err)
	if len(history) != 1 || history[0].Text != long || history[0].Kind != chat.KindText {
		t.Errorf("the history has %+v", history)
	}
}

func TestAConfirmationDoesNotOvertakeAnAnswerThatIsTriedAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	question := r.queueAnswer(club)
	r.queue(store.Post{Kind: store.PostConfirmation, Text: "Reminder set.", Quoted: question.ID})
	r.failures[club] = errors.New("the link is down")
	wait := r.work()
	delete(r.failures, club)
	r.clock.Advance(wait)
	r.work()
	r.wantTexts("At eight.", "At eight.", "Reminder set.")
}

func TestTheReplyToAnAdminPassesOnlyTheAdminsSwitch(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write(func(tx *store.Tx) error {
		admin, err := tx.EnsureMember(t.Context(), chat.Person{LID: "902"})
		r.must(err)
		return tx.SetAdminSwitch(t.Context(), r.group, store.AdminSwitch{OffUntil: store.Forever(), Admin: admin.ID})
	})
	r.queue(store.Post{Kind: store.PostRemark, Text: "Sorry."})
	r.queue(store.Post{Kind: store.PostAdminCommand, Text: "Off."})
	r.work()
	r.queue(store.Post{Kind: store.PostAdminCommand, Text: "Paused."})
	r.write(func(tx *store.Tx) error { return tx.SetOffUntil(t.Context(), store.AllGroups, store.Forever()) })
	r.work()
	r.wantTexts("Off.")
}
