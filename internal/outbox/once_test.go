package outbox

import (
	"context"
	"errors"
	"testing"

	"beckon/internal/chat"
)

// fakePhone is a OnceSender.
type fakePhone struct {
	reserveErr, sendErr error
	// whileSending, if set, is called in the middle of a send.
	whileSending func()
	sends        int
	reserved     bool
}

func (p *fakePhone) Reserve() (func(), error) {
	if p.reserveErr != nil {
		return nil, p.reserveErr
	}
	p.reserved = true
	return func() { p.reserved = false }, nil
}

func (p *fakePhone) Send(context.Context, chat.Outgoing) error {
	p.sends++
	if p.whileSending != nil {
		p.whileSending()
	}
	return p.sendErr
}

// newPhoneRig has an answer queued for a group that is reached through the phone.
func newPhoneRig(t *testing.T) (*rig, *fakePhone) {
	r := newRig(t)
	phone := &fakePhone{}
	r.courier.Phone = phone
	r.settings.Phone.Enabled = true
	r.settings.Phone.ReplyCommand = []string{"reply"}
	r.settings.Groups[0].Address = ""
	r.queueAnswer(chat.PhoneGroupAddress("Book club"))
	return r, phone
}

func TestAPhoneReplyThatFailsIsNotTriedAgain(t *testing.T) {
	t.Parallel()
	r, phone := newPhoneRig(t)
	phone.sendErr = errors.New("the command timed out")
	r.work()
	r.clock.Advance(longestRetry)
	r.work()
	if phone.sends != 1 || phone.reserved {
		t.Errorf("%d sends; still reserved: %v", phone.sends, phone.reserved)
	}
	r.wantReason(chat.Undelivered)
}

func TestAPhoneReplyWaitsForThePhoneAndLeavesTheOutboxBeforeItIsSent(t *testing.T) {
	t.Parallel()
	r, phone := newPhoneRig(t)
	phone.reserveErr = errors.New("the screen is in use")
	if wait := r.work(); wait != reserveRetry || phone.sends != 0 {
		t.Fatalf("%d sends, and the next attempt is in %v", phone.sends, wait)
	}

	phone.reserveErr = nil
	phone.whileSending = func() {
		_, waits, err := r.courier.DB.NextPost(t.Context())
		r.must(err)
		if waits {
			t.Error("a crash now would have the reply sent again")
		}
	}
	r.clock.Advance(reserveRetry)
	r.work()
	if phone.sends != 1 {
		t.Errorf("%d sends, want 1", phone.sends)
	}
	r.wantReason(chat.Answered)
}
