package store_test

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const leaseTime = time.Minute

// lease returns the zero value if there is no question to take.
func (r *rig) lease() (q store.Question) {
	r.t.Helper()
	expected, err := r.HasQuestion(r.ctx, r.Now())
	must(r.t, err)
	r.write(func(tx *store.Tx) (err error) {
		q, _, err = tx.LeaseQuestion(r.ctx, r.Now(), r.Now().Add(leaseTime))
		return err
	})
	expect(r.t, "HasQuestion", expected, q.ID != 0)
	return q
}

func (r *rig) holds(q store.Question) bool {
	r.t.Helper()
	held, err := r.HoldsLease(r.ctx, q)
	must(r.t, err)
	return held
}

func (r *rig) renew(q store.Question) {
	r.t.Helper()
	r.write(func(tx *store.Tx) error { return tx.RenewLease(r.ctx, q, r.Now().Add(leaseTime)) })
}

func TestALeaseHoldsUpOnlyItsOwnGroup(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	first := r.ask(store.Message{Sender: r.dana})
	second := r.ask(store.Message{Sender: r.omer})
	elsewhere := r.ask(store.Message{Sender: r.omer, Group: r.addGroup("Choir", "1002@g.us")})

	leased := r.lease()
	expect(t, "the first lease", leased.Message, first.ID)
	expect(t, "the second lease", r.lease().Message, elsewhere.ID)
	expect(t, "a lease while both groups are busy", r.lease().Message, 0)

	r.write(func(tx *store.Tx) error {
		return tx.EndQuestion(r.ctx, leased, store.QuestionAnswered, chat.Answered, "")
	})
	expect(t, "an ended question is held", r.holds(leased), false)
	expect(t, "the lease after an answer", r.lease().Message, second.ID)
}

func TestAWorkerThatLostItsLeaseCannotDisturbTheNext(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ask(store.Message{Sender: r.dana})
	lost := r.lease()
	r.clock.Advance(leaseTime)
	taken := r.lease()
	expect(t, "attempts", taken.Attempts, 2)
	expect(t, "the first worker holds it", r.holds(lost), false)

	r.write(func(tx *store.Tx) error { return tx.ReleaseQuestion(r.ctx, lost) })
	r.write(func(tx *store.Tx) error { return tx.PostponeQuestion(r.ctx, lost, r.Now()) })
	expect(t, "the second worker holds it", r.holds(taken), true)
	expect(t, "a third lease", r.lease().ID, 0)

	r.clock.Advance(leaseTime)
	r.renew(lost)
	expect(t, "attempts after the first worker's renewal", r.lease().Attempts, 3)
}

func TestARenewedLeaseLastsUntilItIsReleased(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ask(store.Message{Sender: r.dana})
	q := r.lease()
	r.clock.Advance(leaseTime - time.Second)
	r.renew(q)
	r.clock.Advance(leaseTime - time.Second)
	expect(t, "a lease after the renewal", r.lease().ID, 0)

	r.write(func(tx *store.Tx) error { return tx.ReleaseQuestion(r.ctx, q) })
	r.renew(q)
	expect(t, "a lease after the release and a late renewal", r.lease().ID, q.ID)

	r.write(func(tx *store.Tx) error { return tx.ReleaseQuestions(r.ctx) })
	expect(t, "a lease after a restart", r.lease().ID, q.ID)

	r.clock.Advance(-2 * time.Hour)
	expect(t, "a lease after the clock was set back", r.lease().ID, q.ID)
}

func TestAPostponedQuestionKeepsItsPlaceAndItsAttempt(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ask(store.Message{Sender: r.dana})
	r.ask(store.Message{Sender: r.omer})
	q := r.lease()
	r.write(func(tx *store.Tx) error { return tx.PostponeQuestion(r.ctx, q, r.Now().Add(10*time.Minute)) })
	r.renew(q)
	r.clock.Advance(9 * time.Minute)
	expect(t, "a lease before the time", r.lease().ID, 0)

	r.clock.Advance(time.Minute)
	again := r.lease()
	expect(t, "the question", again.ID, q.ID)
	expect(t, "attempts", again.Attempts, 1)
}

func TestACatchUpLetsOtherQuestionsGoBetweenItsSteps(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.ask(store.Message{Sender: r.dana})
	later := r.ask(store.Message{Sender: r.omer})
	catchUp := r.lease()
	r.write(func(tx *store.Tx) error { return tx.StepQuestion(r.ctx, catchUp, 2) })
	between := r.lease()
	expect(t, "the lease after a step", between.Message, later.ID)

	r.write(func(tx *store.Tx) error {
		return tx.EndQuestion(r.ctx, between, store.QuestionAnswered, chat.Answered, "")
	})
	expect(t, "steps", r.lease().Steps, 2)
	expect(t, "the earlier step's worker holds it", r.holds(catchUp), false)
}
